//! The engine's answers, in forms that Python can hold.

use csp_core::{BigUint, Milestone, Statistics, Status};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyInt};

use crate::job::{Parcel, parcel};

#[pyclass(frozen, module = "csp_core._native")]
pub struct Solution(pub csp_core::Solution);

/// Becomes an `int`.
pub struct Count(pub BigUint);

impl<'py> IntoPyObject<'py> for Count {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let bytes = PyBytes::new(py, &self.0.to_bytes_le());
        py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
    }
}

/// Numbers as NumPy's `int64` lays them out. It becomes a `bytearray`.
#[derive(Default)]
pub struct Rows(pub Vec<u8>);

impl<'py> IntoPyObject<'py> for Rows {
    type Target = PyByteArray;
    type Output = Bound<'py, PyByteArray>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(PyByteArray::new(py, &self.0))
    }
}

pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Complete => "complete",
        Status::SolutionLimit => "solution_limit",
        Status::NodeLimit => "node_limit",
        Status::TimeLimit => "time_limit",
        Status::MemoryLimit => "memory_limit",
        Status::GapLimit => "gap_limit",
        _ => "cancelled",
    }
}

/// The fields of the package's `Milestone`, in order.
pub fn milestone(it: &Milestone) -> Parcel {
    let (seconds, found_by) = (it.elapsed.as_secs_f64(), it.found_by.map(|it| it.to_string()));
    parcel((
        seconds,
        it.objective,
        it.bound,
        it.gap(),
        it.relative_gap(),
        found_by,
        it.rank,
        it.to_string(),
    ))
}

/// The fields of the package's `Statistics`, in order.
pub fn statistics(status: Status, it: Statistics) -> Parcel {
    parcel((
        status_name(status),
        it.engine.to_string(),
        it.solutions,
        it.nodes,
        it.failures,
        it.propagations,
        it.restarts,
        it.nogoods,
        it.peak_depth,
        it.elapsed.as_secs_f64(),
        it.bound,
        it.split,
    ))
}
