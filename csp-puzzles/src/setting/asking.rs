//! Questions that are answered in full, or end in an impasse.

use csp_core::setting::Impasse;
use csp_core::{CancelHandle, Solver, Status};

use crate::deadline::Deadline;
use crate::model::{PuzzleModel, Verdict};
use crate::puzzle::Puzzle;

impl Puzzle {
    /// Only a limit on size can refuse a board.
    pub(super) fn stated(&self) -> Result<PuzzleModel, Impasse> {
        self.model().or(Err(Impasse::Stopped(Status::MemoryLimit)))
    }
}

impl PuzzleModel {
    /// It is never `Unknown`.
    pub(super) fn verdict_within(
        &self,
        deadline: Deadline,
        cancel: &CancelHandle,
    ) -> Result<Verdict, Impasse> {
        self.ask(deadline, cancel, |solver| {
            let outcome = solver.uniqueness();
            (self.verdict(outcome.value), outcome.status)
        })
    }

    pub(super) fn ask<T>(
        &self,
        deadline: Deadline,
        cancel: &CancelHandle,
        question: impl FnOnce(Solver) -> (T, Status),
    ) -> Result<T, Impasse> {
        let problem = self.model().compile().map_err(Impasse::Faulty)?;
        let solver = deadline.limit(problem.solver().cancel_on(cancel), Solver::time_limit);
        match question(self.prepare(solver).expect("the model's own variables")) {
            (value, Status::Complete | Status::SolutionLimit) => Ok(value),
            (_, status) => Err(Impasse::Stopped(status)),
        }
    }
}
