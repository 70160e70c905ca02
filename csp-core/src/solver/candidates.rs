//! The values that variables can take.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use super::parallel::in_parallel;
use super::race::Race;
use super::{Domains, Outcome, Solver};
use crate::kernel::{Comparison, Decision, Var, View};
use crate::problem::Goal;
use crate::terms::{Meter, Stopped};
use crate::{Domain, Engine};

/// A value in a `BTreeSet` whose nodes are half full.
const BYTES_PER_CANDIDATE: usize = 24;

impl Solver<'_> {
    /// What propagation alone leaves of each domain, without any search. Every solution lies
    /// within it. If propagation proves that there is none, all domains are empty.
    pub fn propagate(mut self) -> Outcome<Domains> {
        let problem = self.problem;
        (self.settings.engine, self.settings.query.threads) = (Some(Engine::Event), 1);
        let mut race = self.begin(Goal::One);
        race.restrict(Vec::new());
        race.propagate_only();
        let has_failed = matches!(race.advance(&mut None), Ok(Some(0)));
        let store = race.method().and_then(|method| method.store());
        let left = |&view: &View| match store {
            _ if has_failed => Domain::default(),
            Some(store) => store.domain(view),
            // A limit left no room to set it up.
            None => view.outer_domain(&problem.domains[view.var.index()]),
        };
        let domains = Domains::new(problem, problem.views.iter().map(left));
        race.job.outcome(race.statistics(), 0).with(domains)
    }

    /// For each variable, the values that it takes in some solution. This needs at most one search
    /// for each value, however many solutions there are, and so suits domains of modest size.
    ///
    /// After [`project`](Self::project) only those variables are settled. The others, and all of
    /// them after a limit, hold the values seen so far.
    ///
    /// ```
    /// use csp_core::{Domain, Model, all_different};
    ///
    /// let mut model = Model::new();
    /// let cells @ [a, b] = model.int_vars(1..=9);
    /// model.post(all_different(cells));
    /// model.post((a + b).equals(16));
    /// assert_eq!(model.compile()?.solver().candidates().value[a], Domain::from([7, 9]));
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn candidates(mut self) -> Outcome<Domains> {
        let problem = self.problem;
        let wanted = self.settings.query.chosen_vars(problem);
        (self.settings.purpose.starts_again, self.settings.purpose.surveys) = (true, true);
        let race = self.begin(Goal::One);
        let job = Arc::clone(&race.job);
        let values = vec![BTreeSet::new(); 1 + problem.own_vars().len()];
        let seen = Mutex::new(Seen { values, solutions: 0, meter: job.question.meter() });
        let settled = AtomicUsize::new(0);
        let effort = in_parallel(race, &|race| {
            let mut survey = Survey { race, seen: &seen };
            if survey.find(&[])? {
                while let Some(&var) = wanted.get(settled.fetch_add(1, Relaxed)) {
                    survey.settle(var)?;
                }
            }
            Ok(())
        });
        let seen = seen.into_inner().expect("a panic has been passed on");
        let domains = problem.views.iter().map(|view| {
            seen.values[view.var.index()].iter().map(|&value| view.outer(value)).collect()
        });
        job.outcome(effort, seen.solutions).with(Domains::new(problem, domains))
    }
}

/// What the solutions of all threads have shown.
struct Seen {
    /// By variable.
    values: Vec<BTreeSet<i64>>,
    solutions: u64,
    /// It holds the memory of the values.
    meter: Meter,
}

/// One thread's searches.
struct Survey<'s, 'a> {
    race: &'s mut Race<'a>,
    seen: &'s Mutex<Seen>,
}

impl Survey<'_, '_> {
    /// Goes up through the gaps between seen values. One failed search rules out a whole gap.
    fn settle(&mut self, var: Var) -> Result<(), Stopped> {
        let domain = &self.race.job.question.problem.domains[var.index()];
        let mut from = Domain::MIN;
        while let Some(low) = domain.first_from(from) {
            let next = self.seen()?.values[var.index()].range(low..).next().copied();
            let end = next.unwrap_or(Domain::MAX + 1);
            let gap = [(Comparison::Above, low - 1), (Comparison::AtMost, end - 1)];
            if low == end || !self.find(&gap.map(|(how, value)| Decision::new(var, how, value)))? {
                from = end + 1;
            }
        }
        Ok(())
    }

    /// Looks for a solution under `assumptions`, and notes its values.
    fn find(&mut self, assumptions: &[Decision]) -> Result<bool, Stopped> {
        for piece in Arc::clone(&self.race.job).pieces() {
            self.race.restrict(piece.decisions().chain(assumptions.iter().copied()).collect());
            let (seen, mut result) = (self.seen, Ok(()));
            let mut note = |values: &[i64]| {
                result = seen.lock().map_err(|_| Stopped).and_then(|mut seen| seen.note(values));
            };
            if self.race.search(&mut Some(&mut note))? > 0 {
                return result.map(|()| true);
            }
        }
        Ok(false)
    }

    /// A poisoned lock means that another thread panicked, which that thread reports.
    fn seen(&self) -> Result<MutexGuard<'_, Seen>, Stopped> {
        self.seen.lock().map_err(|_| Stopped)
    }
}

impl Seen {
    fn note(&mut self, solution: &[i64]) -> Result<(), Stopped> {
        let new = self.values.iter_mut().zip(solution).map(|(seen, &value)| seen.insert(value));
        let new = new.filter(|&is_new| is_new).count();
        self.solutions += 1;
        self.meter.reserve(BYTES_PER_CANDIDATE * new)
    }
}
