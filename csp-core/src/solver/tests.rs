//! Every question, on every engine and in a race, beside brute force. Turns, runs and the room for
//! nogoods are tiny here, so that small models take the paths of large ones.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use crate::problem::Goal;
use crate::testing::{Sample, samples, seeds};
use crate::{
    CancelHandle, Condition, Constraint, Domain, Engine, IncrementalSolver, IntVar, Model, Problem,
    Restarts, Shard, Solver, Status, Uniqueness, ValueChoice, VariableChoice,
};

type Row = Vec<i64>;

fn meets(condition: &Condition, row: &[i64]) -> bool {
    Constraint::from(condition.clone()).is_satisfied(|var| row[var.index()])
}

/// Asks a random question in a random way. `solutions` are those without any assumption.
fn ask(mut solver: Solver, sample: &mut Sample, solutions: &[Row]) {
    let conditions: Vec<_> = (0..sample.rng.u32(..4)).map(|_| sample.condition()).collect();
    let expected: Vec<_> =
        solutions.iter().filter(|row| conditions.iter().all(|it| meets(it, row))).collect();
    let (rng, vars) = (&mut sample.rng, Vec::from_iter(sample.model.vars()));
    let some_vars =
        |rng: &mut fastrand::Rng| Vec::from_iter(vars.iter().copied().filter(|_| rng.bool()));
    solver = solver.assume(conditions.clone()).unwrap();
    if rng.bool() {
        solver =
            solver.branch(some_vars(rng), VariableChoice::DomWDeg, ValueChoice::Median).unwrap();
        solver = if rng.bool() { solver.any_order() } else { solver.restarts(Restarts::Luby(1)) };
    }
    let chosen: Vec<IntVar> = if rng.bool() { some_vars(rng) } else { vars.clone() };
    solver = solver.project(&chosen).unwrap().threads(if rng.u32(..4) == 0 {
        rng.usize(2..=3)
    } else {
        1
    });
    let engines = [
        None,
        None,
        Some(Engine::Learning),
        Some(Engine::Learning),
        Some(Engine::Event),
        Some(Engine::Lanes),
        Some(Engine::Merging),
        Some(Engine::Relaxation),
        Some(Engine::Cores),
        Some(Engine::Neighbourhoods),
    ];
    solver.settings.engine = engines[rng.usize(..engines.len())];
    let cut = |row: &[i64]| Row::from_iter(chosen.iter().map(|var| row[var.index()]));
    let distinct = Vec::from_iter(BTreeSet::from_iter(expected.iter().map(|row| cut(row))));
    let is_solution = |values: &[i64]| expected.iter().any(|row| values.starts_with(row));

    match rng.u32(..11) {
        0 => {
            let outcome = solver.count();
            assert_eq!(
                outcome.value,
                distinct.len() as u64,
                "{outcome:?} of {chosen:?} if {conditions:?}"
            );
        }
        1 => {
            let (found, limit) = (Mutex::new(BTreeSet::new()), rng.u64(2..40));
            let outcome = solver.solution_limit(limit).any_order().for_each_batch(|batch| {
                for values in batch.iter().map(|it| it.values()) {
                    assert!(is_solution(values) && found.lock().unwrap().insert(cut(values)));
                }
                ControlFlow::Continue(())
            });
            let shown = found.into_inner().unwrap().len() as u64;
            assert_eq!([outcome.value, shown], [limit.min(distinct.len() as u64); 2]);
        }
        2 => {
            let mut found = Vec::new();
            solver.for_each(|solution| {
                assert!(is_solution(solution.values()));
                found.push(cut(solution.values()));
                ControlFlow::Continue(())
            });
            found.sort();
            assert_eq!(found, distinct);
        }
        3 => {
            let first = solver.first().value;
            assert!(first.map_or(expected.is_empty(), |it| is_solution(it.values())));
        }
        4 => match solver.uniqueness().value {
            Uniqueness::None => assert_eq!(distinct.len(), 0),
            Uniqueness::Unique(only) => assert_eq!(distinct, [cut(only.values())]),
            Uniqueness::Several(a, b) => {
                assert!(distinct.len() > 1 && cut(a.values()) != cut(b.values()))
            }
            Uniqueness::Unknown(_) => panic!("no limit was set"),
        },
        5 => {
            let domains = solver.candidates().value;
            for var in chosen {
                assert_eq!(
                    domains[var],
                    Domain::from_iter(expected.iter().map(|row| row[var.index()]))
                );
            }
        }
        6 | 7 => {
            let var = vars[rng.u32(..vars.len() as u32) as usize];
            let best = expected.iter().map(|row| row[var.index()]).max();
            let limit = if rng.bool() { u64::MAX } else { rng.u64(..8) };
            let outcome = solver
                .node_limit(limit)
                .maximize(var, |it| assert!(is_solution(it.values())))
                .unwrap();
            assert!(outcome.statistics.bound >= best && (outcome.is_complete() || limit < 8));
            if outcome.is_complete() {
                assert_eq!([outcome.value.map(|it| it[var]), outcome.statistics.bound], [best; 2]);
            }
        }
        8 => match solver.core().value {
            None => assert!(!expected.is_empty()),
            Some(core) => {
                let is_spared =
                    |row: &&Row| core.assumptions.iter().all(|&it| meets(&conditions[it], row));
                assert_eq!(solutions.iter().find(is_spared), None, "{core:?} of {conditions:?}");
            }
        },
        9 => assert!(
            solver.node_limit(rng.u64(..12)).solutions().take(2).all(|it| is_solution(it.values()))
        ),
        _ => {
            let handle = CancelHandle::new();
            handle.cancel();
            let outcome = solver.cancel_on(&handle).count();
            assert!(!outcome.is_complete() || outcome.value == distinct.len() as u64);
        }
    }
}

