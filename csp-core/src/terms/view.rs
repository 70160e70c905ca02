use crate::Domain;

/// A variable of the compiled problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Var(pub u32);

impl Var {
    /// Always 0. Constants are views of it.
    pub const ZERO: Self = Self(0);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// `±var + offset`. Presolve sees to it that all its values lie within ±2^62.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct View {
    pub var: Var,
    pub negated: bool,
    pub offset: i64,
}

impl View {
    pub fn constant(value: i64) -> Self {
        Self { var: Var::ZERO, negated: false, offset: value }
    }

    /// `var`, or `-var` if `negated`.
    #[inline]
    pub fn signed(var: Var, negated: bool) -> Self {
        Self { var, negated, offset: 0 }
    }

    /// The view's value when its variable is `inner`.
    #[inline]
    pub fn outer(self, inner: i64) -> i64 {
        if self.negated { self.offset - inner } else { self.offset + inner }
    }

    /// The variable's value when the view is `outer`. It saturates, which keeps a value that is
    /// beyond every domain beyond every domain.
    #[inline]
    pub fn inner(self, outer: i64) -> i64 {
        if self.negated {
            self.offset.saturating_sub(outer)
        } else {
            outer.saturating_sub(self.offset)
        }
    }

    /// The view's bounds when its variable has these.
    #[inline]
    pub fn outer_bounds(self, (min, max): (i64, i64)) -> (i64, i64) {
        if self.negated {
            (self.outer(max), self.outer(min))
        } else {
            (self.outer(min), self.outer(max))
        }
    }

    pub fn outer_domain(self, inner: &Domain) -> Domain {
        inner.moved(self.negated, self.offset.into())
    }

    /// `-self`
    pub fn negative(self) -> Self {
        Self { var: self.var, negated: !self.negated, offset: -self.offset }
    }
}

impl From<Var> for View {
    #[inline]
    fn from(var: Var) -> Self {
        Self { var, negated: false, offset: 0 }
    }
}
