//! Random models of each shape that compiling looks for, beside brute force.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::lanes::program::Program;
use crate::lanes::tests::brute_force;
use crate::problem::{Goal, Query};
use crate::terms::Limits;
use crate::{
    Automaton, Engine, Expr, IntVar, Model, all_different, circuit, count, element, inverse,
    lex_less, maximum, modulo, regular, sum, times,
};

/// Unoptimised vector code is slow, and many solutions show no more than a few.
const MAX_SOLUTIONS: usize = 150;

/// Compares all solutions, and those under a given and a projection, and the best. At least a fifth of the
/// models must have a solution and a program that `has_shape`.
fn check(seeds: u64, build: impl Fn(&mut Model, &mut Rng), has_shape: impl Fn(&Program) -> bool) {
    let mut shaped = 0;
    for seed in 0..seeds {
        let (mut model, mut rng, mut all) = (Model::new(), Rng::with_seed(seed), Vec::new());
        build(&mut model, &mut rng);
        brute_force(&model, &mut Vec::new(), &mut all);
        let problem = model.compile().unwrap();
        let program = problem.lane_program(&Query::default(), Goal::All, &Limits::default());
        let Some(program) = program.ok().filter(|_| all.len() <= MAX_SOLUTIONS) else { continue };
        shaped += u64::from(!all.is_empty() && has_shape(program));
        let lanes = || problem.solver().engine(Engine::Lanes).unwrap();
        assert_eq!(lanes().count().value, all.len() as u64, "seed {seed}");

        let vars: Vec<_> = model.vars().collect();
        let some: Vec<_> = vars.iter().copied().filter(|_| rng.bool()).collect();
        let given =
            rng.choice(&all).zip(rng.choice(&vars)).map(|(row, &var)| (var, row[var.index()]));
        for (given, chosen) in [(None, &vars), (given, &vars), (None, &some), (given, &some)] {
            let Ok(solver) = lanes().given(given).and_then(|it| it.project(chosen.clone())) else {
                continue;
            };
            let cut = |row: &[i64]| Vec::from_iter(chosen.iter().map(|var| row[var.index()]));
            let kept = all.iter().filter(|row| given.is_none_or(|it| row[it.0.index()] == it.1));
            let expected = Vec::from_iter(BTreeSet::from_iter(kept.map(|row| cut(row))));
            let whole: Vec<_> = solver.solutions().map(|it| it.values().to_vec()).collect();
            assert!(whole.iter().all(|row| all.contains(row)), "seed {seed}");
            let mut found: Vec<_> = whole.iter().map(|row| cut(row)).collect();
            found.sort_unstable();
            assert_eq!(found, expected, "seed {seed}, given {given:?}, projected on {chosen:?}");
        }

        let cost = vars[rng.usize(..vars.len())];
        let costs = || all.iter().map(|row| row[cost.index()]);
        let best = [lanes().minimize(cost, |_| ()), lanes().maximize(cost, |_| ())];
        let best = best.map(|it| it.unwrap().value.map(|solution| solution[cost]));
        assert_eq!(best, [costs().min(), costs().max()], "seed {seed}, optimising {cost:?}");
    }
    assert!(shaped * 5 >= seeds, "only {shaped} models had the shape");
}

fn any(vars: &[impl Clone + Into<Expr>], rng: &mut Rng) -> Expr {
    vars[rng.usize(..vars.len())].clone().into()
}

fn weighted(vars: &[impl Clone + Into<Expr>], weights: &[i64], rng: &mut Rng) -> Expr {
    sum((0..rng.usize(1..=3)).map(|_| weights[rng.usize(..weights.len())] * any(vars, rng)))
}

