//! Operands that take pairwise different values.

mod except;
mod value;

pub use self::except::all_different_except;
use super::{Constraint, Rule};
use crate::Expr;
use crate::event::{Event, Installer, Priority, View};

/// No two of `items` are equal.
///
/// ```
/// use csp_core::{Model, all_different};
///
/// let mut model = Model::new();
/// let queens: [_; 6] = model.int_vars(0..6);
/// model.post(all_different(queens));
/// model.post(all_different((0..).zip(queens).map(|(row, queen)| queen + row)));
/// model.post(all_different((0..).zip(queens).map(|(row, queen)| queen - row)));
/// assert_eq!(model.compile()?.solutions().count(), 4);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn all_different(items: impl IntoIterator<Item = impl Into<Expr>>) -> Constraint {
    Constraint::new(Rule::AllDifferent, items)
}

pub(crate) fn is_satisfied(values: &[i64]) -> bool {
    (0..values.len()).all(|place| !values[..place].contains(&values[place]))
}

pub(crate) fn install(views: &[View], installer: &mut Installer) {
    let filter = value::ValueFilter::new(views, &mut installer.store);
    installer.add(Priority::Linear, filter).watch(views, Event::Fixed);
}
