//! Interval arithmetic, with true infinities.

use super::{Relation, Test};
use crate::terms::Domain;

/// The least and greatest value of something. [`Range::INFINITY`] stands for no bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub min: i128,
    pub max: i128,
}

impl Range {
    /// Two numbers within this can be added.
    pub const INFINITY: i128 = (1 << 126) - 1;
    pub const ALL: Self = Self { min: -Self::INFINITY, max: Self::INFINITY };

    /// A bound that is too far out to be exact is loosened.
    pub fn new(min: i128, max: i128) -> Self {
        let most = Self::INFINITY;
        Self { min: min.clamp(-most, most - 1), max: max.clamp(1 - most, most) }
    }

    pub fn of(value: impl Into<i128>) -> Self {
        let value = value.into();
        Self::new(value, value)
    }

    pub fn value(self) -> Option<i128> {
        (self.min == self.max).then_some(self.min)
    }

    pub fn contains(self, value: i128) -> bool {
        (self.min..=self.max).contains(&value)
    }

    pub fn is_within(self, min: impl Into<i128>, max: impl Into<i128>) -> bool {
        min.into() <= self.min && self.max <= max.into()
    }

    pub fn plus(self, other: Self) -> Self {
        let add = |a: i128, b: i128, end| if a == end || b == end { end } else { a + b };
        Self::new(add(self.min, other.min, Self::ALL.min), add(self.max, other.max, Self::ALL.max))
    }

    pub fn times(self, other: Self) -> Self {
        let corners = |a: i128| [a.saturating_mul(other.min), a.saturating_mul(other.max)];
        let ([a, b], [c, d]) = (corners(self.min), corners(self.max));
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    pub fn scaled(self, factor: i128) -> Self {
        match factor {
            1 => self,
            -1 => Self { min: -self.max, max: -self.min },
            _ => self.times(Self::of(factor)),
        }
    }

    pub fn abs(self) -> Self {
        Self { min: self.min.max(-self.max).max(0), max: self.max.max(-self.min) }
    }

    pub fn hull(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The range of a magnitude up to `size`, with the signs that the flags allow.
    pub fn signed(size: i128, may_be_negative: bool, may_be_positive: bool) -> Self {
        Self::new(if may_be_negative { -size } else { 0 }, if may_be_positive { size } else { 0 })
    }
}

/// In a domain that is not empty, the ends of `i64` stand for no bound.
impl From<&Domain> for Range {
    fn from(domain: &Domain) -> Self {
        let (min, max) = domain.bounds();
        Self {
            min: if min == i64::MIN { Self::ALL.min } else { min.into() },
            max: if max == i64::MAX { Self::ALL.max } else { max.into() },
        }
    }
}

/// A bound that no variable can reach is dropped.
impl From<Range> for Domain {
    fn from(Range { min, max }: Range) -> Self {
        let (least, most) = (Self::MIN.into(), Self::MAX.into());
        let min = if min < least { i64::MIN } else { min.min(most) as i64 };
        (min..=if max > most { i64::MAX } else { max.max(least) as i64 }).into()
    }
}

impl Test {
    /// Whether all the values pass, or none does.
    pub fn verdict(&self, Range { min, max }: Range) -> Option<bool> {
        let is_even = match self {
            Self::True | Self::Compare(Relation::AtMost) => self.passes(min) == self.passes(max),
            Self::Compare(_) => min == max || min > 0 || max < 0,
            Self::In(set) => {
                let [min, max] = [min, max].map(|it| it.clamp(i64::MIN.into(), i64::MAX.into()));
                set.is_even_on(min as i64, max as i64)
            }
        };
        is_even.then(|| self.passes(min))
    }
}
