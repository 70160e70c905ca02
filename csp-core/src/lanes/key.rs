//! A node's next choice in one word: the row to branch on, and how many values are left to try.
//!
//! ```text
//! [ row + 1 | size ]
//! ```

use super::vector::Word;

/// The key of a node that does not branch.
pub(super) const NONE: u64 = 0;
/// So many leave the sign of the narrowest word clear.
pub(super) const MAX_ROWS: usize = (1 << (u16::BITS - 1 - size_bits::<u16>())) - 1;

pub(super) const fn size_bits<W: Word>() -> u32 {
    W::BITS.ilog2() + 1
}

pub(super) const fn size_mask<W: Word>() -> u64 {
    (1 << size_bits::<W>()) - 1
}

#[inline(always)]
pub(super) fn new<W: Word>(row: usize, size: u64) -> u64 {
    (row as u64 + 1) << size_bits::<W>() | size
}

/// `NONE` gives a row that no program has.
#[inline]
pub(super) fn row<W: Word>(key: u64) -> usize {
    ((key >> size_bits::<W>()) as usize).wrapping_sub(1)
}
