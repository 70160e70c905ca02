//! Stopping a search promptly, from any depth and on every thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use super::Status;

/// Elementary steps between two looks at the clock: some tens of microseconds.
const POLL_INTERVAL: usize = 1 << 13;
/// Few searches that end need more, and most machines can spare it.
pub(crate) const DEFAULT_MEMORY_LIMIT: usize = if usize::BITS < 64 { 1 << 30 } else { 3 << 30 };

/// Stops a search from another thread, or from a signal handler. Clones share one flag.
///
/// ```
/// use std::ops::ControlFlow;
/// use csp_core::{CancelHandle, Model, Status};
///
/// let mut model = Model::new();
/// model.int_var_vec(100, 0..100);
/// let problem = model.compile()?;
/// let handle = CancelHandle::new();
/// let outcome = std::thread::scope(|scope| {
///     scope.spawn(|| handle.cancel());
///     problem.solver().cancel_on(&handle).for_each(|_| ControlFlow::Continue(()))
/// });
/// assert_eq!(outcome.status, Status::Cancelled);
/// # Ok::<(), csp_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelHandle(Arc<AtomicBool>);

impl CancelHandle {
    /// A handle that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that was given this handle, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Setting the flag cancels, which is how signal libraries report a signal.
impl From<Arc<AtomicBool>> for CancelHandle {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// The search ended early. `Limits::reached` says why.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

/// What all workers on one question share.
#[derive(Default)]
pub(crate) struct Limits {
    pub deadline: Option<Instant>,
    pub cancel: Option<CancelHandle>,
    pub nodes_left: Option<AtomicU64>,
    /// The bytes that each worker may hold, if not the default.
    pub memory: Option<usize>,
    /// The first reason to stop that any worker met.
    pub reached: OnceLock<Status>,
}

impl Limits {
    pub fn stop(&self, status: Status) -> Stopped {
        self.reached.get_or_init(|| status);
        Stopped
    }

    /// Whether the search was stopped before it had what was asked of it.
    pub fn was_cut_short(&self) -> bool {
        self.reached.get().is_some_and(|it| !matches!(it, Status::Complete | Status::SolutionLimit))
    }

    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        if self.reached.get().is_some() {
            Err(Stopped)
        } else if self.cancel.as_ref().is_some_and(CancelHandle::is_cancelled) {
            Err(self.stop(Status::Cancelled))
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(self.stop(Status::TimeLimit))
        } else {
            Ok(())
        }
    }
}

/// One worker's account of its work. Counting is cheap, and only now and then looks at the limits.
pub(crate) struct Meter {
    limits: Arc<Limits>,
    /// Steps until the next look.
    credit: usize,
    /// The steps that will have been spent when the credit is.
    due: u64,
    /// After about so many steps this worker alone stops, at the same point on every machine.
    pub budget: u64,
    /// Whether a leaner search runs beside it. It then has half of the memory, and stops alone.
    pub is_expendable: bool,
    stopped: Option<Stopped>,
}

impl Meter {
    pub fn new(limits: &Arc<Limits>) -> Self {
        Self {
            limits: Arc::clone(limits),
            credit: 0,
            due: 0,
            budget: u64::MAX,
            is_expendable: false,
            stopped: None,
        }
    }

    /// A fresh meter under the same limits.
    pub fn sibling(&self) -> Self {
        Self::new(&self.limits)
    }

    pub fn unlimited() -> Self {
        Self::new(&Arc::default())
    }

    pub fn with_budget(budget: u64) -> Self {
        Self { budget, ..Self::unlimited() }
    }

    /// The steps so far.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.due - self.credit as u64
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Stopped> {
        match self.credit.checked_sub(work) {
            Some(credit) => self.credit = credit,
            None => self.poll(work)?,
        }
        Ok(())
    }

    /// The bytes that a search may hold.
    pub fn memory_limit(&self) -> usize {
        self.limits.memory.unwrap_or(DEFAULT_MEMORY_LIMIT)
    }

    /// Stops if the search holds more bytes than it may.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Result<(), Stopped> {
        if bytes > self.memory_limit() >> u32::from(self.is_expendable) {
            if !self.is_expendable {
                self.limits.stop(Status::MemoryLimit);
            }
            self.stopped = Some(Stopped);
            return self.poll(0);
        }
        Ok(())
    }

    /// Accounts for search nodes that are about to be visited.
    #[inline]
    pub fn visit(&mut self, nodes: u64) -> Result<(), Stopped> {
        if let Some(left) = &self.limits.nodes_left
            && left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(nodes)).is_err()
        {
            self.limits.stop(Status::NodeLimit);
            return self.poll(0);
        }
        self.spend(16)
    }

    /// Why `spend` or `visit` failed, if one did. From then on they always fail.
    #[inline]
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    #[cold]
    fn poll(&mut self, work: usize) -> Result<(), Stopped> {
        let spent = self.spent().saturating_add(work as u64);
        let result = if spent > self.budget { Err(Stopped) } else { self.limits.check() };
        self.stopped = self.stopped.or(result.err());
        self.credit = if self.stopped.is_none() { POLL_INTERVAL } else { 0 };
        self.due = spent.saturating_add(self.credit as u64);
        self.stopped.map_or(Ok(()), Err)
    }
}
