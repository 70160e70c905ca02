//! Intervals. Arithmetic on their ends saturates, which loses nothing: a number that does not fit
//! an `i64` and the end of `i64` that stands for it are both beyond every domain.

use crate::kernel::{Store, View};

#[derive(Clone, Copy)]
pub(super) struct Span {
    pub min: i64,
    pub max: i64,
}

impl Span {
    pub fn new(min: i64, max: i64) -> Self {
        Self { min, max }
    }

    /// The part within `min..=max`, unless there is none.
    #[inline]
    pub fn within(self, min: i64, max: i64) -> Option<Self> {
        Some(Self::new(self.min.max(min), self.max.min(max))).filter(|span| span.min <= span.max)
    }
}

/// What the rules read: an operand's domain when they prune, and a span when they explain.
pub(super) trait Extent: Copy {
    /// From the first value that is at least `min` to the last, if there are such values.
    fn tail(self, min: i64) -> Option<Span>;

    fn signed(self, is_negative: bool) -> Self;

    /// The magnitudes of the values that are negative, or else of those that are not.
    #[inline]
    fn magnitudes(self, is_negative: bool) -> Option<Span> {
        self.signed(is_negative).tail(is_negative.into())
    }
}

impl Extent for Span {
    #[inline]
    fn tail(self, min: i64) -> Option<Span> {
        self.within(min, self.max)
    }

    #[inline]
    fn signed(self, is_negative: bool) -> Self {
        if is_negative { Self::new(-self.max, -self.min) } else { self }
    }
}

impl Extent for (View, &Store) {
    #[inline]
    fn tail(self, min: i64) -> Option<Span> {
        Some(Span::new(self.1.first_from(self.0, min)?, self.1.max(self.0)))
    }

    #[inline]
    fn signed(self, is_negative: bool) -> Self {
        (if is_negative { self.0.negative() } else { self.0 }, self.1)
    }
}

/// The least spans of the three operands that cover some cases.
pub(super) struct Hull(pub [Span; 3]);

impl Hull {
    pub const EMPTY: Self = Self([Span { min: i64::MAX, max: i64::MIN }; 3]);

    #[inline]
    pub fn cover(&mut self, case: [Span; 3]) {
        for (all, span) in self.0.iter_mut().zip(case) {
            *all = Span::new(all.min.min(span.min), all.max.max(span.max));
        }
    }
}
