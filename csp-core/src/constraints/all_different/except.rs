//! All-different with values that may repeat.

use crate::constraints::predicate::checked;
use crate::constraints::{Constraint, exprs};
use crate::{Domain, Expr};

/// No two of `items` are equal, unless their value is in `exceptions`.
pub fn all_different_except(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    exceptions: impl Into<Domain>,
) -> Constraint {
    let exceptions = exceptions.into();
    checked("all_different_except", exprs(items), move |values| {
        (0..values.len())
            .all(|at| exceptions.contains(values[at]) || !values[..at].contains(&values[at]))
    })
}
