//! Counting several values at once.

mod filters;
mod scope;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use smallvec::SmallVec;

use self::filters::{Distribution, Tally};
use self::scope::Scope;
use super::occurrences;
use crate::constraints::backoff::add_strong;
use crate::constraints::parts::Parts;
use crate::constraints::residue::Residue;
use crate::constraints::{Constraint, Global, Operands, Relaxer, Tallies, exprs};
use crate::kernel::{Change, Installer, Priority, View};
use crate::terms::words::listed;
use crate::terms::{Phrases, Sorting};
use crate::{Domain, Expr};

/// For each `(value, total)` of `totals`, exactly `total` of `items` equal `value`. Other values
/// may occur freely.
///
/// With [`Consistency::Domain`](crate::Consistency::Domain) the items keep only values that the
/// bounds of the totals allow. By default it reasons so for as long as that prunes.
///
/// ```
/// use csp_core::{Model, global_cardinality};
///
/// // A number whose first digit counts its zeros, the second its ones, and so on.
/// let mut model = Model::new();
/// let digits: [_; 10] = model.int_vars(0..=9);
/// model.post(global_cardinality(digits, (0..).zip(digits)));
/// let solution = model.compile()?.solutions().next().unwrap();
/// assert_eq!(solution.values(), [6, 2, 1, 0, 0, 0, 1, 0, 0, 0]);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn global_cardinality(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    totals: impl IntoIterator<Item = (i64, impl Into<Expr>)>,
) -> Constraint {
    let (values, totals): (Vec<_>, Vec<_>) = totals.into_iter().unzip();
    Constraint::global(Cardinality { values }, exprs(totals).chain(exprs(items)))
}

/// The operands are a total for each value, and then the items.
struct Cardinality {
    values: Vec<i64>,
}

impl Global for Cardinality {
    fn kind(&self) -> &'static str {
        "global_cardinality"
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        let (totals, items) = operands.split_at(self.values.len());
        let pairs = self.values.iter().zip(totals);
        let totals =
            listed(pairs, ", ", |(value, total)| format!("{value}: {}", words.expr(total)));
        Some(format!("global_cardinality({}, {{{totals}}})", words.array(items)))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let (totals, items) = values.split_at(self.values.len());
        let mut items = SmallVec::<[i64; 16]>::from_slice(items);
        items.order();
        let occurrences = |value| {
            (items.partition_point(|it| it <= value) - items.partition_point(|it| it < value))
                as i64
        };
        self.values.iter().zip(totals).all(|(value, &total)| occurrences(value) == total)
    }

    fn tallies(&self, &Operands { count, number, .. }: &Operands) -> Option<Tallies> {
        let totals = self.values.iter().enumerate().map(|(at, &value)| Some((value, number(at)?)));
        Some(Tallies { totals: totals.collect::<Option<_>>()?, items: self.values.len()..count })
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Box::new(super::residue::Occurrences::new(self.values.clone(), 0)))
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        let (totals, items) = views.split_at(self.values.len());
        self.values.iter().zip(totals).try_for_each(|(&value, &total)| {
            let value = View::constant(value.clamp(Domain::MIN - 1, Domain::MAX + 1));
            super::parts::count(items, value, total, parts)
        })
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        let (totals, items) = views.split_at(self.values.len());
        if relaxer.affords(items.len().saturating_mul(totals.len())) {
            self.values
                .iter()
                .zip(totals)
                .for_each(|(&value, &total)| relaxer.tally(items, value, total));
        }
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let (totals, items) = views.split_at(self.values.len());
        let mut bins: Vec<_> = self.values.iter().copied().zip(totals.iter().copied()).collect();
        bins.order();
        bins.dedup_by(|&mut (value, total), kept| {
            if value == kept.0 && installer.admits(items.len()) {
                let value = View::constant(value.clamp(Domain::MIN - 1, Domain::MAX + 1));
                occurrences::install(items, value, total, installer);
            }
            value == kept.0
        });
        let scope = Scope { items: items.into(), bins: bins.into() };
        (installer.add(Priority::Costly, Tally::new(scope.clone())))
            .watch(items, Change::Domain)
            .watch(totals, Change::Bounds);
        add_strong(Distribution::new(scope), views, installer);
    }
}
