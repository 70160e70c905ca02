//! Indexing an array by a variable.

use crate::Expr;
use crate::constraints::predicate::checked;
use crate::constraints::{Constraint, exprs};

/// `items[index] = value`, counting from 0. For an array that starts at 1, pass `index - 1`.
pub fn element(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    index: impl Into<Expr>,
    value: impl Into<Expr>,
) -> Constraint {
    checked("element", [index.into(), value.into()].into_iter().chain(exprs(items)), |v| {
        usize::try_from(v[0]).is_ok_and(|index| v[2..].get(index) == Some(&v[1]))
    })
}
