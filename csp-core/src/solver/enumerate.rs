//! One solution, all of them, and their number.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::{fmt, thread};

use super::limits::Stopped;
use super::worker::Worker;
use super::{Engine, Outcome, Solution, Solver, Statistics, Status, Uniqueness};
use crate::event::Goal;

impl<'a> Solver<'a> {
    /// The first solution that the search meets. `None` with a complete outcome means that there
    /// is no solution.
    pub fn first(self) -> Outcome<Option<Solution>> {
        let mut solutions = Solutions::new(self.begin(Goal::One));
        let first = solutions.advance();
        solutions.conclude().with(first)
    }

    /// All solutions, each found when it is asked for, on this thread.
    pub fn solutions(mut self) -> Solutions<'a> {
        self.settings.threads = 1;
        let goal = self.enumeration_goal();
        Solutions::new(self.begin(goal))
    }

    /// Shows each solution to `visit`, which may break off, and tells how many it was shown.
    /// It allocates nothing for each solution. With several threads, they take turns to call it.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use csp_core::Model;
    ///
    /// let mut model = Model::new();
    /// let x = model.int_var(1..=100);
    /// let mut total = 0;
    /// model.compile()?.solver().threads(2).for_each(|solution| {
    ///     total += solution[x];
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(total, 5050);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn for_each(
        mut self,
        visit: impl FnMut(&Solution) -> ControlFlow<()> + Send,
    ) -> Outcome<u64> {
        self.settings.is_exhaustive = !self.settings.may_end_soon();
        let goal = self.enumeration_goal();
        let first = self.begin(goal);
        let job = Arc::clone(&first.job);
        let shared = Mutex::new((visit, 0));
        let effort = in_parallel(first, &|worker| {
            job.check_solution_limit(0)?;
            let mut solution = Solution::blank(job.problem);
            while worker.advance(Some(&mut solution))? > 0 {
                // A poisoned lock means that `visit` panicked, which the other thread reports.
                let Ok(mut turn) = shared.lock() else { break };
                // Another thread may have stopped the job, and `visit` takes unmetered time.
                job.limits.check()?;
                turn.1 += 1;
                if turn.0(&solution).is_break() {
                    return Err(job.limits.stop(Status::Cancelled));
                }
                job.check_solution_limit(turn.1)?;
            }
            Ok(())
        });
        let found = shared.into_inner().map_or(0, |(_, found)| found);
        job.outcome(effort, found).with(found)
    }

    /// The number of solutions, without storing any. [`solution_limit`](Self::solution_limit)
    /// caps it.
    pub fn count(mut self) -> Outcome<u64> {
        self.settings.is_exhaustive = !self.settings.may_end_soon();
        let first = self.any_order().begin(Goal::All);
        let job = Arc::clone(&first.job);
        let cap = job.settings.solution_limit;
        let total = AtomicU64::new(0);
        let effort = in_parallel(first, &|worker| {
            // Threads share a running total only when a cap needs it: the sharing is slow.
            let mut unshared = 0;
            let mut count = || loop {
                if cap.is_some() {
                    let found = std::mem::take(&mut unshared);
                    job.check_solution_limit(total.fetch_add(found, Relaxed) + found)?;
                }
                match worker.advance(None)? {
                    0 => return Ok(()),
                    found => unshared += found,
                }
            };
            let result = count();
            total.fetch_add(unshared, Relaxed);
            result
        });
        let found = total.into_inner().min(cap.unwrap_or(u64::MAX));
        job.outcome(effort, found).with(found)
    }

    /// Whether there is no solution, one or several.
    ///
    /// ```
    /// use csp_core::{Model, Uniqueness};
    ///
    /// let mut model = Model::new();
    /// let [x, y] = model.int_vars(1..=9);
    /// model.post((x + y).equals(18));
    /// let answer = model.compile()?.solver().uniqueness().value;
    /// assert!(matches!(answer, Uniqueness::Unique(solution) if solution[x] == 9));
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn uniqueness(mut self) -> Outcome<Uniqueness> {
        self.settings.solution_limit = None;
        self.settings.any_order = !self.settings.is_ordered();
        let mut found = Vec::new();
        let mut outcome = self.solution_limit(2).for_each(|solution| {
            found.push(solution.clone());
            ControlFlow::Continue(())
        });
        let answer = match (found.pop(), found.pop()) {
            (Some(second), Some(first)) => {
                outcome.status = Status::Complete;
                Uniqueness::Several(first, second)
            }
            (only, _) if outcome.is_complete() => only.map_or(Uniqueness::None, Uniqueness::Unique),
            (only, _) => Uniqueness::Unknown(only),
        };
        outcome.with(answer)
    }

    /// A search that will stop at its first solution cannot repeat one, so it may restart.
    fn enumeration_goal(&self) -> Goal {
        let wants_one = self.settings.solution_limit == Some(1);
        if wants_one && self.settings.engine != Some(Engine::Lanes) { Goal::One } else { Goal::All }
    }
}

type Work<'w, 'a> = &'w (dyn Fn(&mut Worker<'a>) -> Result<(), Stopped> + Sync);

/// Runs `work` on this thread with `first`, and on as many more as the job wants.
fn in_parallel<'a>(mut first: Worker<'a>, work: Work<'_, 'a>) -> Statistics {
    let run = |worker: &mut Worker<'a>| {
        // The job's limits keep the reason for stopping.
        let _ = work(worker);
        worker.statistics()
    };
    let job = Arc::clone(&first.job);
    let helpers = job.settings.threads.min(job.pieces.len()).saturating_sub(1);
    if helpers == 0 {
        return run(&mut first);
    }
    thread::scope(|scope| {
        let help = || run(&mut Worker::new(Arc::clone(&job), None));
        // The pieces go to whichever threads there are, so one that cannot start is no loss.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
        let helpers: Vec<_> = (0..helpers).map_while(spawn).collect();
        let mut effort = run(&mut first);
        for helper in helpers {
            effort.absorb(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        effort
    })
}

/// A lazy iterator over solutions, from [`Solver::solutions`].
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
    worker: Worker<'a>,
    found: u64,
    has_ended: bool,
}

impl<'a> Solutions<'a> {
    pub(super) fn new(worker: Worker<'a>) -> Self {
        Self { worker, found: 0, has_ended: false }
    }

    /// Why the iterator ended, once it has returned `None`.
    pub fn status(&self) -> Option<Status> {
        self.has_ended.then(|| self.conclude().status)
    }

    /// The effort so far.
    pub fn statistics(&self) -> Statistics {
        self.conclude().statistics
    }

    pub(super) fn conclude(&self) -> Outcome<()> {
        self.worker.job.outcome(self.worker.statistics(), self.found)
    }

    fn advance(&mut self) -> Option<Solution> {
        let mut solution = Solution::blank(self.worker.job.problem);
        self.worker.advance(Some(&mut solution)).ok().filter(|&found| found > 0)?;
        self.found += 1;
        Some(solution)
    }
}

impl Iterator for Solutions<'_> {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        let job = &self.worker.job;
        let goes_on = !self.has_ended
            && job.check_solution_limit(self.found).is_ok()
            && job.limits.check().is_ok();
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
