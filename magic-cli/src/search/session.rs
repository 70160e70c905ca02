//! What all the searches of one command share.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use csp_core::{CancelHandle, Outcome, Solver, Statistics};
use magic_model::SquareModel;
use signal_hook::consts::SIGINT;

use super::bar::Bar;
use crate::args::{Question, WatchArgs};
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
    watch: &'a WatchArgs,
    threads: usize,
    deadline: Option<Instant>,
    ctrl_c: Option<CancelHandle>,
    bar: Option<Bar>,
    efforts: Vec<Statistics>,
    stop: Option<Stop>,
}

impl<'a> Session<'a> {
    /// For a search that ends too soon to gain from threads, a progress bar or a signal handler.
    pub fn brief(watch: &'a WatchArgs) -> Result<Self> {
        Ok(Self {
            watch,
            threads: 1,
            deadline: None,
            ctrl_c: None,
            bar: None,
            efforts: Vec::new(),
            stop: None,
        })
    }

    pub fn new(question: &'a Question) -> Result<Self> {
        let pressed = Arc::new(AtomicBool::new(false));
        // The first Ctrl-C stops the search, and a second one the printing of what it found.
        signal_hook::flag::register_conditional_shutdown(
            SIGINT,
            Status::Interrupted as i32,
            Arc::clone(&pressed),
        )?;
        signal_hook::flag::register(SIGINT, Arc::clone(&pressed))?;
        let effort = &question.effort;
        Ok(Self {
            threads: effort
                .threads
                .or_else(|| thread::available_parallelism().ok())
                .map_or(1, usize::from),
            deadline: effort.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            ctrl_c: Some(pressed.into()),
            bar: io::stderr().is_terminal().then(Bar::new),
            ..Self::brief(&question.watch)?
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
        let mut solver = problem.solver().threads(self.threads);
        if let Some(left) = self.time_left() {
            solver = solver.time_limit(left);
        }
        if let Some(ctrl_c) = &self.ctrl_c {
            solver = solver.cancel_on(ctrl_c);
        }
        let outcome = match &self.bar {
            Some(bar) => bar.show_during(solver, question)?,
            None => question(solver)?,
        };
        self.efforts.push(outcome.statistics);
        self.note(outcome.status);
        Ok(outcome.value)
    }

    fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    fn note(&mut self, status: csp_core::Status) {
        self.stop = self.stop.or(match status {
            csp_core::Status::TimeLimit => Some(Stop::TimeLimit),
            csp_core::Status::Cancelled
                if self.ctrl_c.as_ref().is_some_and(CancelHandle::is_cancelled) =>
            {
                Some(Stop::Interrupted)
            }
            _ => None,
        });
    }

    pub fn is_cut_short(&self) -> bool {
        self.stop.is_some()
    }

    /// Prints the reports that were asked for, and tells whether a search was cut short.
    pub fn finish(self) -> Result<Option<Stop>> {
        if self.watch.stats {
            io::stderr().write_all(statistics(&self.efforts).as_bytes())?;
        }
        Ok(self.stop)
    }
}

fn statistics(efforts: &[Statistics]) -> String {
    let mut engines: Vec<String> = efforts.iter().map(|effort| effort.engine.to_string()).collect();
    engines.sort();
    engines.dedup();
    let total = |of: fn(&Statistics) -> u64| efforts.iter().map(of).sum::<u64>();
    format!(
        "engine:   {}\nnodes:    {}\nfailures: {}\ntime:     {:.3?}\n",
        if engines.is_empty() { "none".into() } else { engines.join(", ") },
        total(|effort| effort.nodes),
        total(|effort| effort.failures),
        efforts.iter().map(|effort| effort.elapsed).sum::<Duration>(),
    )
}
