use std::fmt;

use super::race::Race;
use super::{Outcome, Solution};
use crate::{Statistics, Status};

/// A lazy iterator over solutions, from [`Solver::solutions`](crate::Solver::solutions).
///
/// ```
/// use csp_core::{Model, Status};
///
/// let mut model = Model::new();
/// model.int_var(1..=1_000_000_000);
/// let problem = model.compile()?;
/// let mut solutions = problem.solver().solution_limit(3).solutions();
/// assert_eq!(solutions.by_ref().count(), 3);
/// assert_eq!(solutions.status(), Some(Status::SolutionLimit));
/// # Ok::<(), csp_core::Error>(())
/// ```
#[must_use = "solutions are found only as they are asked for"]
pub struct Solutions<'a> {
    race: Race<'a>,
    found: u64,
    has_ended: bool,
}

impl<'a> Solutions<'a> {
    pub(super) fn new(race: Race<'a>) -> Self {
        Self { race, found: 0, has_ended: false }
    }

    /// Why the iterator ended, once it has returned `None`.
    pub fn status(&self) -> Option<Status> {
        self.has_ended.then(|| self.conclude().status)
    }

    /// The effort so far.
    pub fn statistics(&self) -> Statistics {
        self.conclude().statistics
    }

    fn conclude(&self) -> Outcome<()> {
        self.race.job.outcome(self.race.statistics(), self.found)
    }

    fn advance(&mut self) -> Option<Solution> {
        let mut solution = Solution::blank(self.race.job.question.problem);
        self.race.next_solution(&mut solution).ok().filter(|&is_found| is_found)?;
        self.found += 1;
        Some(solution)
    }
}

impl Iterator for Solutions<'_> {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        let job = &self.race.job;
        let goes_on = !self.has_ended
            && job.check_solution_limit(self.found).is_ok()
            && job.question.limits.check().is_ok();
        let next = if goes_on { self.advance() } else { None };
        self.has_ended = next.is_none();
        next
    }
}

impl std::iter::FusedIterator for Solutions<'_> {}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("found", &self.found).finish_non_exhaustive()
    }
}
