//! A constraint-propagation engine, built to enumerate and count solutions fast.
//!
//! State a puzzle in a [`Model`], [`compile`](Model::compile) it to a [`Problem`], and ask that
//! problem's [`Solver`] for one solution, all of them, their number or the best.
//!
//! ```
//! use csp_core::{Model, all_different};
//!
//! let mut model = Model::new();
//! let letters @ [s, e, n, d, m, o, r, y] = model.int_vars(0..=9);
//! model.post(all_different(letters));
//! model.post(s.at_least(1));
//! model.post(m.at_least(1));
//! let send = 1000 * s + 100 * e + 10 * n + d;
//! let more = 1000 * m + 100 * o + 10 * r + e;
//! let money = 10000 * m + 1000 * o + 100 * n + 10 * e + y;
//! model.post((send + more).equals(money)).named("the sum");
//!
//! let problem = model.compile()?;
//! let answers: Vec<_> = problem.solutions().map(|it| letters.map(|letter| it[letter])).collect();
//! assert_eq!(answers, [[9, 5, 6, 7, 1, 0, 8, 2]]);
//! # Ok::<(), csp_core::Error>(())
//! ```

mod branching;
mod constraints;
mod event;
pub mod explain;
mod kernel;
mod lanes;
mod learn;
mod merging;
mod method;
mod model;
mod problem;
pub mod setting;
mod solver;
mod terms;
#[cfg(test)]
mod testing;
pub mod trace;

pub use constraints::Constraint;
pub use constraints::all_different::{all_different, all_different_except};
pub use constraints::arithmetic::{abs, div, modulo, pow, times};
pub use constraints::bin_packing::bin_packing;
pub use constraints::circuit::circuit;
pub use constraints::clause::{clause, parity};
pub use constraints::count::{count, global_cardinality};
pub use constraints::custom::{Evidence, Operands, Propagator, custom};
pub use constraints::element::element;
pub use constraints::extremum::{maximum, minimum};
pub use constraints::graph;
pub use constraints::inverse::inverse;
pub use constraints::lex::{lex_at_most, lex_less};
pub use constraints::predicate::{predicate, predicate_slice};
pub use constraints::regular::{Automaton, regular};
pub use constraints::routes::{routes, routes_with_capacity};
pub use constraints::scheduling::{
    Rectangle, Task, cumulative, disjunctive, disjunctive_with_setups, no_overlap,
};
pub use constraints::subcircuit::subcircuit;
pub use constraints::table::{forbidden, table};
pub use kernel::{Change, Conflict};
pub use model::{Model, Posted};
/// A natural number of any size, from the `num-bigint` crate.
pub use num_bigint::BigUint;
pub use problem::{Bounds, Problem};
pub use solver::{
    Core, Domains, Frequencies, IncrementalSolver, Milestone, Outcome, Progress, Shard, Solution,
    Solutions, Solver, Uniqueness,
};
pub use terms::{
    At, BoolVar, CancelHandle, Condition, Consistency, ConstraintId, Domain, Engine, Error, Expr,
    IntVar, NoValue, Restarts, Statistics, Status, ValueChoice, Variable, VariableChoice, all_of,
    any_of, count_of, max_of, min_of, sum,
};

/// Runs the programs in the documentation as tests. The guide is linked in, so that it is packaged.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../modelling.md")]
#[doc = include_str!("../setting.md")]
struct Guides;
