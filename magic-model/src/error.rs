//! Why a puzzle cannot be stated.

use crate::limits::{MAX_MAGNITUDE, MAX_SQUARED};
use crate::{Cell, MAX_ORDER, Rule};

/// A puzzle that makes no sense as asked. One that merely has no solution is not an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The order is 0 or above [`MAX_ORDER`].
    #[error("the order is {0}; expected 1 to {MAX_ORDER}")]
    Order(usize),
    /// There is not one value for each cell, or a pool has fewer.
    #[error("found {found} values; a square of order {order} needs {}", order * order)]
    ValueCount {
        /// How many values there are.
        found: usize,
        /// The order of the square.
        order: usize,
    },
    /// The list of values has this one twice.
    #[error("the values list {0} more than once")]
    RepeatedValue(i64),
    /// This value is beyond ±(2³¹ − 1).
    #[error("the value {0} is too large; expected -{MAX_MAGNITUDE} to {MAX_MAGNITUDE}")]
    HugeValue(i64),
    /// The rule has no meaning at this order.
    #[error("the rule `{rule}` needs {}, but the order is {order}", rule.orders())]
    Misfit {
        /// The rule asked for.
        rule: Rule,
        /// The order of the square.
        order: usize,
    },
    /// A given lies outside the grid.
    #[error("{cell} is outside the grid; rows and columns run from 1 to {order}")]
    Outside {
        /// The place of the given.
        cell: Cell,
        /// The order of the square.
        order: usize,
    },
    /// A given is not among the values.
    #[error("{cell} holds {value}, which is not one of the values ({values})")]
    NotAValue {
        /// The place of the given.
        cell: Cell,
        /// The given.
        value: i64,
        /// The values, in words.
        values: String,
    },
    /// One value is given in two cells.
    #[error("{value} is given twice: in {first} and in {second}")]
    RepeatedGiven {
        /// The given.
        value: i64,
        /// Where it was given first.
        first: Cell,
        /// Where it was given again.
        second: Cell,
    },
    /// One cell is given two values.
    #[error("{cell} is given both {first} and {second}")]
    TwoGivens {
        /// The place of the givens.
        cell: Cell,
        /// The earlier given.
        first: i64,
        /// The later given.
        second: i64,
    },
    /// No line of values within ±(2³¹ − 1) could reach this sum.
    #[error("the sum {0} is too large; values lie within -{MAX_MAGNITUDE} to {MAX_MAGNITUDE}")]
    HugeSum(i64),
    /// This value is beyond ±10⁷, the most that [`Rule::Bimagic`] takes.
    #[error("the value {0} is too large for `bimagic`; expected -{MAX_SQUARED} to {MAX_SQUARED}")]
    HugeToSquare(i64),
}
