use std::collections::BTreeSet;
use std::sync::Arc;

use super::deducer::Deducer;
use super::exchange::Link;
use super::learner::Learner;
use super::role::Role;
use crate::kernel::{Decision, Hook, Literal, NoHook, Var};
use crate::method::Found;
use crate::problem::{Goal, Incumbent, Query};
use crate::terms::{Comparison, Meter};
use crate::testing::{Sample, completed, samples};
use crate::{Domain, Engine, Model, Problem, all_different, maximum};

/// Checks each nogood against every solution.
struct Auditor {
    /// By `Var`: its value, or for one of the search's own the values that propagation leaves it.
    solutions: Vec<Vec<Domain>>,
    checked: u64,
}

impl Auditor {
    fn new(problem: &Problem, solutions: &[Vec<i64>]) -> Self {
        let mut deducer = Deducer::new(problem, Meter::unlimited());
        let units = std::mem::take(&mut deducer.units);
        let root = units.into_iter().try_for_each(|unit| deducer.force(unit, &mut NoHook));
        assert!(root.and_then(|()| deducer.propagate(&mut NoHook)).is_ok() || solutions.is_empty());
        let extended = |values: &Vec<i64>| {
            deducer.network.push_level();
            (0..)
                .zip(values)
                .for_each(|(var, &it)| deducer.choose(Literal::equal(Var(var), it)).unwrap());
            deducer.propagate(&mut NoHook).unwrap();
            let store = deducer.store();
            let domains = (0..store.var_count() as u32).map(|var| store.domain(Var(var))).collect();
            deducer.backtrack(0);
            domains
        };
        Self { solutions: solutions.iter().map(extended).collect(), checked: 0 }
    }
}

impl Hook for Auditor {
    fn learned(&mut self, nogood: &dyn Fn() -> Vec<Literal>) {
        let nogood = nogood();
        // One that is tied to an epoch may rest on solutions having been reported, and never holds here.
        let holds = |literal: &Literal, domains: &[Domain]| {
            let (min, max) = domains[literal.var.index()].bounds();
            literal.allows(min) && literal.allows(max) && max - min <= 1
        };
        for domains in &self.solutions {
            assert!(!nogood.iter().all(|it| holds(it, domains)), "{nogood:?} loses {domains:?}");
        }
        self.checked += 1;
    }
}

fn enumerator(problem: &Problem) -> Learner {
    Learner::new(problem, &Query::default(), Goal::All, Role::General(0), Meter::unlimited())
}

#[test]
fn every_nogood_holds_in_every_solution_whatever_was_asked() {
    let mut checked = 0;
    for mut sample in samples(200) {
        let problem = sample.compile();
        let Sample { rng, solutions, .. } = &mut sample;
        let solutions = Vec::from_iter(solutions.iter().map(|it| completed(&problem, it)));
        let mut auditor = Auditor::new(&problem, &solutions);
        let mut learner = enumerator(&problem);
        for round in 0..4 {
            let mut var = || Var(rng.u32(..=problem.own_vars().len() as u32));
            let assumption = Decision::new(var(), Comparison::Different, round);
            let goal = if round % 2 == 0 { Goal::All } else { Goal::Minimize(var().into()) };
            let incumbent = Arc::new(Incumbent::new(0));
            let query = Query { incumbent: Some(Arc::clone(&incumbent)), ..Query::default() };
            learner.ask(&problem, &query, goal, Meter::unlimited());
            learner.start([assumption], false, &mut auditor).unwrap();
            let (mut found, mut values) = (0, vec![0; problem.domains.len()]);
            while let Found::Solution = learner.next(u64::MAX, &mut auditor).unwrap() {
                learner.store().read_values(&mut values);
                assert!(solutions.contains(&values), "{values:?} in round {round}");
                goal.objective().inspect(|&cost| {
                    assert!(incumbent.offer(
                        learner.store().min(cost),
                        &values,
                        crate::Engine::Learning
                    ))
                });
                found += 1;
            }
            let allowed = solutions.iter().filter(|it| it[assumption.view.var.index()] != round);
            assert!(goal != Goal::All || found == allowed.count(), "{found} in round {round}");
        }
        checked += auditor.checked;
    }
    assert!(checked > 500, "only {checked} nogoods were learned");
}

