use std::fmt;
use std::ops::{Range, RangeInclusive};

use smallvec::SmallVec;

/// A set of integers, stored as ranges so that `{1, 10^9}` costs bytes.
///
/// ```
/// use csp_core::Domain;
///
/// let primes = Domain::from([2, 3, 5, 7]);
/// assert_eq!(primes.intersection(&(3..=6).into()).to_string(), "{3, 5}");
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Domain {
    /// Ascending, inclusive and never touching, so equal sets are equal values.
    ranges: SmallVec<[(i64, i64); 1]>,
}

impl Domain {
    /// The least value that a variable can take: −2^62.
    pub const MIN: i64 = -Self::MAX;
    /// The greatest value that a variable can take: 2^62.
    pub const MAX: i64 = 1 << 62;

    /// The union of some ranges, which may overlap and come in any order.
    pub fn from_ranges(ranges: impl IntoIterator<Item = RangeInclusive<i64>>) -> Self {
        let ranges = ranges.into_iter().filter(|range| !range.is_empty());
        Self::merged(ranges.map(RangeInclusive::into_inner).collect())
    }

    /// Apart from its generic caller, so that it is compiled once.
    fn merged(mut ranges: SmallVec<[(i64, i64); 1]>) -> Self {
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        ranges.shrink_to_fit();
        Self { ranges }
    }

    /// The least value, unless the set is empty.
    pub fn min(&self) -> Option<i64> {
        self.ranges.first().map(|range| range.0)
    }

    /// The greatest value, unless the set is empty.
    pub fn max(&self) -> Option<i64> {
        self.ranges.last().map(|range| range.1)
    }

    /// The only value, if there is exactly one.
    pub fn value(&self) -> Option<i64> {
        self.min().filter(|_| self.min() == self.max())
    }

    /// How many values there are, or `u64::MAX` for the set of every `i64`.
    pub fn len(&self) -> u64 {
        let lengths = self.ranges.iter().map(|&(low, high)| high.abs_diff(low).saturating_add(1));
        lengths.fold(0, u64::saturating_add)
    }

    /// Whether there is no value.
    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    /// Whether `value` is in the set.
    pub fn contains(&self, value: i64) -> bool {
        self.first_from(value) == Some(value)
    }

    /// The values in ascending order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = i64> + '_ {
        self.ranges().flatten()
    }

    /// The longest runs of consecutive values, in ascending order.
    pub fn ranges(&self) -> impl DoubleEndedIterator<Item = RangeInclusive<i64>> + '_ {
        self.ranges.iter().map(|&(low, high)| low..=high)
    }

    /// The values that are in both sets.
    pub fn intersection(&self, other: &Self) -> Self {
        let (mut left, mut right) = (&self.ranges[..], &other.ranges[..]);
        let mut ranges = SmallVec::new();
        while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right) {
            let (low, high) = (a.0.max(b.0), a.1.min(b.1));
            if low <= high {
                ranges.push((low, high));
            }
            if a.1 < b.1 { left = left_rest } else { right = right_rest }
        }
        Self { ranges }
    }

    /// The values of this set that are not in `other`.
    pub fn difference(&self, other: &Self) -> Self {
        self.intersection(&other.complement())
    }

    /// Every `i64` that is not in the set.
    pub(crate) fn complement(&self) -> Self {
        let mut ranges = SmallVec::new();
        let mut from = Some(i64::MIN);
        for &(low, high) in &self.ranges {
            ranges.extend(from.filter(|&from| from < low).map(|from| (from, low - 1)));
            from = high.checked_add(1);
        }
        ranges.extend(from.map(|from| (from, i64::MAX)));
        Self { ranges }
    }

    /// The least value that is at least `value`.
    pub(crate) fn first_from(&self, value: i64) -> Option<i64> {
        let place = self.ranges.partition_point(|range| range.1 < value);
        self.ranges.get(place).map(|range| range.0.max(value))
    }

    /// Whether the set has all of `min..=max` or none of it.
    pub(crate) fn is_even_on(&self, min: i64, max: i64) -> bool {
        let next = self.ranges.get(self.ranges.partition_point(|range| range.1 < min));
        next.is_none_or(|&(low, high)| low > max || (low <= min && high >= max))
    }

    /// The least and greatest value of a set that is not empty.
    pub(crate) fn bounds(&self) -> (i64, i64) {
        (self.ranges[0].0, self.ranges[self.ranges.len() - 1].1)
    }

    /// Whether it is two values in a row, which the engines treat as a Boolean's.
    pub(crate) fn is_boolean(&self) -> bool {
        matches!(self.ranges[..], [(min, max)] if max.abs_diff(min) == 1)
    }

    /// `±value + offset` for each value, less those that no variable can take.
    pub(crate) fn moved(&self, negated: bool, offset: i128) -> Self {
        Self::from_ranges(self.ranges.iter().map(|&(low, high)| {
            let (low, high) = (i128::from(low), i128::from(high));
            let (low, high) = if negated { (-high, -low) } else { (low, high) };
            Self::clipped(low + offset, high + offset)
        }))
    }

    /// The part of `low..=high` that a variable can take.
    pub(crate) fn clipped(low: i128, high: i128) -> RangeInclusive<i64> {
        let (min, max) = (i128::from(Self::MIN), i128::from(Self::MAX));
        low.clamp(min, max + 1) as i64..=high.clamp(min - 1, max) as i64
    }
}