#[test]
fn all_methods_give_the_same_answers() {
    for mut sample in samples(100) {
        let (problem, solutions) = (sample.compile(), sample.solutions.clone());
        (0..6).for_each(|_| ask(problem.solver(), &mut sample, &solutions));
    }
}

/// Such Booleans may be read as `b ↔ c`, but only where that loses none of the others' values.
#[test]
fn hidden_booleans_that_guard_conditions_either_way_lose_no_solution() {
    for seed in seeds(150) {
        let (mut rng, mut model) = (fastrand::Rng::with_seed(seed), Model::new());
        let (shown, guards): ([_; 6], [_; 2]) = (model.int_vars(0..=2), model.bool_vars());
        for _ in 0..rng.u32(2..=4) {
            let literal = |rng: &mut fastrand::Rng| {
                let guard = guards[rng.usize(..2)];
                if rng.bool() { guard } else { !guard }
            };
            let total = crate::sum(shown.map(|var| rng.i64(1..=2) * var));
            let total = if rng.u8(..4) == 0 { total + literal(&mut rng) } else { total };
            let limit = rng.i64(4..=14);
            let condition = [
                total.clone().at_most(limit),
                total.clone().at_least(limit),
                total.differs_from(limit),
            ];
            model.post(literal(&mut rng).implies(condition[rng.usize(..3)].clone()));
        }
        let holds = |code: &i64| {
            let value = |var: IntVar| match var.index() as u32 {
                digit @ ..6 => code / 4 / 3_i64.pow(digit) % 3,
                bit => code >> (bit - 6) & 1,
            };
            model.constraints().iter().all(|it| it.is_satisfied(value))
        };
        let expected = BTreeSet::from_iter((0..4 * 729).filter(holds).map(|code| code / 4));
        let problem = model.compile().unwrap();
        for engine in [Engine::Lanes, Engine::Merging] {
            let count = problem.solver().project(shown).unwrap().engine(engine).unwrap().count();
            assert_eq!(count.value, expected.len() as u64, "{engine} on\n{model}");
        }
    }
}

#[test]
fn an_incremental_solver_is_as_good_as_new_after_any_question() {
    for mut sample in samples(60) {
        let mut incremental = IncrementalSolver::new(sample.compile());
        let solutions = sample.solutions.clone();
        (0..16).for_each(|_| ask(incremental.solver(), &mut sample, &solutions));
    }
}

