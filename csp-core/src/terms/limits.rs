//! Stopping a search promptly, from any depth and on every thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::Status;
use super::clock::Stopwatch;
use super::memory::{Account, Memory, OnShortage};

/// Elementary steps between two looks at the clock: some tens of microseconds.
const POLL_INTERVAL: usize = 1 << 13;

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
pub struct CancelHandle {
    flag: Arc<AtomicBool>,
    is_wanted: Option<fn() -> bool>,
}

impl CancelHandle {
    /// A handle that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// A handle that is also cancelled once this says that the answer is no longer wanted. That is
    /// for a host with one thread, such as a browser's worker. It is called very often.
    ///
    /// ```
    /// use csp_core::{CancelHandle, Model, Status};
    ///
    /// let mut model = Model::new();
    /// model.int_var_vec(100, 0..100);
    /// let (problem, handle) = (model.compile()?, CancelHandle::polling(|| false));
    /// assert_eq!(problem.solver().cancel_on(&handle).count().status, Status::Cancelled);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn polling(is_wanted: fn() -> bool) -> Self {
        Self { is_wanted: Some(is_wanted), ..Self::default() }
    }

    /// Stops every search that was given this handle, now or later.
    pub fn cancel(&self) {
        self.flag.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called, or polling has had the same effect.
    pub fn is_cancelled(&self) -> bool {
        if self.is_wanted.is_some_and(|is_wanted| !is_wanted()) {
            self.cancel();
        }
        self.flag.load(Relaxed)
    }
}

/// Setting the flag cancels, which is how signal libraries report a signal.
impl From<Arc<AtomicBool>> for CancelHandle {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self { flag, is_wanted: None }
    }
}

/// The search ended early. `Limits::reached` says why.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

/// What all workers on one question share.
#[derive(Default)]
pub(crate) struct Limits {
    /// When the question was asked, and how long it may take.
    pub time: Option<(Stopwatch, Duration)>,
    pub cancel: Option<CancelHandle>,
    pub nodes_left: Option<AtomicU64>,
    pub memory: Memory,
    /// The first reason to stop that any worker met.
    pub reached: OnceLock<Status>,
    /// Whether one thread has finished the search, so that the others need not.
    pub is_answered: AtomicBool,
}

impl Limits {
    /// The time runs from now.
    pub fn new(time_limit: Option<Duration>, cancel: Option<CancelHandle>) -> Self {
        Self {
            time: time_limit.map(|limit| (Stopwatch::start(), limit)),
            cancel,
            ..Self::default()
        }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.time.map(|(watch, limit)| limit.saturating_sub(watch.elapsed()))
    }

    /// Whether searches have been told to stop. It does not read the clock.
    pub fn has_stopped(&self) -> bool {
        self.reached.get().is_some() || self.is_answered.load(Relaxed)
    }

    pub fn stop(&self, status: Status) -> Stopped {
        self.reached.get_or_init(|| status);
        Stopped
    }

    /// Whether the search was stopped before it had what was asked of it.
    pub fn was_cut_short(&self) -> bool {
        self.reached.get().is_some_and(|it| *it != Status::SolutionLimit)
    }

    /// Fails if there is to be no more search.
    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        if self.is_answered.load(Relaxed) { Err(Stopped) } else { self.check_interruption() }
    }

    /// Fails if even solutions that have been found are no longer wanted.
    #[inline]
    pub fn check_interruption(&self) -> Result<(), Stopped> {
        if self.reached.get().is_some() {
            Err(Stopped)
        } else if self.cancel.as_ref().is_some_and(CancelHandle::is_cancelled) {
            Err(self.stop(Status::Cancelled))
        } else if self.time_left().is_some_and(|left| left.is_zero()) {
            Err(self.stop(Status::TimeLimit))
        } else {
            Ok(())
        }
    }
}

/// One search's account of its work and memory. Counting is cheap, and only now and then looks at the limits.
pub(crate) struct Meter {
    limits: Arc<Limits>,
    /// Steps until the next look.
    credit: usize,
    /// The steps that will have been spent when the credit is.
    due: u64,
    /// After about so many steps this worker alone stops, at the same point on every machine.
    pub budget: u64,
    pub on_shortage: OnShortage,
    account: Account,
    is_short_of_memory: bool,
    stopped: Option<Stopped>,
}