#[test]
fn a_core_that_a_limit_cuts_short_keeps_every_assumption_to_blame() {
    let mut model = Model::new();
    let [spare, a, b, c, d] = model.int_vars(0..=9);
    model.post(all_different([a, b, c, d]));
    model.post((a + b).at_most(c));
    model.post(c.less_than(d));
    let problem = model.compile().unwrap();
    let decision = |var: crate::IntVar, comparison, value| {
        Decision::new(problem.views[var.index()], comparison, value)
    };
    let core = |is_stopped| {
        let mut learner = enumerator(&problem);
        let assumptions = [
            decision(spare, Comparison::Above, 1),
            decision(a, Comparison::Above, 3),
            decision(b, Comparison::Above, 4),
        ];
        learner.start(assumptions, false, &mut NoHook).unwrap();
        assert!(matches!(learner.next(u64::MAX, &mut NoHook), Ok(Found::Nothing)));
        if is_stopped {
            *learner.meter() = Meter::with_budget(0);
            assert!(learner.meter().spend(1 << 20).is_err());
        }
        learner.core()
    };
    assert_eq!([core(false), core(true)], [vec![1, 2], vec![0, 1, 2]]);
}

#[test]
fn learners_that_share_nogoods_find_every_solution_between_them() {
    let mut shared = 0;
    for mut sample in samples(150) {
        let problem = sample.compile();
        let (exchange, mut seen) = (Arc::default(), BTreeSet::new());
        let mut learners = [0, 1, 2].map(|variant| {
            let meter = Meter::unlimited();
            let mut learner =
                Learner::new(&problem, &Query::default(), Goal::All, Role::General(variant), meter);
            learner.link = Some(Link::new(&exchange, usize::MAX));
            learner.start([], true, &mut NoHook).unwrap();
            learner
        });
        let mut values = vec![0; problem.domains.len()];
        loop {
            let learner = &mut learners[sample.rng.usize(..3)];
            match learner.next(learner.store().meter.spent() + 500, &mut NoHook).unwrap() {
                Found::Solution => {
                    _ = seen.insert(learner.store().read_values(&mut values).to_vec())
                }
                Found::Nothing => break,
                _ => {}
            }
        }
        assert_eq!(seen, sample.solutions.iter().map(|it| completed(&problem, it)).collect());
        shared += Link::new(&exchange, 3).receive().len();
    }
    assert!(shared > 500, "only {shared} nogoods were shared");
}

#[test]
#[should_panic = "loses"]
fn the_audit_catches_a_wrong_nogood_about_an_order_of_tasks() {
    let mut model = Model::new();
    let starts = model.int_var_vec(3, 0..4);
    model.post(crate::disjunctive(starts.iter().map(|&start| crate::Task::new(start, 1))));
    let problem = model.compile().unwrap();
    let mut auditor = Auditor::new(&problem, &[completed(&problem, &[0, 1, 2])]);
    let order = auditor.solutions[0].len() - 1;
    assert!(order > problem.domains.len());
    let value = auditor.solutions[0][order].value().unwrap();
    auditor.learned(&|| vec![Literal::equal(Var(order as u32), value)]);
}

#[test]
fn nogoods_about_subtotals_lose_no_solution() {
    let (mut rng, mut checked, mut subtotals) = (fastrand::Rng::with_seed(1), 0, 0);
    for _ in 0..60 {
        let mut model = Model::new();
        let bits = model.bool_var_vec(11);
        let mut rules = Vec::new();
        for _ in 0..4 {
            let signs = [(); 11].map(|()| rng.choice([-1, 0, 1, 1]).unwrap());
            let (total, is_exact) = (rng.i64(0..4), rng.bool());
            let sum = crate::sum(bits.iter().zip(signs).map(|(&bit, sign)| sign * bit));
            model.post(if is_exact { sum.equals(total) } else { sum.at_most(total) });
            rules.push((signs, total, is_exact));
        }
        let obeys = |values: &Vec<i64>| {
            rules.iter().all(|&(signs, total, is_exact)| {
                let sum: i64 = signs.iter().zip(values).map(|(sign, value)| sign * value).sum();
                sum == total || (sum < total && !is_exact)
            })
        };
        let mut problem = model.compile().unwrap();
        problem.thresholds.subtotal_terms = 2;
        let all = (0..1 << 11).map(|row| Vec::from_iter((0..11).map(|bit| row >> bit & 1)));
        let solutions = Vec::from_iter(all.filter(obeys).map(|it| completed(&problem, &it)));
        let mut auditor = Auditor::new(&problem, &solutions);
        let mut learner = enumerator(&problem);
        let mut found = 0;
        if learner.start([], false, &mut auditor).is_ok() {
            while let Found::Solution = learner.next(u64::MAX, &mut auditor).unwrap() {
                found += 1;
            }
        }
        assert_eq!(found, solutions.len(), "{model}");
        checked += auditor.checked;
        subtotals += learner.store().meanings.len();
    }
    assert!(checked > 300 && subtotals > 300, "{checked} nogoods, {subtotals} subtotals");
}

