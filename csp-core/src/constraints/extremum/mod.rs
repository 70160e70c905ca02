//! The least and the greatest of some operands.

mod long;
mod operands;
mod residue;
mod short;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::long::Long;
use self::operands::Greatest;
use self::short::Short;
use super::{Affine, Constraint, Global, Relaxer, exprs};
use crate::constraints::parts::{Part, Parts};
use crate::constraints::residue::Residue;
use crate::kernel::{Change, Installer, Priority, View};
use crate::terms::Function;
use crate::terms::Phrases;
use crate::{Domain, Expr};

/// A pass over so many items is cheaper than keeping track of which have changed.
const MAX_SHORT: usize = 32;

/// `least` is the least of `items`. With no items there is no solution.
///
/// ```
/// use csp_core::{Model, minimum};
///
/// let mut model = Model::new();
/// let dice: [_; 2] = model.int_vars(1..=6);
/// model.post(minimum(dice, 5));
/// assert_eq!(model.compile()?.solutions().count(), 3);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn minimum(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    least: impl Into<Expr>,
) -> Constraint {
    Constraint::global(Extremum::Least, exprs([least]).chain(exprs(items)))
}

/// `greatest` is the greatest of `items`. With no items there is no solution.
///
/// ```
/// use csp_core::{Model, maximum};
///
/// let mut model = Model::new();
/// let dice: [_; 2] = model.int_vars(1..=6);
/// model.post(maximum(dice, 5));
/// assert_eq!(model.compile()?.solutions().count(), 9);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn maximum(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    greatest: impl Into<Expr>,
) -> Constraint {
    Constraint::global(Extremum::Greatest, exprs([greatest]).chain(exprs(items)))
}

/// The operands are the result, then the items.
enum Extremum {
    Least,
    Greatest,
}

impl Extremum {
    /// The result and the items, with such signs that it is the greatest of them.
    fn upright(&self, views: &[View]) -> (View, impl Iterator<Item = View> + Clone) {
        let upright =
            move |&view: &View| if let Self::Least = self { view.negative() } else { view };
        (upright(&views[0]), views[1..].iter().map(upright))
    }
}

impl Global for Extremum {
    fn kind(&self) -> &'static str {
        match self {
            Self::Least => "minimum",
            Self::Greatest => "maximum",
        }
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        let function = match self {
            Self::Least => Function::Min,
            Self::Greatest => Function::Max,
        };
        Some(words.equation(function, operands, 0))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let items = values[1..].iter();
        match self {
            Self::Least => items.min() == Some(&values[0]),
            Self::Greatest => items.max() == Some(&values[0]),
        }
    }

    fn slope(&self, _: &[f64]) -> f64 {
        1.0
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Box::new(residue::Record { sign: if matches!(*self, Self::Least) { -1 } else { 1 } }))
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        let (result, items) = self.upright(views);
        parts.add(Part::Greatest { result, items: items.collect() })
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        let (greatest, items) = self.upright(views);
        let Some(floor) = items.clone().map(|it| relaxer.bounds(it).0).max() else { return };
        // It rises above the greatest of the least values by no more than the items do in all.
        let mut ceiling = Affine::number(floor);
        for item in items {
            let (min, max) = relaxer.bounds(item);
            if max > floor {
                relaxer.at_most(item, greatest);
                ceiling = ceiling.plus(1, item).plus(-1, Affine::number(min));
            }
        }
        relaxer.at_most(greatest, ceiling);
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let (result, items) = self.upright(views);
        let (greatest, (result, items)) =
            (Greatest::new(result, items.collect()), views.split_at(1));
        if items.len() <= MAX_SHORT {
            installer.add(Priority::Linear, Short(greatest)).watch(views, Change::Bounds);
        } else {
            let filter =
                Long::new(greatest, installer.new_inbox(items.len()), &mut installer.store);
            (installer.add(Priority::Linear, filter))
                .report(items, Change::Bounds)
                .watch(result, Change::Bounds);
        }
    }
}
