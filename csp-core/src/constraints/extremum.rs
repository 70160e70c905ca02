//! The least and the greatest of some operands.

mod residue;

use std::sync::Arc;

use super::{Constraint, Global, exprs};
use crate::Domain;
use crate::Expr;
use crate::constraints::residue::Residue;
use crate::kernel::{Change, Conflict, Filter, Installer, Priority, Propagated, Rest, Store, View};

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

impl Global for Extremum {
    fn kind(&self) -> &'static str {
        match self {
            Self::Least => "minimum",
            Self::Greatest => "maximum",
        }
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

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let upright = |view: &View| match *self {
            Self::Least => view.negative(),
            Self::Greatest => *view,
        };
        let items = views[1..].iter().map(upright).collect();
        let filter = Greatest { result: upright(&views[0]), items };
        installer.add(Priority::Linear, filter).watch(views, Change::Bounds);
    }
}

struct Greatest {
    result: View,
    items: Box<[View]>,
}

impl Greatest {
    /// The greatest of the items' lower bounds, and of their upper bounds.
    fn reach(&self, store: &Store) -> (i64, i64) {
        let bounds = self.items.iter().map(|&item| store.bounds(item));
        bounds.fold((i64::MIN, i64::MIN), |all, item| (all.0.max(item.0), all.1.max(item.1)))
    }
}

impl Filter for Greatest {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let reach = self.reach(store);
        store.set_bounds(self.result, reach.0, reach.1)?;
        let (min, max) = store.bounds(self.result);
        // Whether a bound fell into a hole, and so moved further than the result knows.
        let mut overshot = false;
        if max < reach.1 {
            self.items.iter().try_for_each(|&item| store.set_max(item, max))?;
            overshot = self.reach(store).1 < max;
        }
        if reach.0 == max {
            return Ok(Rest::Entailed);
        }
        let mut contenders = self.items.iter().filter(|&&item| store.max(item) >= min);
        let &first = contenders.next().ok_or(Conflict)?;
        if contenders.next().is_none() {
            store.set_min(first, min)?;
            overshot |= store.min(first) > min;
        }
        Ok(if overshot { Rest::Unsettled } else { Rest::Fixpoint })
    }
}

#[cfg(test)]
mod tests {
    use super::{maximum, minimum};
    use crate::testing::{Strength, check};

    #[test]
    fn minimum_is_bounds_consistent() {
        check(Strength::Bounds, |draw| {
            let values = draw.window(6);
            minimum(draw.operands(0..=3, values.clone()), draw.operand(values))
        });
    }

    #[test]
    fn maximum_is_bounds_consistent() {
        check(Strength::Bounds, |draw| {
            let values = draw.window(6);
            maximum(draw.operands(0..=3, values.clone()), draw.operand(values))
        });
    }
}
