//! One solution, all of them, and whether there is just one.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use super::job::Job;
use super::parallel::in_parallel;
use super::{Outcome, Solution, Solutions, Solver, Uniqueness};
use crate::problem::Goal;
use crate::terms::Stopped;
use crate::{Engine, Statistics, Status};

type Delivery<'d> = &'d (dyn Fn(&Job, &[Solution]) -> Result<(), Stopped> + Sync);

impl<'a> Solver<'a> {
    /// The first solution that the search meets. `None` with a complete outcome means that there
    /// is no solution. It ignores [`solution_limit`](Self::solution_limit).
    pub fn first(self) -> Outcome<Option<Solution>> {
        let (race, first) = (self.begin(Goal::One), OnceLock::new());
        let job = Arc::clone(&race.job);
        let effort = in_parallel(race, &|race| {
            let mut solution = Solution::blank(job.question.problem);
            if race.next_solution(&mut solution)? {
                first.get_or_init(|| solution);
                job.answer(race.statistics().engine);
            }
            Ok(())
        });
        job.outcome(effort, first.get().is_some().into()).with(first.into_inner())
    }

    /// All solutions, each found when it is asked for, on this thread.
    pub fn solutions(mut self) -> Solutions<'a> {
        self.settings.query.threads = 1;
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
    pub fn for_each(self, visit: impl FnMut(&Solution) -> ControlFlow<()> + Send) -> Outcome<u64> {
        let shared = Mutex::new((visit, 0));
        let (job, effort) = self.deliver(&|job, batch| {
            // A poisoned lock means that `visit` panicked, which the other thread reports.
            let mut turn = shared.lock().map_err(|_| Stopped)?;
            for solution in batch {
                // Another thread may have stopped the job, and `visit` takes unmetered time.
                job.question.limits.check_interruption()?;
                turn.1 += 1;
                if turn.0(solution).is_break() {
                    return Err(job.question.limits.stop(Status::Cancelled));
                }
                job.check_solution_limit(turn.1)?;
            }
            Ok(())
        });
        let found = shared.into_inner().map_or(0, |(_, found)| found);
        job.outcome(effort, found).with(found)
    }

    /// Like [`for_each`](Self::for_each), but several threads may call `visit` at the same time,
    /// each with one or more solutions. Use it when the work on a solution would keep them waiting.
    /// After one breaks off, others may still finish a call.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use std::sync::Mutex;
    /// use csp_core::Model;
    ///
    /// let mut model = Model::new();
    /// let x = model.int_var(1..=50);
    /// let page = Mutex::new(String::new());
    /// model.compile()?.solver().threads(2).for_each_batch(|solutions| {
    ///     let lines: String = solutions.iter().map(|it| format!("{}\n", it[x])).collect();
    ///     page.lock().unwrap().push_str(&lines);
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(page.lock().unwrap().lines().count(), 50);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn for_each_batch(
        self,
        visit: impl Fn(&[Solution]) -> ControlFlow<()> + Sync,
    ) -> Outcome<u64> {
        let (found, limit) = (AtomicU64::new(0), self.settings.solution_limit.unwrap_or(u64::MAX));
        let (job, effort) = self.deliver(&|job, batch| {
            job.question.limits.check_interruption()?;
            let earlier = found.fetch_add(batch.len() as u64, Relaxed);
            let wanted = limit.saturating_sub(earlier).min(batch.len() as u64);
            if wanted > 0 && visit(&batch[..wanted as usize]).is_break() {
                return Err(job.question.limits.stop(Status::Cancelled));
            }
            job.check_solution_limit(earlier + wanted)
        });
        let found = found.into_inner().min(limit);
        job.outcome(effort, found).with(found)
    }

    /// Each thread hands over all the solutions that it has at hand.
    fn deliver(mut self, delivery: Delivery) -> (Arc<Job<'a>>, Statistics) {
        self.settings.query.is_exhaustive = !self.settings.may_end_soon();
        let goal = self.enumeration_goal();
        let first = self.begin(goal);
        let job = Arc::clone(&first.job);
        let blank = || Solution::blank(job.question.problem);
        let effort = in_parallel(first, &|race| {
            job.check_solution_limit(0)?;
            let mut batch = vec![blank()];
            while race.next_solution(&mut batch[0])? {
                let mut len = 1;
                while race.has_gathered() {
                    batch.resize_with(batch.len().max(len + 1), blank);
                    len += usize::from(race.next_gathered(&mut batch[len])?);
                }
                delivery(&job, &batch[..len])?;
            }
            Ok(())
        });
        (job, effort)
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
        self.settings.query.any_order = !self.settings.is_ordered();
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
