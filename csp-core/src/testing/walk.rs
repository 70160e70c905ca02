//! Random pruning and backtracking, with every claim checked at every fixpoint on the way.

use fastrand::Rng;

use super::instance::{Instance, satisfying, volume};
use super::reasons::{Judge, Tally};
use super::{Harness, Strength};
use crate::kernel::{Cause, Comparison, Conflict, Decision, Network, NoHook, Store, Var};
use crate::terms::Meter;
use crate::{Domain, Expr};

const STEPS: usize = 16;
/// Bounds can creep through a huge domain for ever. Such an instance is given up after this work.
const BUDGET: u64 = 1 << 16;
/// Bounds consistency is judged only when filling the holes leaves at most so many assignments.
const MAX_BOX: u64 = 400;

pub(super) struct Walk<'a> {
    instance: &'a Instance,
    harness: &'a Harness,
    network: Network,
    rng: Rng,
    /// Half of the walks keep a log, and have their reasons judged.
    judge: Option<Judge>,
    tally: &'a mut Tally,
}

impl<'a> Walk<'a> {
    /// Tells whether the walk was made, rather than given up.
    pub fn run(
        instance: &'a Instance,
        seed: u64,
        harness: &'a Harness,
        tally: &'a mut Tally,
    ) -> bool {
        let mut network = instance.problem.network(Meter::with_budget(BUDGET));
        let root = network.propagate(&mut NoHook);
        if network.store.meter.stopped().is_some() {
            return false;
        }
        network.store.meter = Meter::unlimited();
        let judge = (seed % 2 == 1).then(|| Judge::new(instance));
        if judge.is_some() {
            network.store.start_log();
        }
        let mut walk =
            Self { instance, harness, network, rng: Rng::with_seed(!seed), judge, tally };
        let all: Vec<_> = instance.solutions.iter().map(Vec::as_slice).collect();
        let result = root.and_then(|()| walk.decide(&instance.givens));
        if walk.check(result, &all) {
            walk.wander(all);
        }
        true
    }

    fn wander(&mut self, all: Vec<&[i64]>) {
        // By open level: the solutions that its decisions allow.
        let mut path = vec![all];
        for _ in 0..STEPS {
            let decisions: Vec<_> = (0..self.rng.u32(1..=2)).flat_map(|_| self.draw()).collect();
            let is_allowed = |solution: &&[i64]| {
                let mut values = self.instance.problem.views.iter().zip(*solution);
                values.all(|(view, &value)| {
                    let mut own = decisions.iter().filter(|it| it.view.var == view.var);
                    own.all(|decision| decision.allows(view.inner(value)))
                })
            };
            path.push(path[path.len() - 1].iter().copied().filter(is_allowed).collect());
            self.network.push_level();
            let result = self.decide(&decisions);
            let goes_on = self.check(result, &path[path.len() - 1]) && self.draw().is_some();
            let depth = path.len() as u32;
            for _ in self.rng.u32(1..depth)..if goes_on { 0 } else { depth } {
                self.network.pop_level();
                path.pop();
            }
        }
    }

    /// A decision on an open variable, if there is one.
    fn draw(&mut self) -> Option<Decision> {
        let store = &self.network.store;
        let open: Vec<_> =
            self.instance.problem.own_vars().filter(|&var| !store.is_fixed(var)).collect();
        let var = *open.get(self.rng.u32(..open.len().max(1) as u32) as usize)?;
        let value = store.nth(var.into(), self.rng.u64(..store.size(var)));
        let (comparison, value) = match self.rng.u32(..5) {
            0 => (Comparison::Equal, value),
            1 => (Comparison::AtMost, value),
            2 => (Comparison::Above, value - 1),
            _ => (Comparison::Different, value),
        };
        Some(Decision::new(var, comparison, value))
    }

    fn decide(&mut self, decisions: &[Decision]) -> Result<(), Conflict> {
        let store = &mut self.network.store;
        let start = store.log.len();
        store.log.cause = store.log.cause.and(Some(Cause::Choice));
        decisions.iter().try_for_each(|decision| decision.apply(store))?;
        let result = self.network.propagate(&mut NoHook);
        if let Some(judge) = &self.judge {
            judge.check(&mut self.network, start, self.tally);
        }
        result
    }