#[test]
fn wide_variables_keep_only_their_bounds() {
    let build = |model: &mut Model, rng: &mut Rng| {
        let mut vars = Vec::from(model.int_vars::<3>(-1..=2).map(Expr::from));
        let base = [0, 0, 1 << 40][rng.usize(..3)];
        for _ in 0..3 {
            let hole = rng.i64(-20..20);
            let values = (-90..=90).filter(|&it| it != hole).map(|it| it + base);
            let wide = model.int_var(Vec::from_iter(values)) - base;
            let [x, y] = [(); 2].map(|()| weighted(&vars, &[1, -1, 3, 23], rng));
            model.post(match rng.u8(..7) {
                0 => times(x, y, wide.clone()),
                1 => modulo(x + 99, y, wide.clone()),
                2 => maximum([x, y], wide.clone()),
                3 => element([x, y, 70.into()], vars[0].clone(), wide.clone()),
                4 => (3 * wide.clone()).equals(x + y).into(),
                5 => (40 * wide.clone() - x).is_in(0..=50).into(),
                _ => wide.clone().equals(x + 20 * y).into(),
            });
            vars.push(wide);
        }
        model.post(weighted(&vars, &[1, -1, 7], rng).at_most(rng.i64(0..50)));
        model.post(all_different([any(&vars[3..], rng) + 1, any(&vars, rng), 4.into()]));
    };
    check(100, build, |program| !program.spans.is_empty());
}

#[test]
fn a_number_determines_its_digits_only_if_they_do_not_overlap() {
    let build = |model: &mut Model, rng: &mut Rng| {
        let (digits, base) = (model.int_vars::<3>(1..=3), rng.i64(2..=4));
        let number = model.int_var(0..100);
        model.post(number.equals(base * base * digits[0] + base * digits[1] - digits[2]));
    };
    check(30, build, |program| program.functions.iter().any(|it| it.1.len() == 1));
}

#[test]
fn booleans_become_bits_of_the_rows_that_they_test() {
    let build = |model: &mut Model, rng: &mut Rng| {
        let mut vars = model.int_var_vec(2, 0..4);
        vars.push(model.int_var([-100, 3, 1000]));
        for _ in 0..6 {
            let (test, value) = (weighted(&vars, &[1, 1, -1, 2], rng), rng.i64(0..3));
            let boolean = model.bool_var();
            model.post(match rng.u8(..5) {
                0 => boolean.iff(any(&vars, rng).equals(value)),
                1 => boolean.iff(any(&vars, rng).differs_from(any(&vars, rng) + value)),
                2 => boolean.iff(test.equals(value)),
                3 => boolean.implies(test.at_least(value)),
                _ => boolean.iff(test.at_most(value)),
            });
            vars.push(boolean.var());
        }
        model.post(sum(vars[3..].iter().map(|&var| rng.i64(1..3) * var)).equals(rng.i64(2..6)));
    };
    check(100, build, |program| !program.images.is_empty());
}

#[test]
fn booleans_defined_one_way_are_tightened_only_where_nothing_is_lost() {
    let mut tightened = 0;
    for seed in 0..300 {
        let (mut model, mut rng, mut all) = (Model::new(), Rng::with_seed(seed), Vec::new());
        let (shown, mut literals) = (model.int_var_vec(2, 0..3), Vec::new());
        let some = |literals: &[Expr], rng: &mut Rng| weighted(literals, &[1, 1, 1, 1, -1], rng);
        for _ in 0..5 {
            let literal = if rng.bool() { model.bool_var() } else { !model.bool_var() };
            for literal in [literal, !literal].into_iter().take(1 + usize::from(rng.u8(..8) == 0)) {
                let condition = match literals.len() > 1 && rng.bool() {
                    true => some(&literals, &mut rng).at_least(rng.i64(0..3)),
                    false => weighted(&shown, &[1, -1], &mut rng).equals(rng.i64(0..3)),
                };
                let is_one_way = rng.u8(..3) > 0;
                model.post(if is_one_way {
                    literal.implies(condition)
                } else {
                    literal.iff(condition)
                });
            }
            literals.push(Expr::from(literal));
        }
        model.post(some(&literals, &mut rng).at_least(1));
        brute_force(&model, &mut Vec::new(), &mut all);
        let problem = model.compile().unwrap();
        let solver = problem.solver().project(&shown).unwrap().engine(Engine::Lanes).unwrap();
        let program = problem.lane_program(&solver.settings.query, Goal::All, &Limits::default());
        tightened += u32::from(!program.unwrap().loose.is_empty());
        let expected = BTreeSet::from_iter(all.iter().map(|row| &row[..2]));
        assert_eq!(solver.count().value, expected.len() as u64, "seed {seed}");
    }
    assert!(tightened > 100, "only {tightened} models were tightened");
}

