//! The facts that reasons and nogoods are made of.

use std::ops::Not;

use super::{Var, View};

/// A statement about one variable. Any `i64` is a valid value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Literal {
    pub var: Var,
    pub sense: Sense,
    pub value: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Sense {
    Equal,
    AtLeast,
    AtMost,
    Different,
}

impl Literal {
    #[inline]
    pub fn new(view: impl Into<View>, sense: Sense, value: i64) -> Self {
        let view = view.into();
        let sense = match sense {
            Sense::AtLeast if view.negated => Sense::AtMost,
            Sense::AtMost if view.negated => Sense::AtLeast,
            sense => sense,
        };
        Self { var: view.var, sense, value: view.inner(value) }
    }

    #[inline]
    pub fn at_least(view: impl Into<View>, value: i64) -> Self {
        Self::new(view, Sense::AtLeast, value)
    }

    #[inline]
    pub fn at_most(view: impl Into<View>, value: i64) -> Self {
        Self::new(view, Sense::AtMost, value)
    }

    #[inline]
    pub fn equal(view: impl Into<View>, value: i64) -> Self {
        Self::new(view, Sense::Equal, value)
    }

    #[inline]
    pub fn different(view: impl Into<View>, value: i64) -> Self {
        Self::new(view, Sense::Different, value)
    }

    /// A view of 0 or 1 is 1.
    #[inline]
    pub fn is_true(view: impl Into<View>) -> Self {
        Self::at_least(view, 1)
    }

    /// Whether it holds when its variable has this value.
    #[inline]
    pub fn allows(self, value: i64) -> bool {
        match self.sense {
            Sense::Equal => value == self.value,
            Sense::AtLeast => value >= self.value,
            Sense::AtMost => value <= self.value,
            Sense::Different => value != self.value,
        }
    }

    /// Whether `other`, which is about the same variable, follows from this alone.
    #[inline]
    pub fn implies(self, other: Self) -> bool {
        match (self.sense, other.sense) {
            (Sense::Equal, _) => other.allows(self.value),
            (Sense::Different, _) => self == other,
            (_, Sense::Different) => !self.allows(other.value),
            (own, theirs) => own == theirs && other.allows(self.value),
        }
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        let (sense, value) = match self.sense {
            Sense::Equal => (Sense::Different, self.value),
            Sense::Different => (Sense::Equal, self.value),
            Sense::AtLeast => (Sense::AtMost, self.value.saturating_sub(1)),
            Sense::AtMost => (Sense::AtLeast, self.value.saturating_add(1)),
        };
        Self { var: self.var, sense, value }
    }
}
