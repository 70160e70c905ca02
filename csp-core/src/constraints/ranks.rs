//! Numbers items from 0 without gaps, in ascending order.

/// The distinct items in ascending order, and the place of each item among them.
pub(super) fn ranked<T: Copy + Ord>(items: impl Iterator<Item = T> + Clone) -> (Vec<T>, Vec<u32>) {
    let mut distinct: Vec<_> = items.clone().collect();
    distinct.sort_unstable();
    distinct.dedup();
    distinct.shrink_to_fit();
    let ranks = items.map(|item| distinct.partition_point(|&it| it < item) as u32).collect();
    (distinct, ranks)
}
