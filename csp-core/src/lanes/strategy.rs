//! How the lanes search: which row to branch on, and how hard to propagate.

use std::sync::Arc;

use super::program::{Equation, Extras};

/// Search branches on the open row with the least key:
///
/// ```text
///  30             17 16      7 6    0
/// [ size + handicap |   row   | size ]
/// ```
pub(super) mod key {
    /// A branching key has this many bits for the row.
    pub const ROW_BITS: u32 = 10;
    pub const SIZE_BITS: u32 = 7;
    pub const SIZE_MASK: u64 = (1 << SIZE_BITS) - 1;
    pub const ROW_MASK: u64 = ((1 << ROW_BITS) - 1) << SIZE_BITS;
    pub const SCORE_SHIFT: u32 = SIZE_BITS + ROW_BITS;
    /// Scores count sixteenths of a value, so that a small handicap only breaks ties.
    pub const FRACTION_BITS: u32 = 4;
    /// Greater than any real key. With size 0 it is also the key of a node that does not branch.
    pub const NONE: u64 = i32::MAX as u64 & !SIZE_MASK;
}

/// The handicap that is worth one more value in the domain.
pub(super) const ONE_VALUE: u32 = 1 << key::FRACTION_BITS;
/// The handicap that puts a row after all that have none.
pub(super) const LAST: u32 = 64 * ONE_VALUE;
pub(super) const MAX_HANDICAP: u32 = (1 << (31 - key::SCORE_SHIFT)) - 66 * ONE_VALUE;
/// One row number is left free for `key::NONE`.
pub(super) const MAX_ROWS: usize = (1 << key::ROW_BITS) - 1;

#[derive(Clone, PartialEq)]
pub(crate) struct Strategy {
    /// By row: what is added to its size when choosing. `None` if search must not branch on it.
    pub(super) handicaps: Vec<Option<u32>>,
    /// Whether tight all-different groups count their values.
    pub(super) counts_values: bool,
    /// Whether a sweep that fixes a row is followed by another before the next choice.
    pub(super) is_patient: bool,
    /// Groups in which search may branch on the place of a value instead.
    pub(super) by_place: Vec<usize>,
    /// Which value to place first, among those with the fewest places.
    pub(super) places_highest: bool,
    pub(super) implied: Vec<Equation>,
    pub(super) extras: Arc<Extras>,
    /// Whether search keeps changing the handicaps by what fails.
    pub(super) adapts: bool,
}
