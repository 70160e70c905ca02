//! Every question, beside brute force.

use std::ops::ControlFlow;

use csp_core::{Domain, Engine, Model, Solution, Status, Uniqueness};

use crate::case::{Row, enumerate, on_each_engine};
use crate::puzzles::{QUEENS, queens};
use crate::random::{Trial, check, mixed, pick, some_of};

fn row(solution: &Solution) -> Row {
    solution.values().to_vec()
}

#[test]
fn first_finds_a_solution_if_there_is_one() {
    check(300, mixed, |Trial { problem, expected, .. }| {
        for solver in on_each_engine(&problem).chain([problem.solver()]) {
            let outcome = solver.first();
            assert!(outcome.is_complete());
            assert!(outcome.value.map_or(expected.is_empty(), |it| expected.contains(&row(&it))));
        }
    });
}

#[test]
fn enumeration_gives_each_solution_once() {
    check(250, mixed, |Trial { problem, expected, .. }| {
        let solvers = || on_each_engine(&problem).chain([problem.solver()]);
        solvers().for_each(|solver| assert_eq!(enumerate(solver), expected));
        for mut solutions in solvers().map(|solver| solver.solutions()) {
            assert_eq!(solutions.status(), None);
            let mut rows: Vec<_> = solutions.by_ref().map(|it| row(&it)).collect();
            rows.sort();
            assert_eq!(rows, expected);
            assert_eq!((solutions.next(), solutions.status()), (None, Some(Status::Complete)));
            assert_eq!(solutions.statistics().solutions, expected.len() as u64);
        }
    });
}

#[test]
fn counts_are_exact_and_obey_their_cap() {
    let mut in_lanes = 0;
    check(300, mixed, |Trial { mut rng, problem, expected, .. }| {
        let total = expected.len() as u64;
        for outcome in on_each_engine(&problem).map(|solver| solver.count()) {
            assert_eq!((outcome.value, outcome.status), (total, Status::Complete));
            in_lanes += u32::from(outcome.statistics.engine == Engine::Lanes);
        }
        let cap = rng.u64(..=total + 2);
        let status = if cap <= total { Status::SolutionLimit } else { Status::Complete };
        for solver in on_each_engine(&problem).chain([problem.solver()]) {
            let outcome = solver.solution_limit(cap).count();
            assert_eq!((outcome.value, outcome.status), (total.min(cap), status));
        }
    });
    assert!(in_lanes > 150, "only {in_lanes} counts ran in the lanes");
}

#[test]
fn the_first_few_solutions_are_a_prefix_of_a_longer_run() {
    check(200, mixed, |Trial { mut rng, problem, expected, .. }| {
        let first = |limit| problem.solver().solution_limit(limit).solutions().collect::<Vec<_>>();
        let (all, few) = (first(u64::MAX), rng.usize(..=expected.len()));
        assert_eq!(first(few as u64), all[..few]);
        assert_eq!(problem.solver().first().value.as_ref(), all.first());
    });
}

