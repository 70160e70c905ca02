//! Calling Python from the engine's threads, and ending those that do before Python exits.

use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;
use std::{process, thread};

use csp_core::CancelHandle;
use pyo3::prelude::*;

use crate::held::Slot;

/// Ends a job. Its thread holds this for as long as it may call Python.
pub type Stop = Arc<dyn Fn() + Send + Sync>;

/// Each with its process, as a fork copies this list but not the threads.
type Callers = Vec<(u32, Weak<dyn Fn() + Send + Sync>)>;

static CALLERS: Mutex<Callers> = Mutex::new(Vec::new());

thread_local! {
    /// On a job's thread: whether Python has given the job up.
    static ABANDONED: OnceCell<CancelHandle> = const { OnceCell::new() };
}

/// Notes that a job is about to start that may call Python.
pub fn register(stop: &Stop) {
    live_callers().push((process::id(), Arc::downgrade(stop)));
}

fn live_callers() -> MutexGuard<'static, Callers> {
    let mut callers = CALLERS.lock().unwrap_or_else(PoisonError::into_inner);
    callers.retain(|(owner, stop)| *owner == process::id() && stop.strong_count() > 0);
    callers
}

/// For `atexit`: a thread that called Python while it shuts down could crash it.
#[pyfunction]
pub fn end_callers(py: Python<'_>) -> PyResult<()> {
    loop {
        let stops: Vec<_> = live_callers().iter().filter_map(|it| it.1.upgrade()).collect();
        if stops.is_empty() {
            return Ok(());
        }
        stops.into_iter().for_each(|stop| stop());
        py.detach(|| thread::sleep(Duration::from_millis(1)));
        py.check_signals()?;
    }
}

/// Runs a job's work, so that Python sets this thread up once and not for each call.
/// If Python raises an exception, there is no result, and the exception is put in `raised`.
pub fn as_caller<T: Send>(
    abandoned: CancelHandle,
    raised: &Slot,
    work: impl FnOnce() -> T + Send,
) -> Option<T> {
    ABANDONED.with(|cell| _ = cell.set(abandoned));
    call_python(|py| match unwound(|| py.detach(work)) {
        Ok(result) => Ok(Some(result)),
        Err(error) => {
            raised.replace(Some(error.into_value(py).into_bound(py).into_any()));
            Ok(None)
        }
    })
}

/// The result of work that may call Python, or the exception that ended it.
pub fn unwound<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|panic| *panic.downcast::<PyErr>().unwrap_or_else(|panic| resume_unwind(panic)))
}

/// Calls Python from within the engine. An exception unwinds through the engine to
/// the job's answer, so that no search goes on from an answer that was never given.
pub fn call_python<T>(call: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
    let is_abandoned = ABANDONED.with(|cell| cell.get().is_some_and(CancelHandle::is_cancelled));
    match if is_abandoned { None } else { Python::try_attach(call) } {
        Some(Ok(value)) => value,
        Some(Err(error)) => resume_unwind(Box::new(error)),
        None => give_up(),
    }
}

/// Ends the work of a job that nobody waits for.
pub fn give_up() -> ! {
    resume_unwind(Box::new("Python no longer waits for the answer"))
}