    /// Judges a propagation, given the `solutions` that it had to keep. Tells whether it succeeded.
    fn check(&self, result: Result<(), Conflict>, solutions: &[&[i64]]) -> bool {
        if result.is_err() {
            assert!(solutions.is_empty(), "failed in spite of {:?}", solutions[0]);
            return false;
        }
        let (store, problem) = (&self.network.store, &self.instance.problem);
        let domains: Vec<Vec<_>> =
            problem.views.iter().map(|&view| store.values(view).collect()).collect();
        for solution in solutions {
            let is_kept = domains.iter().zip(*solution).all(|(kept, value)| kept.contains(value));
            assert!(is_kept, "lost {solution:?} in {domains:?}");
        }
        let assignments = volume(problem.own_vars().map(|var| store.size(var)));
        if assignments == 1 || self.network.live_constraints().next().is_none() {
            assert_eq!(solutions.len() as u64, assignments, "not entailed in {domains:?}");
        }
        if !self.harness.is_adaptive {
            self.check_fixpoint();
        }
        self.check_strength(&domains, solutions);
        let are_views = self.instance.constraint.operands.iter().all(|it| it.terms.len() <= 1);
        if are_views && self.instance.strength != Strength::Checking {
            self.check_invariant(&domains);
        }
        true
    }

    /// Fresh propagators must find nothing to do. This exposes a false `Fixpoint` or `Entailed`,
    /// a missing watch, and incremental state that has gone stale.
    fn check_fixpoint(&self) {
        let domains_of = |store: &Store| -> Vec<Domain> {
            (0..store.var_count() as u32).map(|var| store.domain(Var(var))).collect()
        };
        let domains = domains_of(&self.network.store);
        let mut fresh = self.instance.problem.network(Meter::unlimited());
        for (var, domain) in (0..).zip(&domains) {
            fresh.store.intersect(Var(var).into(), domain).unwrap();
        }
        let again = fresh.propagate(&mut NoHook).map(|()| domains_of(&fresh.store));
        assert_eq!(again, Ok(domains), "not a fixpoint: a run from scratch, and then ours");
    }

    fn check_invariant(&self, domains: &[Vec<i64>]) {
        let values_of = |operand: &Expr| {
            let inner = operand.own_vars().next().map_or(&[0][..], |var| &domains[var.index()]);
            let values = inner.iter().map(|&value| operand.evaluate(|_| value).unwrap() as i64);
            values.collect::<Domain>().iter().collect()
        };
        let operands: Vec<_> = self.instance.constraint.operands.iter().map(values_of).collect();
        assert!((self.harness.invariant)(&operands), "the invariant fails for {operands:?}");
    }

    fn check_strength(&self, domains: &[Vec<i64>], solutions: &[&[i64]]) {
        let assert_supported = |var: usize, value: i64, solutions: &[&[i64]]| {
            let is_supported = solutions.iter().any(|solution| solution[var] == value);
            assert!(is_supported, "x{var} = {value} has no support in {domains:?}");
        };
        let ends = || domains.iter().map(|values| (values[0], values[values.len() - 1]));
        match self.instance.strength {
            Strength::Checking => {}
            Strength::Forward if domains.iter().filter(|it| it.len() > 1).count() > 1 => {}
            Strength::Forward | Strength::Domain => {
                for (var, values) in domains.iter().enumerate() {
                    values.iter().for_each(|&value| assert_supported(var, value, solutions));
                }
            }
            Strength::Bounds if volume(ends().map(|(a, b)| a.abs_diff(b) + 1)) > MAX_BOX => {}
            Strength::Bounds => {
                let is_real = |var: usize, value| solutions.iter().any(|it| it[var] == value);
                let bounds = ends().enumerate().flat_map(|(var, (a, b))| [(var, a), (var, b)]);
                for (var, value) in bounds.filter(|&(var, value)| !is_real(var, value)) {
                    let mut filled: Vec<Vec<_>> = ends().map(|(a, b)| (a..=b).collect()).collect();
                    filled[var] = vec![value];
                    let relaxed = satisfying(&self.instance.constraint, &filled);
                    assert_supported(var, value, relaxed.first().map(Vec::as_slice).as_slice());
                }
            }
        }
    }
}