#[test]
fn a_visitor_that_breaks_off_is_not_called_again() {
    let (problem, _) = queens(8);
    for threads in [1, 3] {
        for solver in on_each_engine(&problem) {
            let mut calls = 0;
            let outcome = solver.threads(threads).for_each(|_| {
                calls += 1;
                if calls < 5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            assert_eq!((calls, outcome.value, outcome.status), (5, 5, Status::Cancelled));
        }
    }
}

#[test]
fn one_problem_answers_under_many_givens() {
    let mut seen = [0; 3];
    check(200, mixed, |Trial { mut rng, case, problem, expected }| {
        for _ in 0..4 {
            // A given may lie outside its domain, or contradict another.
            let mut vars = some_of(&mut rng, &case.vars);
            vars.push(pick(&mut rng, &case.vars));
            let source = rng.choice(&expected).filter(|_| rng.u8(..4) > 0);
            let givens: Vec<_> = (vars.into_iter())
                .map(|var| (var, source.map_or_else(|| rng.i64(-4..=4), |row| row[var.index()])))
                .collect();
            let fits = |row: &&Row| givens.iter().all(|&(var, value)| row[var.index()] == value);
            let expected: Vec<_> = expected.iter().filter(fits).cloned().collect();
            let solvers = || on_each_engine(&problem).map(|it| it.given(givens.clone()).unwrap());

            solvers().for_each(|solver| assert_eq!(enumerate(solver), expected));
            for outcome in solvers().map(|solver| solver.uniqueness()) {
                assert!(outcome.is_complete());
                match outcome.value {
                    Uniqueness::None => assert!(expected.is_empty()),
                    Uniqueness::Unique(only) => assert_eq!(expected, [row(&only)]),
                    Uniqueness::Several(a, b) => {
                        assert!(a != b && [a, b].iter().all(|it| expected.contains(&row(it))));
                    }
                    Uniqueness::Unknown(_) => panic!("there was no limit"),
                }
            }
            seen[expected.len().min(2)] += 1;
        }
    });
    assert!(seen.iter().all(|&times| times > 50), "{seen:?}");
}

#[test]
fn optimisation_improves_strictly_up_to_the_optimum() {
    check(400, mixed, |Trial { mut rng, case, problem, expected }| {
        let objective = pick(&mut rng, &case.vars);
        for sign in [1, -1] {
            let mut steps = Vec::new();
            let note = |solution: &Solution| steps.push(solution.clone());
            let solver = problem.solver();
            let solver = if rng.bool() { solver.solution_guided() } else { solver };
            let outcome = match sign {
                1 => solver.minimize(objective, note).unwrap(),
                _ => solver.maximize(objective, note).unwrap(),
            };
            assert!(outcome.is_complete());
            assert_eq!(outcome.value.as_ref(), steps.last());
            assert!(steps.iter().all(|it| expected.contains(&row(it))));
            assert!(steps.is_sorted_by(|a, b| sign * a[objective] > sign * b[objective]));
            let best = expected.iter().map(|row| sign * row[objective.index()]).min();
            assert_eq!(outcome.value.map(|it| sign * it[objective]), best);
        }
    });
}

#[test]
fn candidates_are_exact_and_propagation_keeps_them() {
    check(400, mixed, |Trial { case, problem, expected, .. }| {
        let (candidates, left) = (problem.solver().candidates(), problem.solver().propagate());
        assert!(candidates.is_complete() && left.is_complete());
        assert_eq!(left.statistics.nodes, 0);
        for (&var, declared) in case.vars.iter().zip(&case.domains) {
            let occurring: Domain = expected.iter().map(|row| row[var.index()]).collect();
            assert_eq!(candidates.value[var], occurring);
            assert!(occurring.difference(&left.value[var]).is_empty());
            assert!(left.value[var].iter().all(|value| declared.contains(&value)));
        }
    });
}

#[test]
fn candidates_do_not_enumerate() {
    let mut model = Model::new();
    let vars = model.int_var_vec(30, 0..30);
    model.post(csp_core::all_different(&vars));
    let outcome = model.compile().unwrap().solver().given([(vars[0], 0)]).unwrap().candidates();
    assert!(vars[1..].iter().all(|&var| outcome.value[var] == (1..30).into()));
    assert!(outcome.statistics.solutions <= 29 * 29);
}

#[test]
fn queens_have_their_published_counts() {
    for (size, expected) in QUEENS.into_iter().enumerate() {
        let (problem, _) = queens(size);
        on_each_engine(&problem).for_each(|solver| assert_eq!(solver.count().value, expected));
    }
}

#[test]
fn a_problem_is_untouched_by_later_changes_to_its_model() {
    let mut model = Model::new();
    let x = model.int_var(1..=5);
    let before = model.compile().unwrap();
    model.post(x.at_most(2));
    assert_eq!(before.solver().count().value, 5);
    assert_eq!(model.compile().unwrap().solver().count().value, 2);
}
