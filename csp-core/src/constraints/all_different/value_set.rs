//! A few values that lie close together.

use crate::constraints::algorithms::ones;
use crate::kernel::{Reason, View};

/// Bit `i` stands for `least + i`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ValueSet {
    pub least: i64,
    pub bits: u64,
}

impl ValueSet {
    /// The value that a bit stands for.
    #[inline]
    pub fn at(self, place: usize) -> i64 {
        self.least + place as i64
    }

    /// The bit of a value, or 0 if it is none of these.
    pub fn bit(self, value: i64) -> u64 {
        u32::try_from(value.saturating_sub(self.least)).map_or(0, |place| 1u64.unbounded_shl(place))
            & self.bits
    }

    /// The bit of the value that a peer takes, if it is the subject or, after a failure, fixed. Else 0.
    pub(super) fn barred_by(self, peer: View, reason: &Reason) -> u64 {
        let is_concerned = reason.subject().is_none_or(|it| it == peer.var);
        is_concerned.then(|| reason.value(peer)).flatten().map_or(0, |value| self.bit(value))
    }

    pub fn greatest(self) -> i64 {
        self.least + i64::from(self.bits.ilog2())
    }

    pub fn iter(self) -> impl Iterator<Item = i64> {
        ones(self.bits).map(move |place| self.at(place))
    }

    pub fn count(self) -> usize {
        self.bits.count_ones() as usize
    }

    pub fn negative(self) -> Self {
        Self {
            least: -self.greatest(),
            bits: self.bits.reverse_bits() >> self.bits.leading_zeros(),
        }
    }

    /// The bits as seen from a value that is no greater than the least, and near enough.
    pub fn from(self, base: i64) -> u64 {
        self.bits << (self.least - base)
    }

    /// Unless they lie too far apart.
    pub fn union(self, other: Self) -> Option<Self> {
        let least = self.least.min(other.least);
        (self.greatest().max(other.greatest()) - least < 64)
            .then(|| Self { least, bits: self.from(least) | other.from(least) })
    }

    pub fn without(self, value: i64) -> Option<Self> {
        self.keeping(!self.bit(value))
    }

    /// Unless none is left.
    pub fn keeping(self, bits: u64) -> Option<Self> {
        let bits = Some(self.bits & bits).filter(|&it| it != 0)?;
        let skipped = bits.trailing_zeros();
        Some(Self { least: self.least + i64::from(skipped), bits: bits >> skipped })
    }
}
