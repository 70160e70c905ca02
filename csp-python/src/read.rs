//! What a Python expression is read as, and what reading it leaves behind.

use std::collections::HashMap;

use csp_core::{Condition, Constraint, Expr};
use pyo3::prelude::*;

use crate::held::{Owner, Slot};

#[derive(Clone)]
pub enum Read {
    Number(Expr),
    Truth(Condition),
    Global(Constraint),
}

impl From<Read> for Expr {
    fn from(read: Read) -> Self {
        match read {
            Read::Number(expr) => expr,
            read => Condition::from(read).into(),
        }
    }
}

impl From<Read> for Condition {
    fn from(read: Read) -> Self {
        match read {
            Read::Number(expr) => expr.equals(1),
            Read::Truth(condition) => condition,
            Read::Global(constraint) => constraint.into(),
        }
    }
}

impl From<Read> for Constraint {
    fn from(read: Read) -> Self {
        if let Read::Global(constraint) = read { constraint } else { Condition::from(read).into() }
    }
}

/// What reading leaves behind.
#[derive(Default)]
pub struct Memory {
    /// By address: a part, which is held so that no other takes that, and what it was read as.
    pub parts: HashMap<usize, (Py<PyAny>, Read)>,
    /// The Python functions that the constraints call.
    pub functions: Vec<Py<Owner>>,
}

impl Memory {
    pub fn hold(&mut self, function: &Bound<'_, PyAny>) -> PyResult<Slot> {
        let slot = Slot::default();
        self.functions.push(Py::new(function.py(), Owner(slot.clone()))?);
        slot.replace(Some(function.clone()));
        Ok(slot)
    }
}
