//! One variable's bounds, and its values as bits or their number.

use super::bits::bit_range;
use super::holes::Holes;
use crate::Domain;

/// Marks a slot whose domain fits one word.
pub(super) const NARROW: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub min: i64,
    pub max: i64,
    /// If narrow, bit `i` stands for the value `base + i`. Otherwise the number of values.
    pub word: u64,
    pub base: i64,
    /// An index into `Store::holes`, or `NARROW`.
    pub holes: u32,
    /// The level at which the slot was last saved: once a level is enough.
    pub saved_at: u32,
}

impl Slot {
    pub fn new(domain: &Domain, holes: &mut Vec<Holes>) -> Self {
        let (min, max) = domain.bounds();
        let mut slot = Self { min, max, word: 0, base: min, holes: NARROW, saved_at: 0 };
        if max.abs_diff(min) < 64 {
            for range in domain.ranges() {
                slot.word |= bit_range(range.start() - min, range.end() - min);
            }
        } else {
            (slot.word, slot.holes) = (domain.len(), holes.len() as u32);
            holes.push(Holes::of(domain));
        }
        slot
    }

    #[inline]
    pub fn is_narrow(&self) -> bool {
        self.holes == NARROW
    }

    /// Whether a wide domain has no hole between its bounds.
    #[inline]
    pub fn is_interval(&self) -> bool {
        self.word == self.max.abs_diff(self.min) + 1
    }
}