#[test]
fn booleans_of_which_one_is_true_share_a_row() {
    let build = |model: &mut Model, rng: &mut Rng| {
        let mut numbers = Vec::new();
        for _ in 0..3 {
            let switches = model.int_var_vec(rng.usize(3..5), 0..=1);
            let on = if rng.bool() { 1 } else { switches.len() as i64 - 1 };
            model.post(sum(switches.clone()).equals(on));
            numbers.push(sum(switches.iter().map(|&it| rng.i64(0..4) * it)));
        }
        let first = model.int_var(0..10);
        model.post(first.equals(numbers[0].clone()));
        model.post((first + numbers[1].clone()).at_most(numbers[2].clone() + rng.i64(0..5)));
    };
    check(30, build, |program| program.rows.len() - program.spans.len() <= 4);
}

#[test]
fn globals_too_large_to_tabulate_are_taken_apart() {
    let build = |model: &mut Model, rng: &mut Rng| {
        let vars = model.int_var_vec(7, 0..7);
        // These keep brute force short, and the lanes cannot use them to tabulate the global.
        for (at, &var) in vars.iter().enumerate().skip(2) {
            model.post((var - vars[at - 1]).is_in([rng.i64(1..4), rng.i64(-4..0), 5]));
        }
        let steps =
            (0..3).flat_map(|from| (0..7).map(move |it| (from, it, (from + it as usize) % 3)));
        model.post(match rng.u8(..6) {
            0 => count(vars.clone(), vars[0], vars[1]),
            1 => element(vars.clone(), vars[0], vars[3] + 1),
            2 => circuit(vars.clone()),
            3 => inverse(vars.clone(), vars.clone()),
            4 => regular(vars.clone(), &Automaton::new(0, steps, [1])),
            _ => lex_less(vars[..4].to_vec(), vars[3..].to_vec()),
        });
        model.post((vars[0] + vars[6]).equals(rng.i64(4..9)));
    };
    check(40, build, |program| program.rows.len() > 4);
}

#[test]
fn an_exact_cover_has_a_search_of_its_own() {
    let build = |model: &mut Model, rng: &mut Rng| {
        let options = model.int_var_vec(10, 0..=1);
        for item in 0..5 {
            let mut some = options.clone();
            rng.shuffle(&mut some);
            let literal = |&var: &IntVar| if rng.u8(..8) == 0 { 1 - var } else { var.into() };
            let total = sum(some[..2 + item % 4].iter().map(literal));
            let goal = i64::from(rng.u8(..16) > 0);
            model.post(if rng.u8(..3) == 0 { total.at_most(goal) } else { total.equals(goal) });
        }
    };
    check(200, build, |program| program.cover.is_some());
}

#[test]
fn a_cover_drops_the_options_that_it_has_lost() {
    // Each option is a pair of 44 points, and the first 38 points must pair off with their neighbours.
    let mut model = Model::new();
    let pairs = (0..44).flat_map(|a| (0..a).map(move |b| (a, b)));
    let options: Vec<_> = pairs.map(|pair| (pair, model.int_var(0..=1))).collect();
    for point in 0..44 {
        let touching = options.iter().filter(|((a, b), _)| [*a, *b].contains(&point));
        model.post(sum(touching.map(|it| it.1)).equals(1));
    }
    let neighbours = options.iter().filter(|((a, b), _)| *a < 38 && a % 2 == 1 && a - b == 1);
    let problem = model.compile().unwrap();
    let solver = problem.solver().engine(Engine::Lanes).unwrap();
    assert_eq!(solver.given(neighbours.map(|it| (it.1, 1))).unwrap().count().value, 5 * 3);
}

#[test]
fn all_different_alone_opens_one_node_at_a_time() {
    let build = |model: &mut Model, rng: &mut Rng| {
        let domain = |rng: &mut Rng| Vec::from_iter((0..4).filter(|_| rng.u8(..8) > 0).chain([3]));
        let cells: Vec<_> = (0..12).map(|_| model.int_var(domain(rng))).collect();
        for (start, step, length) in
            [(0, 1, 4), (4, 1, 4), (8, 1, 4), (0, 4, 3), (1, 4, 3), (2, 4, 3), (3, 4, 3), (0, 5, 3)]
        {
            model.post(all_different((0..length).map(|at| cells[start + at * step])));
        }
    };
    check(20, build, |program| program.peers.is_some());
}
