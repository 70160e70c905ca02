//! Flattens a small condition into one tuple, for a model to keep.
//!
//! Python's collector walks every live object again and again. With whole trees kept, that took
//! three quarters of the time to build a large model.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::reader::STEPS_TO_REMEMBER;

/// The form that `unpack` in the package's `packing` describes.
///
/// A large condition comes back as it is, as it may share parts that would then be saved, and
/// read, many times.
#[pyfunction]
pub fn pack<'py>(
    sum: &Bound<'py, PyType>,
    formula: &Bound<'py, PyType>,
    condition: Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = condition.py();
    let mut packed = Vec::with_capacity(2 * STEPS_TO_REMEMBER);
    let (mut waiting, mut parts) = (vec![condition.clone()], 1);
    while let Some(part) = waiting.pop() {
        let is_sum = part.is_exact_instance(sum);
        if !is_sum && !part.is_exact_instance(formula) {
            packed.push(part);
            continue;
        }
        let operands = part.getattr(intern!(py, "_args"))?.cast_into::<PyTuple>()?;
        parts += operands.len();
        if parts >= STEPS_TO_REMEMBER {
            return Ok(condition);
        }
        if is_sum {
            packed.push(part.getattr(intern!(py, "_data"))?);
        } else {
            packed.push(operands.len().into_pyobject(py)?.into_any());
            packed.push(part.getattr(intern!(py, "_kind"))?);
        }
        waiting.extend(operands);
    }
    Ok(PyTuple::new(py, packed.into_iter().rev())?.into_any())
}