/// The most bytes that an enumeration holds within its first so many solutions.
fn bytes_held(problem: &Problem, solutions: u64) -> usize {
    let mut learner = enumerator(problem);
    learner.start([], true, &mut NoHook).unwrap();
    let next = |_| {
        assert!(matches!(learner.next(u64::MAX, &mut NoHook), Ok(Found::Solution)));
        learner.deducer.bytes() + learner.store().bytes()
    };
    (0..solutions).map(next).max().unwrap()
}

/// A nogood for each solution would take some 60 bytes.
fn memory_stays_flat_over(solutions: u64, most: usize) {
    let (mut permutations, mut wide) = (Model::new(), Model::new());
    let seats = permutations.int_var_vec(11, 0..11);
    permutations.post(all_different(seats));
    wide.int_var(0..1 << 40);
    for problem in [permutations, wide].map(|model| model.compile().unwrap()) {
        let bytes = bytes_held(&problem, solutions);
        assert!(bytes < most, "{bytes} bytes");
    }
}

#[test]
fn memory_stays_flat_over_many_solutions() {
    memory_stays_flat_over(20_000, 300_000);
}

#[test]
#[ignore = "it takes minutes in a debug build"]
fn memory_stays_flat_over_ten_million_solutions() {
    memory_stays_flat_over(10_000_000, 8_000_000);
}

#[test]
fn a_loop_of_inequalities_on_wide_domains_ends_at_once() {
    type Build = fn(&mut Model, [crate::IntVar; 3]);
    let loops: [Build; 4] = [
        |model, [x, y, z]| {
            [(x, y), (y, z), (z, x)].into_iter().for_each(|(a, b)| _ = model.post(a.less_than(b)))
        },
        |model, [x, y, z]| {
            let slack = model.int_var(0..=5);
            model.post((x + slack).equals(y));
            model.post((2 * y).less_than(3 * z));
            model.post((3 * z).at_most(2 * x));
        },
        |model, [x, y, z]| {
            let [a, b] = model.bool_vars();
            model.post(a.implies(x.less_than(y)));
            model.post((!a).implies(z.less_than(y)));
            model.post(b.iff(y.at_most(x)));
            model.post(b);
            model.post(y.at_most(z));
        },
        |model, [x, y, z]| {
            model.post(maximum([x, y], z));
            model.post(z.less_than(x));
        },
    ];
    for (number, build) in loops.into_iter().enumerate() {
        let mut model = Model::new();
        let vars = model.int_vars(Domain::MIN / 8..=Domain::MAX / 8);
        build(&mut model, vars);
        let problem = model.compile().unwrap();
        for solver in [problem.solver(), problem.solver().engine(Engine::Learning).unwrap()] {
            let outcome = solver.time_limit(std::time::Duration::from_secs(20)).first();
            assert!(outcome.is_complete() && outcome.value.is_none(), "loop {number}");
        }
    }
}

#[test]
fn orders_of_tasks_that_need_no_order_repeat_no_solution() {
    let mut model = Model::new();
    let (starts, is_shared) = (model.int_var_vec(3, 0..4), model.bool_var());
    let tasks = starts.iter().map(|&start| crate::Task::new(start, 1));
    model.post(is_shared.implies(crate::disjunctive(tasks)));
    let problem = model.compile().unwrap();
    let count = problem.solver().engine(Engine::Learning).unwrap().count().value;
    assert_eq!(count, 4 * 4 * 4 + 4 * 3 * 2);
}
