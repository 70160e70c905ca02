//! The values that variables can take.

use std::collections::BTreeSet;
use std::sync::Arc;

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
        (self.settings.starts_again, self.settings.surveys) = (true, true);
        self.settings.query.threads = 1;
        let seen = vec![BTreeSet::new(); 1 + problem.own_vars().len()];
        let race = self.begin(Goal::One);
        let meter = race.job.question.meter();
        let mut survey = Survey { race, seen, meter, solutions: 0 };
        // The job's limits keep the reason for stopping.
        let _ = survey.settle_all(&wanted);
        let domains = problem.views.iter().map(|view| {
            survey.seen[view.var.index()].iter().map(|&value| view.outer(value)).collect()
        });
        let outcome = survey.race.job.outcome(survey.race.statistics(), survey.solutions);
        outcome.with(Domains::new(problem, domains))
    }
}

struct Survey<'a> {
    race: Race<'a>,
    /// By variable: its values in the solutions so far.
    seen: Vec<BTreeSet<i64>>,
    /// It holds the memory of `seen`.
    meter: Meter,
    solutions: u64,
}

impl Survey<'_> {
    fn settle_all(&mut self, vars: &[Var]) -> Result<(), Stopped> {
        if self.find(&[])? {
            vars.iter().try_for_each(|&var| self.settle(var))?;
        }
        Ok(())
    }

    /// Goes up through the gaps between seen values. One failed search rules out a whole gap.
    fn settle(&mut self, var: Var) -> Result<(), Stopped> {
        let job = Arc::clone(&self.race.job);
        let mut from = Domain::MIN;
        while let Some(low) = job.question.problem.domains[var.index()].first_from(from) {
            let end = self.seen[var.index()].range(low..).next().map_or(Domain::MAX + 1, |&it| it);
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
            let assumptions: Vec<_> =
                piece.decisions().chain(assumptions.iter().copied()).collect();
            self.race.restrict(assumptions);
            let mut new = 0;
            let mut note = |values: &[i64]| {
                for (seen, &value) in self.seen.iter_mut().zip(values) {
                    new += usize::from(seen.insert(value));
                }
            };
            if self.race.search(&mut Some(&mut note))? > 0 {
                self.solutions += 1;
                return self.meter.reserve(BYTES_PER_CANDIDATE * new).map(|()| true);
            }
        }
        Ok(false)
    }
}
