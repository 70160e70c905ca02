//! How many solutions there are, how many have each value, and fair samples of them.

mod builder;
mod frequencies;

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex};

use num_bigint::BigUint;

use self::builder::TallyBuilder;
pub use self::frequencies::Frequencies;
use super::parallel::in_parallel;
use super::{Outcome, Solution, Solver};
use crate::Status;
use crate::kernel::{Comparison, Decision, Var};
use crate::method::{Tally, TallyRequest};
use crate::problem::Goal;
use crate::terms::{Rng, Stopped};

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
        let mut outcome = self.tally(TallyRequest::default());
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
        let mut outcome = self.tally(TallyRequest { frequencies: true, samples: 0 });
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
        self.settings.solution_limit = None;
        // What earlier questions left would change the order of search, and so the draws.
        self.kept = None;
        let mut outcome = self.tally(TallyRequest { frequencies: false, samples: count });
        let draws = std::mem::take(&mut outcome.value.samples);
        if !outcome.is_complete() || draws.is_empty() {
            return outcome.with(Vec::new());
        }
        let (settings, used) = (&mut self.settings, outcome.statistics);
        (settings.shard, settings.progress, settings.purpose.starts_again) = (None, None, true);
        settings.query.threads = 1;
        settings.time_limit = settings.time_limit.map(|it| it.saturating_sub(used.elapsed));
        settings.node_limit = settings.node_limit.map(|it| it.saturating_sub(used.nodes));
        let mut solutions = self.complete(&draws);
        solutions.statistics.absorb(outcome.statistics);
        solutions.statistics.engine = outcome.statistics.engine;
        solutions.statistics.elapsed += used.elapsed;
        solutions
    }

    /// Finds values for the variables that the projection leaves out.
    fn complete(self, draws: &[Vec<(Var, i64)>]) -> Outcome<Vec<Solution>> {
        let (problem, is_whole) = (self.problem, self.settings.query.projection.is_none());
        let mut race = self.begin(Goal::One);
        let mut values = vec![0; problem.domains.len()];
        let mut complete = |draw: &Vec<(Var, i64)>| {
            draw.iter().for_each(|&(var, value)| values[var.index()] = value);
            if !is_whole {
                let equal = |&(var, value): &(Var, _)| Decision::new(var, Comparison::Equal, value);
                race.restrict(draw.iter().map(equal).collect());
                race.search(&mut Some(&mut |found| values.copy_from_slice(found))).ok()?;
            }
            let mut solution = Solution::blank(problem);
            solution.fill(problem, |var| values[var.index()]);
            Some(solution)
        };
        let solutions: Vec<_> =
            draws.iter().map(&mut complete).collect::<Option<_>>().unwrap_or_default();
        race.job.outcome(race.statistics(), solutions.len() as u64).with(solutions)
    }

    /// Uses up the audience.
    fn tally(&mut self, request: TallyRequest) -> Outcome<Tally> {
        let mut settings = self.settings.clone();
        settings.purpose.tally = Some(request);
        (settings.query.is_exhaustive, settings.query.any_order) = (!settings.may_end_soon(), true);
        let (audience, kept) = (std::mem::take(&mut self.audience), self.kept.as_deref_mut());
        let first = Solver { settings, audience, kept, ..self.problem.solver() }.begin(Goal::All);
        let job = Arc::clone(&first.job);
        let enumerated = Mutex::new((Tally::default(), Rng::with_seed(job.question.query.seed)));
        // A poisoned lock means that another thread panicked, which that thread reports.
        let lock = || enumerated.lock().map_err(|_| Stopped);
        let found = AtomicU64::new(0);
        let effort = in_parallel(first, &|race| {
            let mut builder =
                TallyBuilder::new(&job.question, request, Rng::with_seed(lock()?.1.roll()));
            let _ = builder.take(race, &found);
            let (sum, rng) = &mut *lock()?;
            sum.absorb(builder.into_tally(), rng);
            Ok(())
        });
        let merged = job.tally.lock().expect("a panic has been passed on").take();
        let is_merged = merged.is_some();
        let tally =
            merged.unwrap_or(enumerated.into_inner().expect("a panic has been passed on").0);
        let mut outcome = job.outcome(effort, u64::try_from(&tally.count).unwrap_or(u64::MAX));
        if is_merged {
            crate::trace::note("the search ends here: merging equal subproblems has the count");
            outcome.status = Status::Complete;
        }
        outcome.with(tally)
    }
}
