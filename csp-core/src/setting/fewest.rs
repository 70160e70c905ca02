//! Cutting a sufficient set down to what is needed, by Junker's QuickXplain.

/// Some of `items` that suffice, none of which can go, with early ones preferred. All of them must
/// suffice. It asks about `k log n` times to find `k` among `n`.
pub(super) fn fewest<T: Copy>(items: &[T], mut suffices: impl FnMut(&[T]) -> bool) -> Vec<T> {
    let found = needed(&mut Vec::new(), true, items, &mut suffices);
    // The halving takes it that more never does less, which a user's propagator need not honour.
    if found.len() == items.len() || suffices(&found) { found } else { items.to_vec() }
}

fn needed<T: Copy>(
    granted: &mut Vec<T>,
    has_grown: bool,
    items: &[T],
    suffices: &mut dyn FnMut(&[T]) -> bool,
) -> Vec<T> {
    if items.is_empty() || (has_grown && suffices(granted)) {
        return Vec::new();
    }
    if items.len() == 1 {
        return items.to_vec();
    }
    let mut given = |more: &[T], items: &[T]| {
        granted.extend(more);
        let found = needed(granted, !more.is_empty(), items, suffices);
        granted.truncate(granted.len() - more.len());
        found
    };
    let (early, late) = items.split_at(items.len() / 2);
    let late = given(early, late);
    [given(&late, early), late].concat()
}
