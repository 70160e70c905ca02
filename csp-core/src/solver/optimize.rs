//! The best solution, by branch and bound.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::job::Job;
use super::methods::TO_OPTIMISE;
use super::milestone::{Milestone, OnProgress};
use super::parallel::with_helpers;
use super::race::Race;
use super::settings::Settings;
use super::{Outcome, Solution, Solver};
use crate::kernel::View;
use crate::problem::{Goal, Incumbent};
use crate::terms::Stopped;
use crate::trace::Objective;
use crate::{Engine, Error, Expr, Statistics, Status};

/// Between solutions, progress is told this often: enough to see the bound move, and to read a log.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);

impl<'a> Solver<'a> {
    /// Stops an optimisation once its best solution is proved to be within so much of the optimum.
    pub fn gap_limit(mut self, limit: u64) -> Self {
        self.settings.gap_limit = limit;
        self
    }

    /// The same for the [gap as a share of the objective](Milestone::relative_gap), so 0.01 is 1%.
    /// With both limits, the first to be met stops it. One that is negative or no number is never met.
    pub fn relative_gap_limit(mut self, limit: f64) -> Self {
        self.settings.relative_gap_limit = limit;
        self
    }

    /// Tells how an optimisation stands: after each better solution, about once a second between
    /// them, and at the end if the bound has moved. To break is to cancel the search.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use csp_core::Model;
    ///
    /// let mut model = Model::new();
    /// let [fives, threes] = model.int_vars(0..=10);
    /// model.post((5 * fives + 3 * threes).equals(29));
    /// let (problem, mut gaps) = (model.compile()?, Vec::new());
    /// let solver = problem.solver().on_progress(|now| {
    ///     println!("{now}");
    ///     gaps.push(now.gap());
    ///     if now.elapsed.as_secs() < 60 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    /// });
    /// solver.minimize(fives + threes, |_| {})?;
    /// assert_eq!(gaps.last(), Some(&Some(0)));
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn on_progress(mut self, tell: impl FnMut(&Milestone) -> ControlFlow<()> + 'a) -> Self {
        self.on_progress = Some(Box::new(tell));
        self
    }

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

    pub(super) fn improve(
        mut self,
        objective: View,
        is_maximized: bool,
        on_better: &mut dyn FnMut(&Solution),
    ) -> Outcome<Option<Solution>> {
        let (cost, sign) = if is_maximized { (objective.negative(), -1) } else { (objective, 1) };
        let least = cost.outer_domain(&self.problem.domains[cost.var.index()]).bounds().0;
        let incumbent = Arc::new(Incumbent::new(least));
        self.settings.query.incumbent = Some(Arc::clone(&incumbent));
        self.settings.further_methods = TO_OPTIMISE;
        let Settings { gap_limit, relative_gap_limit, .. } = self.settings;
        let on_progress = self.on_progress.take();
        let race = self.begin(Goal::Minimize(cost));
        let job = Arc::clone(&race.job);
        let mut news = News {
            job: &job,
            incumbent: &incumbent,
            sign,
            on_better,
            on_progress,
            best: None,
            count: 0,
            told: None,
        };
        let own = &mut |race: &mut Race| {
            job.check_solution_limit(0)?;
            while race.advance(&mut Some(&mut |_| ()))? != Some(0) {
                news.report()?;
                job.question.limits.check()?;
                if incumbent.cost() == Some(incumbent.floor()) {
                    job.answer(race.statistics().engine);
                    break;
                }
                let now = news.milestone(None);
                if now.is_within(gap_limit, relative_gap_limit) {
                    return Err(job.question.limits.stop(Status::GapLimit));
                } else if now.elapsed
                    >= PROGRESS_INTERVAL + news.told.map_or(Duration::ZERO, |it| it.elapsed)
                {
                    news.tell(now)?;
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
        if let Some(bound) =
            statistics.bound.filter(|&it| news.told.is_none_or(|told| told.bound != it))
        {
            let _ = news.tell(Milestone { bound, ..news.milestone(None) });
        }
        Outcome { statistics, ..outcome }.with(news.best.map(|(_, solution)| solution))
    }
}

/// Tells the caller of improvements, on the caller's own thread.
struct News<'a> {
    job: &'a Job<'a>,
    incumbent: &'a Incumbent,
    /// From a cost to the objective.
    sign: i64,
    on_better: &'a mut dyn FnMut(&Solution),
    on_progress: Option<OnProgress<'a>>,
    /// With its cost.
    best: Option<(i64, Solution)>,
    count: u64,
    told: Option<Milestone>,
}

impl News<'_> {
    fn report(&mut self) -> Result<(), Stopped> {
        let (best, problem) = (self.incumbent.best(), self.job.question.problem);
        let is_new = |&cost: &i64| self.best.as_ref().is_none_or(|known| known.0 != cost);
        let Some(cost) = self.incumbent.cost().filter(is_new) else { return Ok(()) };
        let (mut solution, finder) = (Solution::blank(problem), best.1);
        solution.fill(problem, |var| best.0[var.index()]);
        drop(best);
        (self.on_better)(&self.best.insert((cost, solution)).1);
        self.count += 1;
        self.job.check_solution_limit(self.count).and(self.tell(self.milestone(Some(finder))))
    }

    fn milestone(&self, found_by: Option<Engine>) -> Milestone {
        Milestone {
            elapsed: self.job.elapsed(),
            objective: self.best.as_ref().map(|best| self.sign * best.0),
            bound: self.sign * self.incumbent.floor(),
            found_by,
            rank: 0,
        }
    }

    fn tell(&mut self, now: Milestone) -> Result<(), Stopped> {
        let now = self.told.insert(now);
        match self.on_progress.as_mut().map(|tell| tell(now)) {
            Some(ControlFlow::Break(())) => Err(self.job.question.limits.stop(Status::Cancelled)),
            _ => Ok(()),
        }
    }
}
