//! What all the searches of one command share.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::ops::Range;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use csp_core::explain::Explainer;
use csp_core::{CancelHandle, Outcome, Solver};
use magic_model::SquareModel;

use super::bar::Bar;
use super::signals;
use super::watchers::Watchers;
use crate::args::{EffortArgs, Question, WatchArgs};
use crate::status::{Status, tell};

/// Why a search was cut short.
#[derive(Clone, Copy)]
pub enum Stop {
    TimeLimit,
    Interrupted,
}

impl Stop {
    /// Tells the user that the result is incomplete, and what is `known`.
    pub fn report(self, known: impl Display) -> Status {
        let (cause, status) = match self {
            Self::TimeLimit => ("the time limit was reached", Status::Limit),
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

    pub fn new(question: &'a Question) -> Result<Self> {
        Self::limited(&question.effort, &question.watch)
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

    pub fn hide_progress(&mut self) {
        self.bar = None;
    }

    /// Compiles `square`, and puts `question` to a solver that keeps the session's limits.
    pub fn ask<T>(
        &mut self,
        square: &SquareModel,
        question: impl FnOnce(Solver) -> Result<Outcome<T>>,
    ) -> Result<T> {
        let problem = square.model().compile()?;
        let time_left = self.time_left();
        let mut solver = self.watchers.solver(&problem, square)?.threads(self.threads);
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
            self.stop = self.limit_reached();
        }
        Ok(outcome.value)
    }

    /// An explainer of `square` that keeps the session's limits.
    pub fn explainer(&self, square: &SquareModel) -> Explainer {
        let mut explainer = square.model().explainer().noun("cell");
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
