//! One thread's share of a job.

use std::sync::Arc;

use super::job::Job;
use super::limits::Stopped;
use super::{Solution, Statistics};
use crate::event::{Decision, Hook, NoHook, Search};

pub(super) struct Worker<'a> {
    pub job: Arc<Job<'a>>,
    pub search: Search,
    hook: Option<Box<dyn Hook + 'a>>,
    has_piece: bool,
}

impl<'a> Worker<'a> {
    pub fn new(job: Arc<Job<'a>>, hook: Option<Box<dyn Hook + 'a>>) -> Self {
        let search = Search::new(job.problem, &job.settings, job.goal, job.meter());
        Self { job, search, hook, has_piece: false }
    }

    /// Finds more solutions and tells how many, or 0 at the end. Given a place to put it, it
    /// finds just one.
    pub fn advance(&mut self, solution: Option<&mut Solution>) -> Result<u64, Stopped> {
        while !self.next_in_piece()? {
            let job = Arc::clone(&self.job);
            if let Some(progress) = job.settings.progress.as_ref().filter(|_| self.has_piece) {
                progress.finish_piece();
            }
            let piece = job.take_piece();
            self.has_piece = piece.is_some();
            let Some(piece) = piece else { return Ok(0) };
            self.start(piece)?;
        }
        if let Some(solution) = solution {
            for (value, &view) in solution.values.iter_mut().zip(&self.job.problem.views) {
                *value = self.search.store().min(view);
            }
        }
        Ok(1)
    }

    /// Begins on the part of the space where the givens and `assumptions` hold.
    pub fn start(&mut self, assumptions: &[Decision]) -> Result<bool, Stopped> {
        let assumptions = self.job.settings.givens.iter().chain(assumptions).copied();
        match &mut self.hook {
            Some(hook) => self.search.start(assumptions, hook.as_mut()),
            None => self.search.start(assumptions, &mut NoHook),
        }
    }

    pub fn next_in_piece(&mut self) -> Result<bool, Stopped> {
        match &mut self.hook {
            Some(hook) => self.search.next(hook.as_mut()),
            None => self.search.next(&mut NoHook),
        }
    }

    pub fn statistics(&self) -> Statistics {
        self.search.statistics()
    }
}
