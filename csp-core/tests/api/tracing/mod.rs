//! Observers, the log, the profile, and the two kinds of trace file.

#[cfg(feature = "trace-files")]
mod address;
#[cfg(feature = "trace-files")]
mod browser;
mod clashes;
#[cfg(feature = "trace-files")]
mod endings;
#[cfg(feature = "trace-files")]
mod files;
#[cfg(feature = "trace-files")]
mod keys;
#[cfg(feature = "trace-files")]
mod layout;
mod logging;
#[cfg(feature = "trace-files")]
mod notices;
#[cfg(feature = "trace-files")]
mod page;
mod profile;
#[cfg(feature = "trace-files")]
mod reader;
#[cfg(feature = "trace-files")]
mod replay;
#[cfg(feature = "trace-files")]
mod walkthrough;

use std::ops::ControlFlow;

use csp_core::{IntVar, Model, Problem, Solver, Statistics, all_different, sum};
use fastrand::Rng;

use crate::case::{Case, Sum};
use crate::random::{condition, mixed, pick, post_ternary, small_variables};

/// A mixed case, or one that gives presolve much to do: views, cliques and sums to combine.
pub fn entangled(rng: &mut Rng) -> Case {
    if rng.u8(..3) == 0 {
        return mixed(rng);
    }
    let mut case = small_variables(rng, 5);
    for _ in 0..rng.usize(2..=4) {
        let mut vars = case.vars.clone();
        rng.shuffle(&mut vars);
        let mut equate = |sum: Sum| case.post(sum.expr().equals(0), move |row| sum.value(row) == 0);
        match rng.u8(..7) {
            0 | 1 => {
                equate(Sum::new([(1, vars[0]), (pick(rng, &[1, -1]), vars[1])], rng.i64(-1..=1)))
            }
            2 | 3 => {
                let length = rng.usize(3..=4);
                equate(Sum::new(vars[..length].iter().map(|&var| (1, var)), rng.i64(-1..=1)));
            }
            4 => {
                for (a, b) in [(0, 1), (0, 2), (1, 2)].map(|(a, b)| (vars[a], vars[b])) {
                    case.post(a.differs_from(b), move |row| row[a.index()] != row[b.index()]);
                }
            }
            5 => {
                let (condition, meaning) = condition(rng, Sum::new([(1, vars[0])], 0));
                case.post(condition, meaning);
            }
            _ => post_ternary(rng, &mut case),
        }
    }
    case
}

/// A magic square of cells named `A11` and so on, row by row.
pub fn magic_square(order: usize) -> (Model, Vec<IntVar>) {
    let mut model = Model::new();
    let largest = (order * order) as i64;
    let cells = model.int_var_vec(order * order, 1..=largest);
    for (place, &cell) in cells.iter().enumerate() {
        model.set_name(cell, format_args!("A{}{}", place / order + 1, place % order + 1));
    }
    model.post(all_different(&cells)).named("each number once");
    let mut line = |name: String, first: usize, stride: usize| {
        let total = sum(cells[first..].iter().step_by(stride).take(order));
        model.post(total.equals(order as i64 * (largest + 1) / 2)).named(name);
    };
    (0..order).for_each(|row| line(format!("row {}", row + 1), row * order, 1));
    (0..order).for_each(|column| line(format!("column {}", column + 1), column, order));
    line("diagonal".to_owned(), 0, order + 1);
    line("antidiagonal".to_owned(), order - 1, order - 1);
    (model, cells)
}

/// A problem with few solutions, whose search lasts just long enough for learning to join in.
pub fn racing() -> Problem {
    let mut problems = (4..=16).map(|length| {
        let (mut model, cells) = magic_square(4);
        model.post(cells[0].equals(1));
        let factors = [7, 3, -5, 11, -13, 17, -19, 23].into_iter().cycle();
        model.post(sum(factors.zip(&cells[1..length]).map(|(by, &cell)| by * cell)).equals(140));
        model.compile().unwrap()
    });
    problems.find(|it| in_order(it.solver()).nogoods >= 5).expect("a search that learns")
}

/// Finds every solution of [`racing`]. A limit asks for them in order, which keeps the lanes out.
pub fn in_order(solver: Solver) -> Statistics {
    solver.solution_limit(1000).for_each(|_| ControlFlow::Continue(())).statistics
}
