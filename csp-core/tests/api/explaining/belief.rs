//! Finding what removes a solution that the user believes in.

use csp_core::explain::Belief;
use csp_core::{
    Conflict, Engine, IntVar, Model, Operands, Propagator, ValueChoice, VariableChoice, custom, sum,
};

use crate::random::{Trial, check, pick, some_of};
use crate::tracing::{entangled, in_order, magic_square};

#[test]
fn a_solution_is_confirmed_and_anything_else_breaks_the_constraint_named() {
    check(500, entangled, |Trial { mut rng, case, problem, expected }| {
        let mut row: Vec<_> = case.domains.iter().map(|it| pick(&mut rng, it)).collect();
        if !expected.is_empty() && rng.bool() {
            row.clone_from(&expected[rng.usize(..expected.len())]);
        }
        let values: Vec<_> = case.vars.iter().copied().zip(row.iter().copied()).collect();
        let mut belief = Belief::new(&problem, values.clone()).unwrap();
        let engine = pick(&mut rng, &[Engine::Event, Engine::Learning]);
        let solver = problem.solver().engine(engine).unwrap().observe(&mut belief);
        if rng.bool() {
            solver.count();
        } else {
            solver.hint(values).unwrap().first();
        }
        assert_eq!(belief.is_confirmed(), expected.contains(&row));
        assert_eq!(belief.removal().is_none(), expected.contains(&row));
        if let Some(removal) = belief.removal() {
            let [broken] = removal.constraints[..] else { panic!("{removal}") };
            let only: Vec<_> = row.iter().map(|&value| vec![value]).collect();
            assert!(case.solutions_of(&[broken.index()], &only).is_empty(), "{removal}");
            assert!(!removal.is_propagator_faulty);
        }
    });
}

#[test]
fn a_partial_belief_is_never_blamed_on_a_wrong_guess_at_the_rest() {
    check(300, entangled, |Trial { mut rng, case, problem, expected }| {
        let vars = some_of(&mut rng, &case.vars);
        let drawn = |&var: &IntVar| (var, pick(&mut rng, &case.domains[var.index()]));
        let values: Vec<_> = vars.iter().map(drawn).collect();
        let extends = expected.iter().any(|row| values.iter().all(|it| row[it.0.index()] == it.1));
        let mut belief = Belief::new(&problem, values).unwrap();
        problem.solver().observe(&mut belief).count();
        assert_eq!(belief.is_confirmed(), extends);
    });
}

/// Means `x ≤ y`, but propagates `x < y` once `x` is 2.
struct Careless;

impl Propagator for Careless {
    fn is_satisfied(&self, values: &[i64]) -> bool {
        values[0] <= values[1]
    }

    fn propagate(&self, operands: &mut Operands) -> Result<(), Conflict> {
        operands.set_min(1, operands.min(0) + i64::from(operands.min(0) == 2))
    }
}

#[test]
fn a_faulty_propagator_is_told_from_a_wrong_belief() {
    let mut model = Model::new();
    let [x, y] = model.int_vars(1..=4);
    model.post(custom([x, y], Careless)).named("in order");
    let problem = model.compile().unwrap();
    let removal = |values: [i64; 2]| {
        let mut belief = Belief::new(&problem, [x, y].into_iter().zip(values)).unwrap();
        let solver = problem.solver().observe(&mut belief);
        solver.branch([x], VariableChoice::InputOrder, ValueChoice::Min).unwrap().count();
        belief.removal().map(|it| (it.is_propagator_faulty, it.to_string()))
    };
    let faulty =
        "in order removes x1 = 2, though the believed values satisfy it: its propagator is faulty";
    assert_eq!(removal([2, 2]), Some((true, faulty.to_owned())));
    assert!(matches!(removal([2, 1]), Some((false, _))));
    assert_eq!(removal([1, 7]), Some((false, "x1 is declared without 7".to_owned())));
    assert_eq!(removal([1, 1]), None);
}

#[test]
fn searches_that_take_turns_confirm_a_solution_and_refute_the_rest() {
    let mut row = [13, 3, 2, 16, 8, 10, 11, 5, 12, 6, 7, 9, 1, 15, 14, 4];
    let (mut model, cells) = magic_square(4);
    // One more sum leaves so few solutions that learning joins in before the first.
    let factors = || (1..=16i64).map(|it| it.pow(3) % 101);
    let total: i64 = factors().zip(row).map(|(by, value)| by * value).sum();
    model.post(sum(factors().zip(&cells).map(|(by, &cell)| by * cell)).equals(total));
    model.post(cells[0].equals(row[0]));
    let problem = model.compile().unwrap();
    for is_solution in [true, false] {
        let mut belief = Belief::new(&problem, cells.iter().copied().zip(row)).unwrap();
        assert!(in_order(problem.solver().observe(&mut belief)).nogoods > 0);
        assert_eq!([belief.is_confirmed(), belief.removal().is_none()], [is_solution; 2]);
        row.swap(14, 15);
    }
}

#[test]
fn a_fault_is_caught_before_learning_makes_a_nogood_of_it() {
    /// It rejects everything, but only once both operands are fixed.
    struct Late;
    impl Propagator for Late {
        fn is_satisfied(&self, _values: &[i64]) -> bool {
            true
        }

        fn propagate(&self, operands: &mut Operands) -> Result<(), Conflict> {
            let is_fixed = |place| operands.min(place) == operands.max(place);
            operands.set_min(0, operands.min(0) + i64::from(is_fixed(0) && is_fixed(1)))
        }
    }
    let mut model = Model::new();
    let [other, x, y] = model.int_vars(1..=2);
    model.post(custom([x, y], Late)).named("late");
    let problem = model.compile().unwrap();
    let mut belief = Belief::new(&problem, [(other, 2), (x, 1), (y, 1)]).unwrap();
    let solver = problem.solver().engine(Engine::Learning).unwrap().observe(&mut belief);
    solver.branch([other, x, y], VariableChoice::InputOrder, ValueChoice::Min).unwrap().first();
    assert!(belief.removal().unwrap().is_propagator_faulty);
}
