//! The least and the greatest of some operands.

use crate::Expr;
use crate::constraints::predicate::checked;
use crate::constraints::{Constraint, exprs};

/// `least` is the least of `items`. With no items there is no solution.
pub fn minimum(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    least: impl Into<Expr>,
) -> Constraint {
    checked("minimum", exprs([least]).chain(exprs(items)), |v| v[1..].iter().min() == Some(&v[0]))
}

/// `greatest` is the greatest of `items`. With no items there is no solution.
pub fn maximum(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    greatest: impl Into<Expr>,
) -> Constraint {
    checked("maximum", exprs([greatest]).chain(exprs(items)), |v| {
        v[1..].iter().max() == Some(&v[0])
    })
}
