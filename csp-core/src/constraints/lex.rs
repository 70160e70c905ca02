//! Dictionary order on arrays.

use crate::Expr;
use crate::constraints::predicate::checked;
use crate::constraints::{Constraint, exprs};

/// `left` comes strictly before `right` in dictionary order, where a prefix comes first.
pub fn lex_less(
    left: impl IntoIterator<Item = impl Into<Expr>>,
    right: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    let left: Vec<_> = exprs(left).collect();
    let length = left.len();
    checked("lex_less", left.into_iter().chain(exprs(right)), move |v| v[..length] < v[length..])
}

/// `left` equals `right` or comes before it in dictionary order.
pub fn lex_at_most(
    left: impl IntoIterator<Item = impl Into<Expr>>,
    right: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    let left: Vec<_> = exprs(left).collect();
    let length = left.len();
    checked("lex_at_most", left.into_iter().chain(exprs(right)), move |v| {
        v[..length] <= v[length..]
    })
}
