//! Python objects that the engine reaches, kept where Python's collector can see them.
//!
//! The engine shares a closure among copies, solvers and threads, and the collector cannot look
//! into those. If the closure owned a bound method, the cycle through its object would never be
//! freed. So one Python object owns it, and the engine gets only a [`Slot`].

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

/// A place for one object. It keeps nothing alive: it is emptied when its [`Owner`] goes.
#[derive(Clone, Default)]
pub struct Slot(Arc<Mutex<Option<Py<PyAny>>>>);

impl Slot {
    pub fn get<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyAny>> {
        self.lock().as_ref().map(|object| object.bind(py).clone())
    }

    /// The old object is returned, as freeing it may run any code, which must not find the lock held.
    pub fn replace(&self, object: Option<Bound<'_, PyAny>>) -> Option<Py<PyAny>> {
        std::mem::replace(&mut self.lock(), object.map(Bound::unbind))
    }

    fn lock(&self) -> MutexGuard<'_, Option<Py<PyAny>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Owns what is in a slot. A class that holds one must visit it in its `__traverse__`.
#[pyclass(frozen, module = "csp_core._native")]
pub struct Owner(pub Slot);

#[pymethods]
impl Owner {
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(self.0.lock().as_ref())
    }

    fn __clear__(&self) {
        self.0.replace(None);
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        self.__clear__();
    }
}
