//! What all the searches of one command share.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::ops::Range;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use csp_core::explain::Explainer;
use csp_core::trace::TraceOptions;
use csp_core::{CancelHandle, Model, Outcome, Solver};

use super::args::{EffortArgs, WatchArgs};
use super::bar::{Bar, Share};
use super::signals;
use super::status::{Status, tell};
use super::watchers::Watchers;

/// Why a search was cut short.
#[derive(Clone, Copy)]
pub enum Stop {
    TimeLimit,
    MemoryLimit,
    Interrupted,
}

impl Stop {
    /// Tells the user that the result is incomplete, and what is `known`.
    pub fn report(self, known: impl Display) -> Status {
        let (cause, status) = match self {
            Self::TimeLimit => ("the time limit was reached", Status::Limit),
            Self::MemoryLimit => ("the memory limit was reached", Status::Limit),
            Self::Interrupted => ("interrupted", Status::Interrupted),
        };
        tell(format_args!("incomplete ({cause}): {known}"));
        status
    }
}

pub struct Session<'a> {
    watchers: Watchers<'a>,
    threads: usize,
    deadline: Option<Instant>,
    signal: Option<CancelHandle>,
    bar: Option<Bar>,
    stop: Option<Stop>,
}

impl<'a> Session<'a> {
    /// For a search that ends too soon to gain from threads, a progress bar or a signal handler.
    pub fn brief(watch: &'a WatchArgs) -> Self {
        Self {
            watchers: Watchers::new(watch),
            threads: 1,
            deadline: None,
            signal: None,
            bar: None,
            stop: None,
        }
    }

    pub fn limited(effort: &EffortArgs, watch: &'a WatchArgs) -> Result<Self> {
        Ok(Self {
            threads: effort
                .threads
                .or_else(|| thread::available_parallelism().ok())
                .map_or(1, usize::from),
            deadline: effort.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            signal: Some(signals::watch()?),
            bar: (io::stderr().is_terminal()
                && !log::log_enabled!(target: "csp_core::trace", log::Level::Debug))
            .then(Bar::new),
            ..Self::brief(watch)
        })
    }

    /// Says which stretch of the whole job, from 0 to 1, the next search is.
    pub fn expect_progress(&mut self, stretch: Range<f64>) {
        if let Some(bar) = &mut self.bar {
            bar.stretch = Some(stretch);
        }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn hide_progress(&mut self) {
        self.bar = None;
    }

    /// Compiles `model`, and puts `question` to a solver that keeps the session's limits.
    pub fn ask<T>(
        &mut self,
        model: &Model,
        lay_out: impl FnOnce(TraceOptions) -> TraceOptions,
        question: impl FnOnce(Solver) -> Result<Outcome<T>>,
    ) -> Result<T> {
        let problem = model.compile()?;
        let time_left = self.time_left();
        let mut solver = self.watchers.solver(&problem, lay_out)?.threads(self.threads);
        if let Some(left) = time_left {
            solver = solver.time_limit(left);
        }
        if let Some(signal) = &self.signal {
            solver = solver.cancel_on(signal);
        }
        let outcome = match &self.bar {
            Some(bar) => bar.show_during(solver, question)?,
            None => question(solver)?,
        };
        self.watchers.note(outcome.statistics);
        if !matches!(outcome.status, csp_core::Status::Complete | csp_core::Status::SolutionLimit) {
            let is_full = outcome.status == csp_core::Status::MemoryLimit;
            self.stop = self.limit_reached().or(is_full.then_some(Stop::MemoryLimit));
        }
        Ok(outcome.value)
    }

    /// Shows the progress of work that is no one search.
    pub fn showing<T>(&self, done: &Share, work: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.show(done, work),
            None => work(),
        }
    }

    /// An explainer of `model` that keeps the session's limits.
    pub fn explainer(&self, model: &Model) -> Explainer {
        let mut explainer = model.explainer().noun("cell");
        if let Some(left) = self.time_left() {
            explainer = explainer.time_limit(left);
        }
        explainer.cancel_on(&self.signal())
    }

    /// What Ctrl-C cancels.
    pub fn signal(&self) -> CancelHandle {
        self.signal.clone().unwrap_or_default()
    }

    /// What would stop a search now.
    pub fn limit_reached(&self) -> Option<Stop> {
        if self.signal.as_ref().is_some_and(CancelHandle::is_cancelled) {
            Some(Stop::Interrupted)
        } else {
            self.time_left().filter(Duration::is_zero).map(|_| Stop::TimeLimit)
        }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn is_cut_short(&self) -> bool {
        self.stop.is_some()
    }

    /// Prints the reports that were asked for, and tells whether a search was cut short.
    pub fn finish(self) -> Result<Option<Stop>> {
        self.watchers.report()?;
        Ok(self.stop)
    }
}
