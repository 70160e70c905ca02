//! How many solutions there are, how many have each value, and fair samples of them.

mod census;
mod contest;
mod frequencies;

use std::time::Instant;

use num_bigint::BigUint;

use self::contest::Merging;
pub use self::frequencies::Frequencies;
use super::{Outcome, Settings, Solution, Solver};
use crate::count::{Tally, Wish};
use crate::kernel::{Comparison, Decision, Var};
use crate::problem::Goal;
use crate::{Engine, Status};

impl Solver<'_> {
    /// The number of solutions, without storing any. [`solution_limit`](Self::solution_limit)
    /// caps it. If it does not fit, the status is [`Status::Overflow`] and the value `u64::MAX`:
    /// ask for [`count_exact`](Self::count_exact) instead.
    pub fn count(self) -> Outcome<u64> {
        let mut outcome = self.count_exact();
        let count = u64::try_from(&outcome.value).ok();
        if count.is_none() {
            outcome.status = Status::Overflow;
        }
        outcome.with(count.unwrap_or(u64::MAX))
    }

    /// The number of solutions, however large. Where partial solutions leave the same problem they
    /// are counted together, so the time need not grow with the answer.
    ///
    /// After a limit the value is the number of solutions that had been met one by one.
    ///
    /// ```
    /// use csp_core::{Model, sum};
    ///
    /// // Tickets of 40 digits whose halves have the same digit sum.
    /// let mut model = Model::new();
    /// let digits = model.int_var_vec(40, 0..=9);
    /// model.post(sum(&digits[..20]).equals(sum(&digits[20..])));
    /// let lucky = model.compile()?.solver().count_exact().value;
    /// assert_eq!(lucky.to_string(), "218768894829904122626725603838896148680");
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn count_exact(mut self) -> Outcome<BigUint> {
        let cap = self.settings.solution_limit.map(BigUint::from);
        let mut outcome = self.tally(Wish::default());
        let mut count = std::mem::take(&mut outcome.value.count);
        if let Some(cap) = cap.filter(|cap| count >= *cap) {
            count = cap;
            if outcome.is_complete() {
                outcome.status = Status::SolutionLimit;
            }
        }
        outcome.statistics.solutions = u64::try_from(&count).unwrap_or(u64::MAX);
        outcome.with(count)
    }

    /// For each variable and value, the number of solutions that have it. After
    /// [`project`](Self::project) it is for those variables only. It ignores
    /// [`solution_limit`](Self::solution_limit).
    ///
    /// After a limit it covers only the solutions met so far, which are no fair sample.
    ///
    /// ```
    /// use csp_core::Model;
    ///
    /// let mut model = Model::new();
    /// let [red, blue] = model.int_vars(1..=6);
    /// model.post((red + blue).at_least(10));
    /// let frequencies = model.compile()?.solver().frequencies().value;
    /// assert_eq!(frequencies.of(red, 6), 3u8.into());
    /// assert_eq!(frequencies.share(red, 6), 0.5);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn frequencies(mut self) -> Outcome<Frequencies> {
        self.settings.solution_limit = None;
        let mut outcome = self.tally(Wish { frequencies: true, samples: 0 });
        let frequencies = Frequencies::new(self.problem, std::mem::take(&mut outcome.value));
        outcome.with(frequencies)
    }

    /// So many solutions, each drawn independently with the same chance for every solution, so that
    /// one may come twice. After [`project`](Self::project) the chance is the same for every
    /// assignment of those variables. With one thread, a [`seed`](Self::seed) gives the same draws in
    /// each run of a program. It ignores [`solution_limit`](Self::solution_limit).
    ///
    /// The list is empty if there is no solution, or if a limit came first.
    ///
    /// ```
    /// use csp_core::{Model, all_different};
    ///
    /// // Nobody draws their own name.
    /// let mut model = Model::new();
    /// let gives_to = model.int_var_vec(10, 0..10);
    /// model.post(all_different(&gives_to));
    /// for (giver, taker) in (0..).zip(&gives_to) {
    ///     model.post(taker.differs_from(giver));
    /// }
    /// let draws = model.compile()?.solver().seed(2024).samples(3).value;
    /// assert_eq!(draws.len(), 3);
    /// assert_ne!(draws[0], draws[1]);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn samples(mut self, count: usize) -> Outcome<Vec<Solution>> {
        let started = Instant::now();
        self.settings.solution_limit = None;
        let settings = self.settings.clone();
        let mut outcome = self.tally(Wish { frequencies: false, samples: count });
        let draws = std::mem::take(&mut outcome.value.samples);
        if !outcome.is_complete() || draws.is_empty() {
            return outcome.with(Vec::new());
        }
        self.settings = Settings { shard: None, progress: None, starts_again: true, ..settings };
        self.settings.deduct(&outcome);
        let mut solutions = self.complete(&draws);
        solutions.statistics.absorb(outcome.statistics);
        solutions.statistics.engine = outcome.statistics.engine;
        solutions.statistics.elapsed = started.elapsed();
        solutions
    }

    /// Finds values for the variables that the projection leaves out.
    fn complete(self, draws: &[Vec<(Var, i64)>]) -> Outcome<Vec<Solution>> {
        let (problem, is_whole) = (self.problem, self.settings.query.projection.is_none());
        let mut worker = self.begin(Goal::One);
        let mut values = vec![0; problem.domains.len()];
        let mut complete = |draw: &Vec<(Var, i64)>| {
            draw.iter().for_each(|&(var, value)| values[var.index()] = value);
            if !is_whole {
                let equal = |&(var, value): &(Var, _)| Decision::new(var, Comparison::Equal, value);
                worker.race.start(draw.iter().map(equal).collect());
                worker.race.search(&mut Some(&mut |found| values.copy_from_slice(found))).ok()?;
            }
            let mut solution = Solution::blank(problem);
            solution.fill(problem, |var| values[var.index()]);
            Some(solution)
        };
        let solutions: Vec<_> =
            draws.iter().map(&mut complete).collect::<Option<_>>().unwrap_or_default();
        worker.job.outcome(worker.statistics(), solutions.len() as u64).with(solutions)
    }

    /// Uses up the audience.
    fn tally(&mut self, wish: Wish) -> Outcome<Tally> {
        let settings = &mut self.settings;
        (settings.query.is_exhaustive, settings.query.any_order) = (!settings.may_end_soon(), true);
        let merging = match settings.engine {
            _ if !self.audience.observers.is_empty() => Merging::Never,
            None => Merging::Races,
            Some(Engine::Merging) => Merging::GoesFirst,
            Some(_) => Merging::Never,
        };
        let mut settings = settings.clone();
        let is_cut_up = settings.query.threads > 1 || settings.progress.is_some();
        if merging != Merging::Races || !is_cut_up || settings.shard.is_some() {
            return self.contest(settings, wish, merging).0;
        }

        // Cutting the space into good pieces can take longer than the whole count by merging.
        let mut alone = Settings { progress: None, ..settings.clone() };
        alone.query.threads = 1;
        settings.progress.iter().for_each(|progress| progress.begin(1));
        let (trial, is_final) = self.contest(alone, wish, Merging::OnTrial);
        if is_final {
            let progress = settings.progress.filter(|_| trial.is_complete());
            progress.iter().for_each(|progress| progress.finish_piece());
            return trial;
        }
        // Merging starts again, as the trial may have been cut short by too low an estimate.
        settings.deduct(&trial);
        let (mut outcome, _) = self.contest(settings, wish, Merging::Races);
        outcome.statistics.absorb(trial.statistics);
        outcome.statistics.elapsed += trial.statistics.elapsed;
        outcome
    }

    /// Also tells whether the outcome is final, which only a trial's may not be.
    fn contest(
        &mut self,
        settings: Settings,
        wish: Wish,
        merging: Merging,
    ) -> (Outcome<Tally>, bool) {
        let (audience, kept) = (std::mem::take(&mut self.audience), self.kept.as_deref_mut());
        let solver = Solver { problem: self.problem, settings, audience, kept };
        contest::hold(solver.begin(Goal::All), wish, merging)
    }
}

impl Settings {
    /// Leaves of the limits what an earlier stage of the question has not used.
    fn deduct<T>(&mut self, stage: &Outcome<T>) {
        self.time_limit = self.time_limit.map(|it| it.saturating_sub(stage.statistics.elapsed));
        self.node_limit = self.node_limit.map(|it| it.saturating_sub(stage.statistics.nodes));
    }
}
