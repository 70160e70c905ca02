//! Why a value cannot occur as often as its total says.

use smallvec::SmallVec;

use crate::kernel::{Literal, Reason, Standing, View};

/// While the counted value has more candidates than a mask has bits, they are not tried one by one.
pub(super) const MAX_CANDIDATES: usize = 64;
/// The work of finding in the log when an item lost a value.
const STEPS_PER_ITEM: usize = 8;

/// Each candidate for the value is miscounted, or else it must occur and no item can equal it.
pub(super) fn no_value_fits(
    items: &[View],
    value: View,
    total: View,
    reason: &mut Reason,
) -> Option<()> {
    let candidates: SmallVec<[_; 4]> = reason.values(value).take(MAX_CANDIDATES + 1).collect();
    if candidates.len() <= MAX_CANDIDATES {
        reason.cite_domain(value);
        return candidates
            .into_iter()
            .try_for_each(|value| miscounted(items, value, total, reason));
    }
    let length = items.len() as i64;
    if reason.first_from(total, 0).is_none_or(|total| total > length) {
        reason.cite_absent(total, 0, length);
        return Some(());
    }
    reason.cite_lacking(total, [0])?;
    items.iter().try_for_each(|&item| reason.cite_apart(item, value, i64::MIN))
}

/// The total has no value between how many items must equal `value` and how many can. It cites
/// nothing unless that is so.
pub(super) fn miscounted(
    items: &[View],
    value: i64,
    total: View,
    reason: &mut Reason,
) -> Option<()> {
    let (mut equal, mut different) = (SmallVec::<[_; 32]>::new(), SmallVec::<[_; 32]>::new());
    let mut possible = items.len() as i64;
    reason.work += STEPS_PER_ITEM * items.len();
    for &item in items {
        match reason.standing(item, value) {
            Standing::Barred => possible -= 1,
            Standing::Lost(_) => different.push(Literal::different(item, value)),
            Standing::Present if reason.is_only(item, value) => {
                equal.push(Literal::equal(item, value))
            }
            Standing::Present => {}
        }
    }
    let (least, most) = (equal.len() as i64, possible - different.len() as i64);
    if reason.first_from(total, least).is_some_and(|total| total <= most) {
        return None;
    }
    // Only so many items are cited as it takes to get clear of the total's values on either side.
    let (free_min, free_max) = reason.free_bounds(total);
    let below = reason.first_from(total.negative(), -least).map_or(-1, |negated| -negated);
    let above = reason.first_from(total, most).unwrap_or(i64::MAX);
    let low = if free_max < least { free_max } else { below }.max(-1) + 1;
    let high = (if free_min > most { free_min } else { above } - 1).min(possible);
    reason.cite_oldest(&mut equal, low as usize);
    reason.cite_oldest(&mut different, (possible - high) as usize);
    reason.cite_absent(total, low, high);
    Some(())
}
