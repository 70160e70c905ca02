//! Indexing an array by a variable.

mod constants;
mod index;
mod long;
mod parts;
mod reasons;
mod residue;
mod selection;
#[cfg(test)]
mod tests;
mod variables;

pub(super) use self::constants::Constants;
pub(super) use self::reasons::no_item_fits;
pub(super) use self::variables::Variables;
use super::{Constraint, exprs};
use crate::{Domain, Expr};

/// `items[index] = value`, counting from 0. For an array that starts at 1, pass `index - 1`.
///
/// ```
/// use csp_core::{Model, element};
///
/// let mut model = Model::new();
/// let month = model.int_var(1..=12);
/// model.post(element([31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31], month - 1, 30));
/// assert_eq!(model.compile()?.solutions().count(), 4);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn element(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    index: impl Into<Expr>,
    value: impl Into<Expr>,
) -> Constraint {
    let (items, operands): (Vec<_>, _) = (exprs(items).collect(), [index.into(), value.into()]);
    // A number that overflows stays an operand, for compilation to refuse.
    let number =
        |item: &Expr| item.as_constant().filter(|it| (Domain::MIN..=Domain::MAX).contains(it));
    match items.iter().map(number).collect::<Option<Vec<_>>>() {
        Some(numbers) => Constraint::global(Constants::new(&numbers), operands),
        None => Constraint::global(Variables, operands.into_iter().chain(items)),
    }
}
