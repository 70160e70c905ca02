//! The best solution, by branch and bound.

use std::sync::Arc;

use super::job::Job;
use super::parallel::with_helpers;
use super::race::Race;
use super::{Outcome, Solution, Solver};
use crate::kernel::View;
use crate::problem::{Goal, Incumbent};
use crate::terms::Stopped;
use crate::trace::Objective;
use crate::{Error, Expr, Statistics, Status};

impl Solver<'_> {
    /// A solution with the least value of `objective`, showing each improvement to `on_better`.
    /// It is proved the best only if the outcome is complete.
    ///
    /// ```
    /// use csp_core::Model;
    ///
    /// let mut model = Model::new();
    /// let [fives, threes] = model.int_vars(0..=10);
    /// model.post((5 * fives + 3 * threes).equals(29));
    /// let coins = fives + threes;
    /// let best = model.compile()?.solver().minimize(&coins, |it| println!("{}", it.value(&coins)))?;
    /// assert!(best.is_complete());
    /// assert_eq!(best.value.unwrap().value(coins), 7);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn minimize(
        self,
        objective: impl Into<Expr>,
        mut on_better: impl FnMut(&Solution),
    ) -> Result<Outcome<Option<Solution>>, Error> {
        self.optimize(&objective.into(), false, &mut on_better)
    }

    /// Like [`minimize`](Self::minimize), for the greatest value.
    pub fn maximize(
        self,
        objective: impl Into<Expr>,
        mut on_better: impl FnMut(&Solution),
    ) -> Result<Outcome<Option<Solution>>, Error> {
        self.optimize(&objective.into(), true, &mut on_better)
    }

    fn optimize(
        self,
        objective: &Expr,
        is_maximized: bool,
        on_better: &mut dyn FnMut(&Solution),
    ) -> Result<Outcome<Option<Solution>>, Error> {
        let question = if is_maximized { "maximize" } else { "minimize" };
        let (view, derived) = self.problem.with_objective(objective, question)?;
        let mut solver: Solver<'_> = self;
        if let Some(derived) = &derived {
            // What an incremental solver keeps is for its own problem.
            (solver.problem, solver.kept) = (derived, None);
        }
        if let Some(var) = objective.as_var() {
            solver.audience.objective = Some(Objective { var, is_maximized });
        }
        Ok(solver.improve(view, is_maximized, on_better))
    }

    fn improve(
        mut self,
        objective: View,
        is_maximized: bool,
        on_better: &mut dyn FnMut(&Solution),
    ) -> Outcome<Option<Solution>> {
        let (cost, sign) = if is_maximized { (objective.negative(), -1) } else { (objective, 1) };
        let least = cost.outer_domain(&self.problem.domains[cost.var.index()]).bounds().0;
        let incumbent = Arc::new(Incumbent::new(least));
        self.settings.query.incumbent = Some(Arc::clone(&incumbent));
        let race = self.begin(Goal::Minimize(cost));
        let job = Arc::clone(&race.job);
        let mut news = News { job: &job, incumbent: &incumbent, on_better, best: None, count: 0 };
        let own = &mut |race: &mut Race| {
            job.check_solution_limit(0)?;
            while race.advance(&mut Some(&mut |_| ()))? != Some(0) {
                news.report()?;
                job.question.limits.check()?;
                if incumbent.cost() == Some(incumbent.floor()) {
                    job.answer(race.statistics().engine);
                    break;
                }
            }
            Ok(())
        };
        let effort = with_helpers(race, own, &|race| {
            while race.search(&mut Some(&mut |_| ()))? > 0 {}
            Ok(())
        });
        // Another thread, or a run that left the branching, may have found a last one.
        let is_last_shown = job.solution_limit.is_none_or(|limit| news.count < limit);
        if is_last_shown {
            incumbent.offer_reserve();
            let _ = news.report();
        }
        let mut outcome = job.outcome(effort, news.count);
        if !is_last_shown && outcome.is_complete() {
            outcome.status = Status::SolutionLimit;
        }
        let bound = if outcome.is_complete() { incumbent.cost() } else { Some(incumbent.floor()) };
        let statistics = Statistics { bound: bound.map(|cost| sign * cost), ..outcome.statistics };
        Outcome { statistics, ..outcome }.with(news.best.map(|(_, solution)| solution))
    }
}

/// Tells the caller of improvements, on the caller's own thread.
struct News<'a> {
    job: &'a Job<'a>,
    incumbent: &'a Incumbent,
    on_better: &'a mut dyn FnMut(&Solution),
    best: Option<(Option<i64>, Solution)>,
    count: u64,
}

impl News<'_> {
    fn report(&mut self) -> Result<(), Stopped> {
        let (values, problem) = (self.incumbent.values(), self.job.question.problem);
        let cost = self.incumbent.cost();
        if cost == self.best.as_ref().and_then(|best| best.0) {
            return Ok(());
        }
        let mut solution = Solution::blank(problem);
        solution.fill(problem, |var| values[var.index()]);
        drop(values);
        (self.on_better)(&self.best.insert((cost, solution)).1);
        self.count += 1;
        self.job.check_solution_limit(self.count)
    }
}
