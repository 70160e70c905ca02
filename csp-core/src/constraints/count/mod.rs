//! How often values occur.

mod cardinality;
mod occurrences;
mod parts;
mod reasons;
mod residue;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use self::cardinality::global_cardinality;
use super::{Constraint, Global, Operands, Tallies, exprs};
use crate::Domain;
use crate::Expr;
use crate::constraints::parts::Parts;
use crate::constraints::residue::Residue;
use crate::kernel::{Installer, View};
use crate::terms::Function;
use crate::terms::Phrases;

/// Exactly `total` of `items` equal `value`.
///
/// ```
/// use csp_core::{Model, count};
///
/// let mut model = Model::new();
/// let dice: [_; 3] = model.int_vars(1..=6);
/// model.post(count(dice, 6, 2));
/// assert_eq!(model.compile()?.solutions().count(), 15);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn count(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    value: impl Into<Expr>,
    total: impl Into<Expr>,
) -> Constraint {
    Constraint::global(Count, [value.into(), total.into()].into_iter().chain(exprs(items)))
}

/// The operands are the value, the total and the items.
struct Count;

impl Global for Count {
    fn kind(&self) -> &'static str {
        "count"
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        Some(words.equation(Function::Count, operands, 1))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        values[2..].iter().filter(|&&item| item == values[0]).count() as i64 == values[1]
    }

    fn tallies(&self, &Operands { count, number, .. }: &Operands) -> Option<Tallies> {
        Some(Tallies { totals: vec![(number(0)?, number(1)?)], items: 2..count })
    }

    fn residue(self: Arc<Self>, domains: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(residue::of_count(&domains[0]))
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn super::Relaxer) {
        let (value, greatest) = relaxer.bounds(views[0]);
        if value == greatest {
            relaxer.tally(&views[2..], value, views[1]);
        }
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        parts::count(&views[2..], views[0], views[1], parts)
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        occurrences::install(&views[2..], views[0], views[1], installer);
    }
}
