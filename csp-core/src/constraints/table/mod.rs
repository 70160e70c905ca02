//! Relations listed row by row.

mod binary;
mod clauses;
mod column;
mod compact;
mod cover;
mod live;
mod relation;
mod relax;
mod residue;
mod rows;
mod shrinking;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

use self::binary::Matrix;
pub(super) use self::clauses::add_pairs;
use self::compact::{Allowed, Forbidden};
use self::live::LiveRows;
use self::relation::Table;
use self::rows::{Rows, in_words};
use super::{Constraint, Global, Relaxer, Rule, exprs};
use crate::Domain;
use crate::Expr;
use crate::constraints::residue::Residue;
use crate::kernel::{Change, Installer, Priority, View};
use crate::terms::Phrases;

/// A row of a table that is made during set-up, with its entries in both columns.
const BYTES_PER_PAIR: usize = 192;
/// A value's place in its column's sparse set, and the hint at its support.
const BYTES_PER_VALUE: usize = 12;

/// The values of `items` are one of `rows`.
///
/// ```
/// use csp_core::{Model, table};
///
/// let beats = [[0, 2], [1, 0], [2, 1]];
/// let mut model = Model::new();
/// let [a, b, c] = model.int_vars(0..3);
/// model.post(table([a, b], beats));
/// model.post(table([b, c], beats));
/// assert_eq!(model.compile()?.solutions().count(), 3);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn table(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    rows: impl IntoIterator<Item = impl AsRef<[i64]>>,
) -> Constraint {
    let items: Vec<_> = exprs(items).collect();
    match Rows::new(items.len(), rows) {
        Ok(rows) => Constraint::new(Rule::Global(allowing(rows)), items),
        Err(reason) => Constraint::malformed("table", reason),
    }
}

/// A table that presolve has made, all of whose rows are so wide.
pub(crate) fn of_rows(
    width: usize,
    rows: impl IntoIterator<Item = impl AsRef<[i64]>>,
) -> Arc<dyn Global> {
    allowing(Rows::new(width, rows).expect("rows of one width"))
}

fn allowing(rows: Rows) -> Arc<dyn Global> {
    match Matrix::new(&rows) {
        Some(matrix) => Arc::new(matrix),
        None => Arc::new(Table::new(rows, true)),
    }
}

/// The values of `items` are none of `rows`.
///
/// ```
/// use csp_core::{Model, forbidden};
///
/// let mut model = Model::new();
/// let dice: [_; 2] = model.int_vars(1..=6);
/// model.post(forbidden(dice, [[1, 1], [6, 6]]));
/// assert_eq!(model.compile()?.solutions().count(), 34);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn forbidden(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    rows: impl IntoIterator<Item = impl AsRef<[i64]>>,
) -> Constraint {
    let items: Vec<_> = exprs(items).collect();
    match Rows::new(items.len(), rows) {
        Ok(rows) => Constraint::global(Table::new(rows, false), items),
        Err(reason) => Constraint::malformed("forbidden", reason),
    }
}

/// Adds a propagator for a relation of two columns, at a cost that follows what changes.
pub(super) fn install_pairs(
    pairs: impl Iterator<Item = [i64; 2]>,
    views: &[View],
    installer: &mut Installer,
) {
    if installer.store.reserve(BYTES_PER_PAIR * pairs.size_hint().0).is_err() {
        return;
    }
    let rows = Rows::new(2, pairs).expect("rows of two");
    Arc::new(Table::new(rows, true)).install(views, installer);
}

impl Global for Table {
    fn kind(&self) -> &'static str {
        if self.are_allowed { "table" } else { "forbidden" }
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        let rows = self.rows.cells().chunks(self.rows.width().max(1));
        Some(in_words(self.kind(), words.array(operands), rows))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.rows.contains(values) == self.are_allowed
    }

    fn rows(&self) -> Option<&[i64]> {
        self.are_allowed.then(|| self.rows.cells())
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Box::new(residue::Matching::new(self)))
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        if self.are_allowed && !views.is_empty() {
            relax::of_rows(self.rows.cells().chunks(views.len()), views, relaxer);
        }
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        if self.are_allowed && clauses::add_rows(&self.rows, views, installer) {
            return;
        }
        let values: usize = self.columns.iter().map(|column| column.values.len()).sum();
        if installer.store.reserve(BYTES_PER_VALUE * values + self.rows.count() / 2).is_err() {
            return;
        }
        let live = LiveRows::new(self.rows.count(), &self.columns, views, &mut installer.store);
        let watching = if self.are_allowed {
            let filter = Allowed::new(live, &mut installer.store);
            installer.add(Priority::Costly, filter)
        } else {
            installer.add(Priority::Costly, Forbidden { live, table: self })
        };
        watching.watch(views, Change::Domain);
    }
}
