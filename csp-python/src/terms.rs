//! Variables, and sets of values.

use std::sync::atomic::{AtomicU64, Ordering};

use csp_core::{Domain, IntVar};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

/// Inclusive ranges.
pub type Ranges = Vec<(i64, i64)>;

/// The base class of the package's variables. Several models may have one, each at the same index.
#[pyclass(subclass, frozen, module = "csp_core._native")]
pub struct Var {
    /// No other in this process has the same.
    pub serial: u64,
    #[pyo3(get, name = "_index")]
    pub index: usize,
    /// What errors, traces and explanations call it.
    #[pyo3(get)]
    pub name: String,
}

#[pymethods]
impl Var {
    #[new]
    fn new(index: usize, name: Option<String>) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let name = name.unwrap_or_else(|| format!("x{index}"));
        Self { serial: NEXT.fetch_add(1, Ordering::Relaxed), index, name }
    }
}

pub fn domain(ranges: Ranges) -> Domain {
    Domain::from_ranges(ranges.into_iter().map(|(low, high)| low..=high))
}

pub fn ranges(domain: &Domain) -> Ranges {
    domain.ranges().map(|range| range.into_inner()).collect()
}

pub fn as_var<'a>(item: &'a Bound<'_, PyAny>) -> PyResult<&'a Var> {
    let var = item.cast::<Var>();
    Ok(var.map_err(|_| PyTypeError::new_err(format!("expected a variable, not {item:?}")))?.get())
}

pub fn each<'py, T>(
    items: &Bound<'py, PyAny>,
    mut read: impl FnMut(&Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    items.try_iter()?.map(|item| read(&item?)).collect()
}

pub fn indices(vars: &[IntVar]) -> Vec<usize> {
    vars.iter().map(|var| var.index()).collect()
}
