//! The maps and sets of the engine. They keep the order of insertion, so that a walk over one is
//! the same on every machine. Most of their code is compiled once, and a B-tree's for each type.

use foldhash::fast::FixedState;
use indexmap::{IndexMap, IndexSet};

use super::sorting::Sorting;

pub(crate) type Map<K, V> = IndexMap<K, V, FixedState>;
pub(crate) type Set<T> = IndexSet<T, FixedState>;

/// Each item once, in ascending order.
pub(crate) fn ascending<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.order();
    items.dedup();
    items
}

/// The entries, in ascending order of their keys.
pub(crate) fn by_key<K: Ord, V>(map: Map<K, V>) -> Vec<(K, V)> {
    let mut entries = Vec::from_iter(map);
    entries.order_by(|a, b| a.0.cmp(&b.0));
    entries
}