impl Meter {
    pub fn new(limits: &Arc<Limits>) -> Self {
        Self {
            limits: Arc::clone(limits),
            credit: 0,
            due: 0,
            budget: u64::MAX,
            on_shortage: OnShortage::default(),
            account: Account::default(),
            is_short_of_memory: false,
            stopped: None,
        }
    }

    /// A fresh meter under the same limits.
    pub fn sibling(&self) -> Self {
        Self::new(&self.limits).when_short(self.on_shortage)
    }

    pub fn when_short(mut self, on_shortage: OnShortage) -> Self {
        self.on_shortage = on_shortage;
        self
    }

    pub fn unlimited() -> Self {
        Self::alone(u64::MAX, Some(usize::MAX))
    }

    pub fn with_budget(budget: u64) -> Self {
        Self::alone(budget, None)
    }

    /// A meter of no question, with so many steps and bytes.
    pub fn alone(budget: u64, bytes: Option<usize>) -> Self {
        let mut meter =
            Self::new(&Arc::new(Limits { memory: Memory::new(bytes, 1), ..Limits::default() }));
        meter.budget = budget;
        meter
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

    /// Spends the work unless it is time to look at the limits, and tells whether it did.
    #[inline]
    pub fn spend_credit(&mut self, work: usize) -> bool {
        self.credit.checked_sub(work).map(|credit| self.credit = credit).is_some()
    }

    /// Whether the question goes on, for a long loop that cannot `spend`. It reads the clock.
    pub fn is_running(&self) -> bool {
        self.stopped.is_none() && self.limits.check().is_ok()
    }

    /// Looks at the limits now.
    pub fn check(&mut self) -> Result<(), Stopped> {
        self.poll(0)
    }

    /// The bytes that it has reserved.
    pub fn held(&self) -> usize {
        self.account.held
    }

    /// The most bytes that it could hold, beside the other searches of its question.
    pub fn capacity(&self) -> usize {
        self.account.capacity(&self.limits.memory, self.on_shortage)
    }

    /// Whether it could reserve so many more bytes.
    #[inline]
    pub fn can_reserve(&self, bytes: usize) -> bool {
        !self.account.outgrows_grain(bytes) || (self.has_room(bytes) && self.is_running())
    }

    fn has_room(&self, bytes: usize) -> bool {
        self.held().saturating_add(bytes) <= self.capacity()
    }

    /// Accounts for memory until it is released or the meter is dropped. Filling memory takes time,
    /// so now and then it looks at the other limits too.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Stopped> {
        if self.account.outgrows_grain(bytes) {
            return self.draw(bytes);
        }
        self.account.held += bytes;
        self.stopped.map_or(Ok(()), Err)
    }

    #[cold]
    fn draw(&mut self, bytes: usize) -> Result<(), Stopped> {
        if !self.account.draw(bytes, &self.limits.memory, self.on_shortage) {
            self.run_short();
        }
        self.poll(0)
    }

    fn run_short(&mut self) {
        if self.stopped.is_none() {
            if self.on_shortage == OnShortage::EndQuestion {
                self.limits.stop(Status::MemoryLimit);
            }
            (self.stopped, self.is_short_of_memory) = (Some(Stopped), true);
        }
    }

    /// Stops unless so many more bytes would fit.
    pub fn check_room(&mut self, bytes: usize) -> Result<(), Stopped> {
        if !self.account.outgrows_grain(bytes) {
            return self.stopped.map_or(Ok(()), Err);
        }
        if !self.has_room(bytes) {
            self.run_short();
        }
        self.poll(0)
    }

    pub fn release(&mut self, bytes: usize) {
        self.account.release(bytes, &self.limits.memory);
    }

    /// Reserves or releases, so that it holds just so many bytes.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Stopped> {
        self.release(self.held().saturating_sub(bytes));
        self.reserve(bytes - self.held())
    }

    /// Whether it stopped for lack of memory.
    pub fn is_short_of_memory(&self) -> bool {
        self.is_short_of_memory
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

    /// Why `spend`, `reserve` or `visit` failed, if one did. From then on they always fail.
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

impl Drop for Meter {
    fn drop(&mut self) {
        self.release(self.held());
    }
}
