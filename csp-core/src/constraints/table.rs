//! Relations listed row by row.

use crate::Expr;
use crate::constraints::predicate::checked;
use crate::constraints::{Constraint, exprs};

/// The values of `items` are one of `rows`.
pub fn table(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    rows: impl IntoIterator<Item = impl AsRef<[i64]>>,
) -> Constraint {
    listed("table", true, exprs(items).collect(), rows)
}

/// The values of `items` are none of `rows`.
pub fn forbidden(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    rows: impl IntoIterator<Item = impl AsRef<[i64]>>,
) -> Constraint {
    listed("forbidden", false, exprs(items).collect(), rows)
}

fn listed(
    kind: &'static str,
    allowed: bool,
    items: Vec<Expr>,
    rows: impl IntoIterator<Item = impl AsRef<[i64]>>,
) -> Constraint {
    let rows: Vec<_> = rows.into_iter().map(|row| row.as_ref().to_vec()).collect();
    if let Some(place) = rows.iter().position(|row| row.len() != items.len()) {
        return Constraint::malformed(
            kind,
            format!("row {place} has {} values for {} columns", rows[place].len(), items.len()),
        );
    }
    checked(kind, items, move |values| rows.iter().any(|row| row == values) == allowed)
}