impl From<RangeInclusive<i64>> for Domain {
    fn from(range: RangeInclusive<i64>) -> Self {
        Self { ranges: (!range.is_empty()).then(|| range.into_inner()).into_iter().collect() }
    }
}

impl From<Range<i64>> for Domain {
    fn from(range: Range<i64>) -> Self {
        if range.is_empty() { Self::default() } else { (range.start..=range.end - 1).into() }
    }
}

impl<const N: usize> From<[i64; N]> for Domain {
    fn from(values: [i64; N]) -> Self {
        values.into_iter().collect()
    }
}

impl From<&[i64]> for Domain {
    fn from(values: &[i64]) -> Self {
        values.iter().copied().collect()
    }
}

impl From<Vec<i64>> for Domain {
    fn from(values: Vec<i64>) -> Self {
        values.into_iter().collect()
    }
}

impl From<&Domain> for Domain {
    fn from(domain: &Domain) -> Self {
        domain.clone()
    }
}

impl FromIterator<i64> for Domain {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        Self::from_ranges(values.into_iter().map(|value| value..=value))
    }
}

/// Writes `{1, 2, 5..9}`, where a range includes both ends.
impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("{")?;
        for (place, &(low, high)) in self.ranges.iter().enumerate() {
            let separator = if place == 0 { "" } else { ", " };
            match high.abs_diff(low) {
                0 => write!(f, "{separator}{low}")?,
                1 => write!(f, "{separator}{low}, {high}")?,
                _ => write!(f, "{separator}{low}..{high}")?,
            }
        }
        f.write_str("}")
    }
}

impl fmt::Debug for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn set_operations_agree_with_plain_sets() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let [a, b]: [BTreeSet<i64>; 2] =
                [(); 2].map(|()| (0..rng.u32(..12)).map(|_| rng.i64(-6..6)).collect());
            let [left, right] = [&a, &b].map(|set| Domain::from_iter(set.iter().copied()));
            assert_eq!(left.len(), a.len() as u64);
            assert!((-8..8).all(|value| left.contains(value) == a.contains(&value)));
            assert_eq!(left.intersection(&right), a.intersection(&b).copied().collect());
            assert_eq!(left.difference(&right), a.difference(&b).copied().collect());
            assert_eq!(left.moved(true, 3), a.iter().map(|value| 3 - value).collect());
        }
    }

    #[test]
    fn the_ends_of_i64_do_not_wrap() {
        let ends = Domain::from([i64::MIN, i64::MAX]);
        assert_eq!(ends.complement(), (i64::MIN + 1..i64::MAX).into());
        assert_eq!(Domain::default().complement().len(), u64::MAX);
        assert!(ends.moved(true, 0).is_empty());
    }
}
