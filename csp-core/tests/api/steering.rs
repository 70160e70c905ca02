//! Choices of variable and value, phases, hints and restarts change the order and nothing else.

use csp_core::{Model, Restarts, Solver, ValueChoice, VariableChoice};

use crate::case::{Row, enumerate};
use crate::puzzles::queens;
use crate::random::{Trial, VALUE_CHOICES, VARIABLE_CHOICES, check, mixed, pick, some_of};

const RESTARTS: [Restarts; 8] = [
    Restarts::Constant(0),
    Restarts::Constant(2),
    Restarts::Linear(0),
    Restarts::Luby(1),
    Restarts::Luby(u64::MAX),
    Restarts::Geometric { first: 1, factor: 1.5 },
    Restarts::Geometric { first: 0, factor: 0.5 },
    Restarts::Geometric { first: 1, factor: f64::NAN },
];

fn in_order(solver: Solver) -> Vec<Row> {
    solver.solutions().map(|solution| solution.values().to_vec()).collect()
}

#[test]
fn every_strategy_finds_the_same_solutions() {
    check(60, mixed, |Trial { mut rng, problem, expected, .. }| {
        let turn = rng.usize(..VALUE_CHOICES.len());
        let values = VALUE_CHOICES.into_iter().cycle().skip(turn);
        for (variable, value) in VARIABLE_CHOICES.into_iter().zip(values) {
            let solver = problem.solver().strategy(variable, value).seed(rng.u64(..));
            assert_eq!(enumerate(solver), expected, "{variable:?} {value:?}");
        }
    });
}

#[test]
fn phases_hints_and_restarts_lose_and_repeat_nothing() {
    check(250, mixed, |Trial { mut rng, case, problem, expected }| {
        let objective = pick(&mut rng, &case.vars);
        let mut steered = || {
            let mut solver = problem.solver().restarts(pick(&mut rng, &RESTARTS));
            for _ in 0..2 {
                let how = (pick(&mut rng, &VARIABLE_CHOICES), pick(&mut rng, &VALUE_CHOICES));
                solver = solver.branch(some_of(&mut rng, &case.vars), how.0, how.1).unwrap();
            }
            let hinted = some_of(&mut rng, &case.vars).into_iter();
            solver.hint(hinted.map(|var| (var, rng.i64(-5..=5)))).unwrap()
        };
        assert_eq!(enumerate(steered()), expected);
        assert_eq!(enumerate(steered().any_order()), expected);
        assert_eq!(steered().first().value.is_some(), !expected.is_empty());
        let best = steered().minimize(objective, |_| ()).unwrap().value;
        let least = expected.iter().map(|row| row[objective.index()]).min();
        assert_eq!(best.map(|it| it[objective]), least);
    });
}

#[test]
fn input_order_is_dictionary_order() {
    use ValueChoice::{ExcludeMax, ExcludeMin, Max, Min, ReverseSplit, Split};
    check(200, mixed, |Trial { case, problem, mut expected, .. }| {
        for (value, ascends) in [(Min, true), (Split, true), (Max, false), (ReverseSplit, false)] {
            let solver =
                problem.solver().branch(case.vars.clone(), VariableChoice::InputOrder, value);
            expected.sort_by(|a, b| if ascends { a.cmp(b) } else { b.cmp(a) });
            assert_eq!(in_order(solver.unwrap()), expected, "{value:?}");
        }
        for (value, wanted) in [(ExcludeMin, expected.first()), (ExcludeMax, expected.last())] {
            let solver =
                problem.solver().branch(case.vars.clone(), VariableChoice::InputOrder, value);
            assert_eq!(in_order(solver.unwrap()).first(), wanted, "{value:?}");
        }
    });
}

#[test]
fn median_and_middle_start_where_they_say() {
    let mut model = Model::new();
    let x = model.int_var([0, 1, 2, 40, 100]);
    let problem = model.compile().unwrap();
    for (value, expected) in [(ValueChoice::Median, 2), (ValueChoice::Middle, 40)] {
        let first = problem.solver().strategy(VariableChoice::InputOrder, value).first();
        assert_eq!(first.value.unwrap()[x], expected);
    }
}

#[test]
fn each_variable_choice_picks_its_variable_in_short_and_long_phases() {
    use VariableChoice::*;
    let standouts: [(_, &[i64]); 6] = [
        (SmallestDomain, &[1, 2]),
        (MostConstrained, &[1, 2]),
        (LargestDomain, &[1, 2, 3, 4]),
        (SmallestMin, &[0, 1, 2]),
        (LargestMax, &[3, 4, 5]),
        (MaxRegret, &[1, 3, 4]),
    ];
    for others in [2, 600] {
        for (choice, values) in standouts {
            let mut model = Model::new();
            let crowd = model.int_var_vec(others, 1..=3);
            let standout = model.int_var(values);
            // Whichever variable comes first takes its least value, and denies the others theirs.
            for &other in &crowd {
                let least = values[0];
                model.post(csp_core::predicate([standout, other], move |it| it != [least, 1]));
            }
            let problem = model.compile().unwrap();
            let first = |choice| problem.solver().strategy(choice, ValueChoice::Min).first().value;
            assert_eq!(first(choice).unwrap()[standout], values[0], "{choice:?}");
            assert_eq!(first(InputOrder).unwrap()[standout], values[1]);
        }
    }
}

#[test]
fn a_long_phase_backtracks_correctly_under_every_choice() {
    // At most one of them is not 0.
    let mut model = Model::new();
    let vars = model.int_var_vec(270, 0..=1);
    model.post(csp_core::sum(&vars).at_most(1));
    let problem = model.compile().unwrap();
    for choice in VARIABLE_CHOICES {
        let mut rows = enumerate(problem.solver().strategy(choice, ValueChoice::Max));
        assert_eq!(rows.len(), 271, "{choice:?}");
        rows.dedup();
        assert_eq!(rows.len(), 271, "{choice:?}");
    }
}

#[test]
fn a_hinted_solution_comes_first_without_a_failure() {
    check(200, mixed, |Trial { mut rng, case, problem, expected }| {
        let Some(row) = rng.choice(&expected) else { return };
        let hints = case.vars.iter().copied().zip(row.iter().copied());
        let outcome = problem.solver().hint(hints).unwrap().first();
        assert_eq!(outcome.value.unwrap().values(), row);
        assert_eq!(outcome.statistics.failures, 0);
    });
}

#[test]
fn a_seed_fixes_the_random_order() {
    let (problem, _) = queens(7);
    let random = || problem.solver().strategy(VariableChoice::Random, ValueChoice::Random);
    assert_eq!(in_order(random().seed(1)), in_order(random().seed(1)));
    assert_ne!(in_order(random().seed(1)), in_order(random().seed(2)));
}

#[test]
fn a_search_that_restarts_still_proves_that_there_is_no_solution() {
    let (problem, queens) = queens(6);
    for restarts in RESTARTS {
        let cornered = problem.solver().given([(queens[0], 0)]).unwrap();
        let outcome = cornered.strategy(VariableChoice::DomWDeg, ValueChoice::Random);
        let outcome = outcome.restarts(restarts).first();
        assert!(outcome.is_complete() && outcome.value.is_none(), "{restarts:?}");
    }
    let (problem, _) = self::queens(20);
    let eager = || problem.solver().restarts(Restarts::Luby(1));
    let outcome = eager().strategy(VariableChoice::DomWDeg, ValueChoice::Min).first();
    assert!(outcome.value.is_some() && outcome.statistics.restarts > 0);
    assert_eq!(eager().solution_limit(5).count().statistics.restarts, 0);
}