#[test]
fn switched_groups_count_as_posted_or_not() {
    for mut sample in samples(25) {
        let model = sample.model.clone();
        let names: Vec<_> =
            model.constraint_ids().take(5).map(|id| model.constraint_name(id)).collect();
        let mut incremental = IncrementalSolver::with_switches(&model, &names).unwrap();
        for _ in 0..5 {
            let is_on: Vec<_> = names.iter().map(|_| sample.rng.u32(..3) > 0).collect();
            names
                .iter()
                .zip(&is_on)
                .for_each(|(name, &is_on)| incremental.switch(name, is_on).unwrap());
            let without = |off: &dyn Fn(usize) -> bool| {
                let kept = model
                    .constraint_ids()
                    .filter(|id| id.index() >= names.len() || !off(id.index()));
                let mut part = Model::new();
                model.domains().iter().for_each(|domain| _ = part.int_var(domain));
                let kept = Vec::from_iter(kept.map(|id| &model.constraints()[id.index()]));
                let copies =
                    Constraint::substituted(&kept, |var| part.lineage().var(var.index).into());
                copies.into_iter().for_each(|constraint| _ = part.post(constraint));
                part.compile().unwrap()
            };
            let fresh = without(&|place| !is_on[place]);
            let solutions = fresh.solver().engine(Engine::Event).unwrap().solutions();
            let solutions: Vec<_> = solutions.map(|it| it.values().to_vec()).collect();
            ask(incremental.solver(), &mut sample, &solutions);
            if let Some(core) = incremental.solver().core().value {
                let rest = without(&|place| !is_on[place] || !core.groups.contains(&names[place]));
                assert_eq!(rest.solutions().next(), None, "{core:?}");
            }
        }
    }
}

#[test]
fn learning_ends_at_the_solution_that_a_fixed_order_leads_to() {
    for mut sample in samples(150) {
        let (problem, vars) = (sample.compile(), Vec::from_iter(sample.model.vars()));
        let cost = vars[sample.rng.u32(..vars.len() as u32) as usize];
        let solver = || {
            let solver = problem.solver().engine(Engine::Learning).unwrap();
            solver.branch(&vars, VariableChoice::InputOrder, ValueChoice::Max).unwrap()
        };
        let values = |it: crate::Solution| it.values().to_vec();
        assert_eq!(solver().first().value.map(values).as_ref(), sample.solutions.last());
        let with_help = solver().threads(2).first();
        assert_eq!(with_help.value.map(values).as_ref(), sample.solutions.last());
        let first_best = sample.solutions.iter().rev().min_by_key(|row| row[cost.index()]);
        let best = solver().minimize(cost, |_| ()).unwrap();
        assert_eq!(best.value.map(values).as_ref(), first_best);
    }
}

/// No propagation of it ends soon, and only learning sees that it has no solution.
fn creeping() -> Problem {
    let mut model = Model::new();
    let [x, y, z] = model.int_vars(0..=1 << 50);
    [(x, y), (y, z), (z, x)].into_iter().for_each(|(a, b)| _ = model.post(a.less_than(b)));
    let mut problem = model.compile().unwrap();
    problem.thresholds.long_propagation = 1 << 12;
    problem
}

#[test]
fn a_loop_of_inequalities_does_not_hold_up_the_splitting() {
    let problem = creeping();
    let solver = || problem.solver().time_limit(Duration::from_secs(60));
    let outcomes = [
        solver().threads(2).count(),
        solver().threads(3).for_each(|_| ControlFlow::Continue(())),
        solver().shard(Shard::new(1, 2).unwrap()).count(),
    ];
    assert_eq!(outcomes.map(|it| (it.status, it.value)), [(Status::Complete, 0); 3]);
}

#[test]
fn a_thread_whose_last_method_gives_up_lets_the_others_finish() {
    let problem = creeping();
    let mut solver = problem.solver().threads(2);
    solver.settings.purpose.tally = Some(Default::default());
    let mut race = solver.begin(Goal::All);
    // Another thread has the only piece, which leaves this one nothing but merging.
    assert_eq!(race.job.take_piece().map(|_| race.job.pieces().len()), Some(1));
    assert_eq!(race.search(&mut None).ok(), Some(0));
    assert!(!race.job.question.limits.has_stopped());
}
