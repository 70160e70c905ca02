//! Operands that take pairwise different values.

mod bounds;
mod domain;
mod except;
mod meaning;
mod narrow;
mod parts;
mod permutation;
mod reasons;
mod relax;
pub(super) mod residue;
pub(crate) mod same;
pub(crate) mod sum;
#[cfg(test)]
mod tests;
pub(crate) mod total;
mod value;
mod value_set;
mod wording;

use self::bounds::BoundsFilter;
use self::domain::DomainFilter;
pub use self::except::all_different_except;
pub(crate) use self::meaning::is_satisfied;
use self::permutation::PermutationFilter;
pub(super) use self::reasons::clash;
pub(super) use self::relax::relax;
use self::value::ValueFilter;
pub(crate) use self::value_set::ValueSet;
use super::backoff::{Backoff, add_strong};
use super::linear::{self, Linear};
use super::{Constraint, Rule};
use crate::kernel::{Change, Installer, Priority, Store, View};
use crate::terms::Sorting;
use crate::{Consistency, Domain, Expr};

/// No two of `items` are equal.
///
/// It offers every [`Consistency`]. By default it removes taken values, places a value that has
/// one place left in a permutation of up to 64, and reasons on bounds for as long as that prunes.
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

/// Whether the operands lack most of the values between their bounds.
fn is_scattered(views: &[View], store: &Store) -> bool {
    let span = |&view: &View| u128::from(store.max(view).abs_diff(store.min(view))) + 1;
    views.iter().map(span).sum::<u128>()
        > views.iter().map(|&it| 2 * u128::from(store.size(it))).sum()
}

pub(crate) fn install(views: &[View], installer: &mut Installer) {
    let mut sorted = views.to_vec();
    sorted.order();
    if sorted.windows(2).any(|pair| pair[0] == pair[1]) {
        // The filters would see this only value by value.
        return linear::install(&Linear::FALSE, installer);
    }
    let (consistency, store) = (installer.consistency, &mut installer.store);
    if consistency == Consistency::Auto
        && let Some(filter) = PermutationFilter::new(views, store)
    {
        installer.add(Priority::Linear, filter).watch(views, Change::Domain);
    } else {
        let filter = ValueFilter::new(views, Domain::default(), store);
        installer.add(Priority::Linear, filter).watch(views, Change::Fixed);
    }
    // These have a later priority, so they may take it that no open operand has a taken value.
    match consistency {
        Consistency::Value => {}
        // Bounds say little of scattered values, and a search that learns can afford more.
        Consistency::Auto if installer.learns() && is_scattered(views, &installer.store) => {
            add_strong(
                DomainFilter::new(views, &Domain::default(), &mut installer.store),
                views,
                installer,
            );
        }
        Consistency::Auto => {
            let filter = BoundsFilter::new(views, &mut installer.store);
            let filter = Backoff::new(filter, 16 * views.len() as u64);
            installer.add(Priority::Costly, filter).watch(views, Change::Bounds);
        }
        Consistency::Bounds => {
            let filter = BoundsFilter::new(views, &mut installer.store);
            installer.add(Priority::Costly, filter).watch(views, Change::Bounds);
        }
        Consistency::Domain => {
            let filter = DomainFilter::new(views, &Domain::default(), &mut installer.store);
            installer.add(Priority::Last, filter).watch(views, Change::Domain);
        }
    }
}
