//! Enumerating and counting over chosen variables only.

use csp_core::{Domain, Model, Uniqueness, all_different, sum};

use crate::case::{enumerate, on_each_engine, restricted};
use crate::random::{Trial, VALUE_CHOICES, VARIABLE_CHOICES, check, mixed, pick, some_of};

#[test]
fn each_assignment_comes_once_with_a_true_witness() {
    check(400, mixed, |Trial { mut rng, case, problem, expected }| {
        let chosen = some_of(&mut rng, &case.vars);
        let mut wanted = restricted(&expected, &chosen);
        wanted.dedup();
        let solvers = || on_each_engine(&problem).filter_map(|it| it.project(chosen.clone()).ok());
        // A phase that puts the helpers first must not make a solution repeat.
        let steered = problem.solver().project(chosen.clone()).unwrap().branch(
            some_of(&mut rng, &case.vars),
            pick(&mut rng, &VARIABLE_CHOICES),
            pick(&mut rng, &VALUE_CHOICES),
        );
        for rows in solvers().chain([steered.unwrap()]).map(enumerate) {
            assert!(rows.iter().all(|row| expected.binary_search(row).is_ok()));
            assert_eq!(restricted(&rows, &chosen), wanted);
        }
        solvers().for_each(|solver| assert_eq!(solver.count().value, wanted.len() as u64));
        for answer in solvers().map(|solver| solver.uniqueness().value) {
            assert_eq!(matches!(answer, Uniqueness::Unique(_)), wanted.len() == 1);
        }
        let candidates = solvers().next().unwrap().candidates().value;
        for var in chosen.iter().copied() {
            assert_eq!(
                candidates[var],
                Domain::from_iter(expected.iter().map(|it| it[var.index()]))
            );
        }
    });
}

#[test]
fn helpers_change_nothing_whether_determined_or_free() {
    for is_determined in [true, false] {
        let mut model = Model::new();
        let order: [_; 5] = model.int_vars(1..=5);
        model.post(all_different(order));
        let (helper, total) = (model.int_var(0..=20), sum(&order[..3]));
        model.post(if is_determined { helper.equals(total) } else { helper.at_least(total) });
        let problem = model.compile().unwrap();
        for solver in on_each_engine(&problem).chain([problem.solver().threads(2)]) {
            assert_eq!(solver.project(order).unwrap().count().value, 120);
        }
        let helpers = problem.solver().project([helper]).unwrap().count().value;
        assert_eq!(helpers, if is_determined { 7 } else { 15 });
    }
}

#[test]
fn helpers_that_only_search_can_refute_give_no_solution() {
    let mut model = Model::new();
    let x = model.int_var(0..=2);
    let helpers: [_; 3] = model.int_vars(0..=2);
    model.post(all_different(helpers));
    for helper in helpers {
        model.post(helper.at_most(x));
    }
    let problem = model.compile().unwrap();
    for solver in on_each_engine(&problem) {
        assert_eq!(restricted(&enumerate(solver.project([x]).unwrap()), &[x]), [[2]]);
    }
}
