//! How the lanes search: which row to branch on, and how hard to propagate.

use std::sync::Arc;

use super::program::{Equation, Extras};

/// Search branches on the open row whose size and handicap add up to the least. A handicap counts
/// sixteenths of a value, so that a small one only breaks ties.
pub(super) const FRACTION_BITS: u32 = 4;
/// The handicap that is worth one more value in the domain.
pub(super) const ONE_VALUE: u32 = 1 << FRACTION_BITS;
/// The handicap that puts a row after all that have none.
pub(super) const LAST: u32 = 64 * ONE_VALUE;
/// A size and a handicap stay below this, which the narrowest word can hold.
pub(super) const SCORE_LIMIT: u32 = 1 << 14;
pub(super) const MAX_HANDICAP: u32 = SCORE_LIMIT - 66 * ONE_VALUE;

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
