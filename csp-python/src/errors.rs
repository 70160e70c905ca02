//! The engine's errors as Python's exceptions.

use csp_core::Error;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(csp_core, ModelError, PyValueError, "A model cannot be solved as written.");

pyo3::create_exception!(csp_core, PuzzleError, PyValueError, "A puzzle cannot be read or written.");

pub fn puzzle_error(error: csp_puzzles::Error) -> PyErr {
    PuzzleError::new_err(error.to_string())
}

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::Overflow { .. } | Error::DomainTooWide { .. } => {
            PyOverflowError::new_err(error.to_string())
        }
        _ => ModelError::new_err(error.to_string()),
    }
}

/// The value that a table lists under `name`.
pub fn named<T: Copy>(what: &str, name: &str, table: &[(&str, T)]) -> PyResult<T> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1).ok_or_else(|| {
        let names: Vec<_> = table.iter().map(|entry| entry.0).collect();
        PyValueError::new_err(format!("{name:?} is no {what}: choose from {}", names.join(", ")))
    })
}
