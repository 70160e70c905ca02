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

    /// From the view's first value that is at least `min` to its last, if it has such values.
    #[inline]
    pub fn of(view: View, min: i64, store: &Store) -> Option<Self> {
        Some(Self::new(store.first_from(view, min)?, store.max(view)))
    }

    /// The magnitudes of the view's values that are negative, or else of those that are not.
    #[inline]
    pub fn magnitudes(view: View, is_negative: bool, store: &Store) -> Option<Self> {
        Self::of(signed(view, is_negative), is_negative.into(), store)
    }

    /// The part within `min..=max`, unless there is none.
    #[inline]
    pub fn within(self, min: i64, max: i64) -> Option<Self> {
        Some(Self::new(self.min.max(min), self.max.min(max))).filter(|span| span.min <= span.max)
    }

    #[inline]
    pub fn signed(self, is_negative: bool) -> Self {
        if is_negative { Self::new(-self.max, -self.min) } else { self }
    }
}

#[inline]
pub(super) fn signed(view: View, is_negative: bool) -> View {
    if is_negative { view.negative() } else { view }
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
