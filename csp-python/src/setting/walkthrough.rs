//! A walk-through that Python holds on to.

use std::sync::Arc;

use csp_core::Progress;
use pyo3::prelude::*;

use crate::job::{Job, parcel};
use crate::model::Model;
use crate::options::trace_of;

/// What it takes to write a walk-through as a trace.
#[pyclass(frozen, module = "csp_core._native")]
pub struct Walkthrough(pub(super) Arc<csp_core::setting::Walkthrough>);

#[pymethods]
impl Walkthrough {
    fn write_trace(&self, model: PyRef<'_, Model>, trace: &Bound<'_, PyAny>) -> PyResult<Job> {
        let ((path, options), walkthrough) = (trace_of(&model, trace)?, Arc::clone(&self.0));
        Job::start(model.py(), model.calls_python(), Progress::new(), move |_| {
            Ok(parcel(walkthrough.write_trace(path, &options)?))
        })
    }
}
