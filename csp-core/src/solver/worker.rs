//! One thread's share of a job: it takes piece after piece, and runs a race on each.

use std::sync::Arc;

use super::Solution;
use super::job::Job;
use super::race::{Race, Sink};
use crate::Statistics;
use crate::terms::Stopped;

pub(super) struct Worker<'a> {
    pub job: Arc<Job<'a>>,
    pub race: Race<'a>,
    has_piece: bool,
}

impl<'a> Worker<'a> {
    pub fn new(race: Race<'a>) -> Self {
        Self { job: Arc::clone(&race.job), race, has_piece: false }
    }

    /// Finds more solutions and tells how many, or 0 at the end. Given a place to put it, it
    /// finds just one.
    pub fn advance(&mut self, solution: Option<&mut Solution>) -> Result<u64, Stopped> {
        let problem = self.job.problem;
        let mut fill =
            solution.map(|it| |values: &[i64]| it.fill(problem, |var| values[var.index()]));
        let mut sink: Sink = fill.as_mut().map(|fill| fill as _);
        loop {
            if let Some(found) = self.take_turn(&mut sink)? {
                return Ok(found);
            }
        }
    }

    /// The same, but it gives `None` now and then, when it has found nothing for a while.
    #[inline]
    pub fn take_turn(&mut self, sink: &mut Sink) -> Result<Option<u64>, Stopped> {
        loop {
            let found = self.race.advance(sink)?;
            if found != Some(0) || !self.start_next_piece() {
                return Ok(found);
            }
        }
    }

    /// Whether the next `advance` gives a solution without any search.
    pub fn has_gathered(&self) -> bool {
        self.race.has_gathered()
    }

    fn start_next_piece(&mut self) -> bool {
        if let Some(progress) = self.job.settings.progress.as_ref().filter(|_| self.has_piece) {
            progress.finish_piece();
        }
        let piece = self.job.take_piece();
        self.has_piece = piece.is_some();
        piece.into_iter().for_each(|piece| self.race.start(piece.decisions().collect()));
        self.has_piece
    }

    pub fn statistics(&self) -> Statistics {
        self.race.statistics()
    }
}
