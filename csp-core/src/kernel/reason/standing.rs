//! What it would cost to cite something, so that a propagator can choose among arguments.

use std::iter::from_fn;

use super::Reason;
use crate::kernel::{Literal, Position, View};

/// Where a value stands within a reason's domains. The lesser is the better to cite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// The root or the supposition rules it out, so its lack need not be cited.
    Barred,
    /// It went with this entry.
    Lost(Position),
    Present,
}

impl Reason<'_> {
    #[inline]
    pub fn standing(&self, view: View, value: i64) -> Standing {
        let (var, value, supposed) = (view.var, view.inner(value), &self.supposed);
        if var == supposed.var
            && (value < supposed.low || value > supposed.high || supposed.skipped == Some(value))
        {
            return Standing::Barred;
        } else if self.store.contains(var, value) {
            return Standing::Present;
        }
        match self.store.fact(Literal::different(var, value)) {
            None => Standing::Barred,
            Some(fact) if fact.position < self.at => Standing::Lost(fact.position),
            Some(_) => Standing::Present,
        }
    }

    /// Since when a literal that holds has held, unless it is the root's or about the subject.
    #[inline]
    pub fn since(&self, literal: Literal) -> Option<Position> {
        (literal.var != self.supposed.var).then(|| self.store.fact(literal))?.map(|it| it.position)
    }

    /// The bounds that need not be cited: those of the root, within the supposition.
    #[inline]
    pub fn free_bounds(&self, view: View) -> (i64, i64) {
        let (mut min, mut max) = self.store.root_bounds(view.var);
        if view.var == self.supposed.var {
            (min, max) = (min.max(self.supposed.low), max.min(self.supposed.high));
        }
        view.outer_bounds((min, max))
    }

    /// The value that the view was fixed to, if that is what is being explained.
    #[inline]
    pub fn denied(&self, view: View) -> Option<i64> {
        self.supposed.skipped.filter(|_| view.var == self.supposed.var).map(|it| view.outer(it))
    }

    /// Whether `value` is all that the view has. It is quick when the answer is no.
    #[inline]
    pub fn is_only(&self, view: View, value: i64) -> bool {
        (view.var == self.supposed.var || self.store.value(view) == Some(value))
            && self.value(view) == Some(value)
    }

    /// The view has at least so many values.
    #[inline]
    pub fn least_size(&self, view: View) -> u64 {
        if view.var == self.supposed.var { 1 } else { self.store.size(view) }
    }

    /// The values, in ascending order of the view's variable.
    #[inline]
    pub fn values(&self, view: View) -> impl Iterator<Item = i64> {
        let (mut next, max) = self.var_bounds(view.var);
        from_fn(move || {
            while next <= max {
                let Some((_, last)) = self.missing(view.var, next) else {
                    next += 1;
                    return Some(view.outer(next - 1));
                };
                next = last + 1;
            }
            None
        })
    }
}
