//! Models that give presolve work. It must keep every solution, and it must do its work.

use csp_core::{Domain, IntVar, Model, all_different, sum};
use fastrand::Rng;

use crate::case::{Case, Sum, enumerate, on_each_engine};
use crate::random::{
    Trial, any_sum, check, condition, pick, post_all_different, post_ternary, small_variables,
};

fn keeps_the_solutions(cases: u64, generate: impl Fn(&mut Rng) -> Case) {
    check(cases, generate, |Trial { problem, expected, .. }| {
        on_each_engine(&problem).for_each(|solver| assert_eq!(enumerate(solver), expected));
    });
}

fn post_zero(case: &mut Case, sum: Sum) {
    case.post(sum.expr().equals(0), move |row| sum.value(row) == 0);
}

fn post_any_condition(rng: &mut Rng, case: &mut Case, sum: Sum) {
    let (condition, meaning) = condition(rng, sum);
    case.post(condition, meaning);
}

#[test]
fn tests_of_one_variable_fold_into_its_domain() {
    keeps_the_solutions(600, |rng| {
        let mut case = Case::default();
        let x = case.var(-9..=9);
        for _ in 0..rng.u8(1..=3) {
            let sum = Sum::new([(rng.i64(-3..=3), x), (rng.i64(-1..=1), x)], rng.i64(-9..=9));
            post_any_condition(rng, &mut case, sum);
        }
        case
    });
}

#[test]
fn chains_and_cycles_of_unit_equations_become_views() {
    keeps_the_solutions(600, |rng| {
        let mut case = small_variables(rng, 5);
        for _ in 0..rng.u8(1..=3) {
            let terms = [(); 2].map(|()| (pick(rng, &[1, -1]), pick(rng, &case.vars)));
            post_zero(&mut case, Sum::new(terms, rng.i64(-1..=1)));
        }
        let sum = any_sum(rng, &case.vars);
        if rng.bool() {
            post_any_condition(rng, &mut case, sum)
        } else {
            post_ternary(rng, &mut case)
        }
        case
    });
}

#[test]
fn a_long_chain_costs_one_variable() {
    let mut model = Model::new();
    let chain = model.int_var_vec(20_001, -1_000_000..=1_000_000);
    for pair in chain.windows(2).rev() {
        model.post(pair[1].equals(pair[0] + 1));
    }
    model.post(chain[20_000].is_in([0, 7]));
    let problem = model.compile().unwrap();
    let mut solutions = problem.solutions();
    let mut starts: Vec<_> = solutions.by_ref().map(|it| it[chain[0]]).collect();
    starts.sort_unstable();
    assert_eq!(starts, [-20_000, -19_993]);
    assert_eq!(solutions.statistics().propagations, 0);
}

#[test]
fn cliques_of_disequalities_keep_their_offsets() {
    keeps_the_solutions(200, |rng| {
        let mut case = small_variables(rng, 5);
        for _ in 0..rng.u8(1..=3) {
            let members: Vec<_> = case.vars.iter().map(|&var| (var, rng.i64(-2..=2))).collect();
            for (a, b) in (0..5).flat_map(|a| (0..a).map(move |b| (a, b))) {
                // Some edges are missing, some doubled, and some have a stray offset or sign.
                for _ in 0..pick(rng, &[0, 1, 1, 1, 1, 1, 2]) {
                    let ((x, c), (y, d)) = (members[a], members[b]);
                    let (sign, stray) = (pick(rng, &[1, -1]), pick(rng, &[0, 0, 0, 0, 0, 1]));
                    let other = if rng.u8(..12) == 0 { sign } else { -sign };
                    let sum = Sum::new([(sign, x), (other, y)], sign * (c - d) + stray);
                    case.post(sum.expr().differs_from(0), move |row| sum.value(row) != 0);
                }
            }
        }
        case
    });
}

#[test]
fn queens_by_disequalities_search_like_queens_by_all_different() {
    let mut model = Model::new();
    let queens = model.int_var_vec(8, 0..8);
    for (a, b) in (0..8).flat_map(|a| (0..a).map(move |b| (a, b))) {
        for slope in [0, 1, -1] {
            model.post(queens[a].differs_from(queens[b] + slope * (a - b) as i64));
        }
    }
    let effort = |problem: csp_core::Problem| {
        let outcome = on_each_engine(&problem).next().unwrap().count();
        assert_eq!(outcome.value, 92);
        outcome.statistics.propagations
    };
    assert!(effort(model.compile().unwrap()) < 2 * effort(crate::puzzles::queens(8).0));
}

#[test]
fn implied_equations_hold_in_every_solution() {
    keeps_the_solutions(100, |rng| {
        let mut case = Case::default();
        let vars = [(); 7].map(|()| case.var(0..3));
        let planted = vars.map(|_| rng.i64(0..3));
        for _ in 0..rng.u8(3..=6) {
            let mut order = vars;
            rng.shuffle(&mut order);
            let terms = order[..rng.usize(3..=4)].iter().map(|&var| (pick(rng, &[1, 1, -1]), var));
            let mut sum = Sum::new(terms, 0);
            sum.constant = i64::from(rng.u8(..10) == 0) - sum.value(&planted) as i64;
            post_zero(&mut case, sum);
        }
        case
    });
}

#[test]
fn sums_that_contradict_only_together_are_refuted_without_search() {
    let mut model = Model::new();
    let grid: [[IntVar; 3]; 3] = [(); 3].map(|()| model.int_vars(0..=100));
    for line in 0..3 {
        model.post(sum(grid[line]).equals(150));
        model.post(sum(grid.map(|row| row[line])).equals(151));
    }
    let outcome = model.compile().unwrap().solver().node_limit(0).first();
    assert!(outcome.is_complete() && outcome.value.is_none());
}

#[test]
fn compound_operands_get_hidden_variables_that_never_show() {
    keeps_the_solutions(200, |rng| {
        let mut case = small_variables(rng, 4);
        let items = (0..rng.u8(..=4)).map(|_| any_sum(rng, &case.vars)).collect();
        post_all_different(rng, &mut case, items);
        case
    });
}

#[test]
fn unbounded_variables_get_their_bounds_from_sums() {
    check(
        300,
        |rng| small_variables(rng, 3),
        |Trial { mut rng, mut case, mut expected, .. }| {
            let mut vars = case.vars.clone();
            let mut links = Vec::new();
            for _ in 0..3 {
                let sum = any_sum(&mut rng, &vars);
                expected.iter_mut().for_each(|row| row.push(sum.value(row) as i64));
                let var = case.model.int_var(Domain::MIN..=Domain::MAX);
                links.push(var.equals(sum.expr()));
                vars.push(var);
            }
            rng.shuffle(&mut links);
            for link in links {
                case.model.post(link);
            }
            // This operand fits a variable only once the bounds are known.
            case.model.post(all_different([1000 * vars[5], 1.into()]));
            assert_eq!(enumerate(case.compile().solver()), expected);
        },
    );
}

#[test]
fn definitions_and_reifications_restrict_nothing() {
    check(
        200,
        |rng| small_variables(rng, 3),
        |Trial { mut rng, mut case, mut expected, .. }| {
            let sum = any_sum(&mut rng, &case.vars);
            let defined = case.model.define(sum.expr());
            let (test, holds) =
                condition(&mut rng, Sum::new([(1, defined), (-1, case.vars[0])], 0));
            case.model.reify(test);
            for row in &mut expected {
                row.push(sum.value(row) as i64);
                row.push(holds(row).into());
            }
            assert_eq!(enumerate(case.compile().solver()), expected);
        },
    );
}
