//! Why no item that the index can pick equals the value.

use smallvec::SmallVec;

use crate::kernel::{Literal, Reason, Standing, View};

/// Each place is gone from the index, or its item is apart from the value.
pub(in crate::constraints) fn no_item_fits(
    index: View,
    items: &[View],
    value: View,
    reason: &mut Reason,
) -> Option<()> {
    if let Some(place) = reason.value(index) {
        reason.cite(Literal::equal(index, place));
        let item = super::index::item_at(items, place);
        return item.map_or(Some(()), |&item| reason.cite_apart(item, value, i64::MIN));
    }
    let (first, last) = reason.free_bounds(index);
    let (least, most) = reason.free_bounds(value);
    let mut gone = SmallVec::<[i64; 32]>::new();
    for place in first.max(0)..=last.min(items.len() as i64 - 1) {
        let item = items[place as usize];
        let (min, max) = reason.free_bounds(item);
        match reason.standing(index, place) {
            _ if max < least || min > most => {}
            Standing::Barred => {}
            Standing::Lost(_) => gone.push(place),
            Standing::Present => reason.cite_apart(item, value, i64::MIN)?,
        }
    }
    reason.cite_lacking(index, gone)
}
