//! How often values occur.

use crate::Expr;
use crate::constraints::predicate::checked;
use crate::constraints::{Constraint, exprs};

/// Exactly `total` of `items` equal `value`.
pub fn count(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    value: impl Into<Expr>,
    total: impl Into<Expr>,
) -> Constraint {
    checked("count", [value.into(), total.into()].into_iter().chain(exprs(items)), |v| {
        v[2..].iter().filter(|&&item| item == v[0]).count() as i64 == v[1]
    })
}

/// For each `(value, total)` of `totals`, exactly `total` of `items` equal `value`. Other values
/// may occur freely.
pub fn global_cardinality(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    totals: impl IntoIterator<Item = (i64, impl Into<Expr>)>,
) -> Constraint {
    let (values, totals): (Vec<_>, Vec<_>) = totals.into_iter().unzip();
    checked("global_cardinality", exprs(totals).chain(exprs(items)), move |v| {
        let (totals, items) = v.split_at(values.len());
        values.iter().zip(totals).all(|(value, &total)| {
            items.iter().filter(|&item| item == value).count() as i64 == total
        })
    })
}
