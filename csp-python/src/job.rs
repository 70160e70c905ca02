//! Work on a thread of its own. Python's thread only waits, briefly and without the GIL, so it
//! heeds Ctrl-C and runs the user's callbacks whatever the engine is doing.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use csp_core::CancelHandle;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit};

use crate::callbacks::{self, Stop};
use crate::held::{Owner, Slot};
use crate::mailbox::Mailbox;

/// Well within the tenth of a second in which Ctrl-C must act.
const LONGEST_WAIT: Duration = Duration::from_millis(20);
/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

type Unwrap = dyn FnOnce(Python<'_>) -> PyResult<Py<PyAny>> + Send;

/// A value that becomes a Python object once it has reached Python's thread.
pub struct Parcel(Box<Unwrap>);

pub fn parcel(value: impl for<'py> IntoPyObject<'py> + Send + 'static) -> Parcel {
    Parcel(Box::new(|py| value.into_py_any(py)))
}

impl<'py> IntoPyObject<'py> for Parcel {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(self.0(py)?.into_bound(py))
    }
}

/// The work's end of a job.
pub struct Outbox {
    mailbox: Arc<Mailbox<Parcel>>,
    pub cancel: CancelHandle,
}

impl Outbox {
    /// Waits for room. Nobody listens only once the job has been cancelled.
    pub fn send(&self, news: impl for<'py> IntoPyObject<'py> + Send + 'static) {
        self.mailbox.put(parcel(news));
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        self.mailbox.close();
    }
}

#[pyclass(module = "csp_core._native")]
pub struct Job {
    mailbox: Arc<Mailbox<Parcel>>,
    thread: Option<JoinHandle<Option<PyResult<Parcel>>>>,
    /// What a callback has raised. Its traceback may lead back to this job.
    raised: Py<Owner>,
    cancel: CancelHandle,
    stop: Stop,
    progress: csp_core::Progress,
}

impl Job {
    pub fn start(
        py: Python<'_>,
        calls_python: bool,
        progress: csp_core::Progress,
        work: impl FnOnce(&Outbox) -> PyResult<Parcel> + Send + 'static,
    ) -> PyResult<Self> {
        let mailbox = Arc::new(Mailbox::new());
        let (cancel, abandoned) = (CancelHandle::new(), CancelHandle::new());
        let outbox = Outbox { mailbox: Arc::clone(&mailbox), cancel: cancel.clone() };
        let stopper = || -> Stop {
            let (mailbox, flags) = (Arc::clone(&mailbox), [cancel.clone(), abandoned.clone()]);
            Arc::new(move || {
                flags.iter().for_each(CancelHandle::cancel);
                mailbox.close();
            })
        };
        let is_logged = log::max_level() >= log::Level::Debug;
        let caller = (calls_python || is_logged).then(stopper).inspect(callbacks::register);
        let (stop, slot) = (stopper(), Slot::default());
        let raised = Py::new(py, Owner(slot.clone()))?;
        let thread =
            thread::Builder::new().stack_size(STACK_BYTES).spawn(move || match caller {
                Some(_held) => callbacks::as_caller(abandoned, &slot, || work(&outbox)),
                None => Some(work(&outbox)),
            })?;
        Ok(Self { mailbox, thread: Some(thread), raised, cancel, stop, progress })
    }
}

#[pymethods]
impl Job {
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.raised)
    }

    /// What the work has sent, perhaps nothing after a short wait, or `None` once it has ended.
    fn news(&self, py: Python<'_>) -> Option<Vec<Parcel>> {
        py.detach(|| self.mailbox.take(LONGEST_WAIT))
    }

    /// What the work returned or raised.
    fn answer(&mut self, py: Python<'_>) -> PyResult<Parcel> {
        self.mailbox.close();
        let thread =
            self.thread.take().ok_or_else(|| PyRuntimeError::new_err("answered before"))?;
        match py.detach(|| thread.join()) {
            Ok(answer) => answer.unwrap_or_else(|| {
                let raised = self.raised.get().0.replace(None).expect("what ended the work");
                Err(PyErr::from_value(raised.into_bound(py)))
            }),
            Err(panic) => {
                let text = panic.downcast_ref::<String>().map(String::as_str);
                let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
                Err(PyRuntimeError::new_err(format!("a fault in csp_core: {text}")))
            }
        }
    }

    /// Waits until work that was abandoned has ended.
    fn wait(&mut self, py: Python<'_>) {
        let _ = self.answer(py);
    }

    /// Asks the work to end with what it has.
    fn cancel(&self) {
        self.cancel.cancel();
    }

    /// Ends the work, and wants nothing more from it.
    fn abandon(&self) {
        (self.stop)();
    }

    fn progress(&self) -> f64 {
        self.progress.fraction()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.abandon();
    }
}
