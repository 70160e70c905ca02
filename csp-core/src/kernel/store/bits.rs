//! Masks and shifts for domains that fit one word.

/// Bits `low..=high`, both within `0..64`.
#[inline]
pub(super) fn bit_range(low: i64, high: i64) -> u64 {
    (u64::MAX << low) & (u64::MAX >> (63 - high))
}

/// `bits` moved up by `by` places, or down if that is negative.
#[inline]
pub(super) fn shifted(bits: u64, by: i64) -> u64 {
    let places = by.unsigned_abs().min(64) as u32;
    if by >= 0 { bits.unbounded_shl(places) } else { bits.unbounded_shr(places) }
}
