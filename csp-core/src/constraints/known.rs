//! Domains as they are or as they were, so that one argument serves to prune, explain and word.

use crate::kernel::{Literal, Position, Reason, Sense, Store, View};

/// A pass over so many items takes far longer than reading the clock.
const LONG_SCAN: usize = 1 << 10;

pub(crate) trait Known {
    fn is_running(&self) -> bool;

    /// Asked before each pass of a quadratic loop that cannot spend. It gives `None` after a limit.
    #[inline]
    fn may_scan(&self, length: usize) -> Option<()> {
        (length < LONG_SCAN || self.is_running()).then_some(())
    }

    fn range(&self, view: View) -> (i64, i64);

    fn has(&self, view: View, value: i64) -> bool;

    /// For a literal that holds: the earlier, the better it is to cite.
    fn age(&self, _literal: Literal) -> Position {
        0
    }

    #[inline]
    fn only(&self, view: View) -> Option<i64> {
        let (min, max) = self.range(view);
        (min == max).then_some(min)
    }

    /// Whether a literal is sure to hold or sure to fail.
    #[inline]
    fn judge(&self, literal: Literal) -> Option<bool> {
        self.judge_by_domain(literal)
    }

    #[inline]
    fn judge_by_domain(&self, literal: Literal) -> Option<bool> {
        let (min, max) = self.range(literal.var.into());
        let Literal { var, sense, value } = literal;
        let (holds, fails) = match sense {
            Sense::AtLeast => (min >= value, max < value),
            Sense::AtMost => (max <= value, min > value),
            Sense::Equal => (min == value && max == value, !self.has(var.into(), value)),
            Sense::Different => (!self.has(var.into(), value), min == value && max == value),
        };
        (holds || fails).then_some(holds)
    }
}

impl Known for Store {
    fn is_running(&self) -> bool {
        self.meter.is_running()
    }

    #[inline]
    fn range(&self, view: View) -> (i64, i64) {
        self.bounds(view)
    }

    #[inline]
    fn has(&self, view: View, value: i64) -> bool {
        self.contains(view, value)
    }

    #[inline]
    fn judge(&self, literal: Literal) -> Option<bool> {
        self.truth(literal)
    }
}

impl Known for Reason<'_> {
    fn is_running(&self) -> bool {
        self.is_running()
    }

    #[inline]
    fn range(&self, view: View) -> (i64, i64) {
        self.bounds(view)
    }

    #[inline]
    fn has(&self, view: View, value: i64) -> bool {
        self.contains(view, value)
    }

    #[inline]
    fn judge(&self, literal: Literal) -> Option<bool> {
        self.truth_of_boolean(literal).unwrap_or_else(|| self.judge_by_domain(literal))
    }

    #[inline]
    fn age(&self, literal: Literal) -> Position {
        self.since(literal).map_or(0, |position| position + 1)
    }
}
