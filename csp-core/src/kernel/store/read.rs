//! Questions about domains. Any `i64` is a valid argument.

use std::iter::successors;
use std::ops::RangeInclusive;

use super::Store;
use super::bits::{bit_range, shifted};
use crate::Domain;
use crate::kernel::{Literal, Sense, Var, View};

impl Store {
    /// Writes down the value of each of the first variables, which are all fixed.
    pub fn read_values<'v>(&self, values: &'v mut [i64]) -> &'v [i64] {
        (0..).zip(&mut *values).for_each(|(var, value)| *value = self.min(Var(var)));
        values
    }

    #[inline]
    pub fn bounds(&self, view: impl Into<View>) -> (i64, i64) {
        let view = view.into();
        let slot = &self.slots[view.var.index()];
        if view.negated {
            (view.offset - slot.max, view.offset - slot.min)
        } else {
            (view.offset + slot.min, view.offset + slot.max)
        }
    }

    #[inline]
    pub fn min(&self, view: impl Into<View>) -> i64 {
        self.bounds(view).0
    }

    #[inline]
    pub fn max(&self, view: impl Into<View>) -> i64 {
        self.bounds(view).1
    }

    #[inline]
    pub fn is_fixed(&self, view: impl Into<View>) -> bool {
        let slot = &self.slots[view.into().var.index()];
        slot.min == slot.max
    }

    /// The only value left, if there is just one.
    #[inline]
    pub fn value(&self, view: impl Into<View>) -> Option<i64> {
        let view = view.into();
        let slot = &self.slots[view.var.index()];
        (slot.min == slot.max).then(|| view.outer(slot.min))
    }

    #[inline]
    pub fn size(&self, view: impl Into<View>) -> u64 {
        let slot = &self.slots[view.into().var.index()];
        if slot.is_narrow() { slot.word.count_ones().into() } else { slot.word }
    }

    #[inline]
    pub fn contains(&self, view: impl Into<View>, value: i64) -> bool {
        let view = view.into();
        let (slot, value) = (&self.slots[view.var.index()], view.inner(value));
        if value < slot.min || value > slot.max {
            false
        } else if slot.is_narrow() {
            slot.word >> (value - slot.base) & 1 == 1
        } else {
            !self.holes[slot.holes as usize].contains(value)
        }
    }

    /// Whether a literal is sure to hold or sure to fail.
    #[inline]
    pub fn truth(&self, literal: Literal) -> Option<bool> {
        let (min, max) = self.bounds(literal.var);
        match literal.sense {
            Sense::AtLeast | Sense::AtMost => {
                Some(literal.allows(min)).filter(|&holds| holds == literal.allows(max))
            }
            sense if !self.contains(literal.var, literal.value) => Some(sense == Sense::Different),
            sense => (min == max).then_some(sense == Sense::Equal),
        }
    }

    /// The least value that is at least `value`.
    #[inline]
    pub fn first_from(&self, view: impl Into<View>, value: i64) -> Option<i64> {
        let view = view.into();
        let found = if view.negated {
            self.var_last_until(view.var, view.inner(value))
        } else {
            self.var_first_from(view.var, view.inner(value))
        };
        found.map(|inner| view.outer(inner))
    }

    /// Whether some value is in `set`. It leapfrogs through both until they meet.
    pub fn meets(&self, view: View, set: &Domain) -> bool {
        let mut value = Some(self.min(view));
        while let Some(next) = value.and_then(|value| set.first_from(value)) {
            value = self.first_from(view, next);
            if value == Some(next) {
                return true;
            }
        }
        false
    }

    /// The values in ascending order.
    #[inline]
    pub fn values(&self, view: impl Into<View>) -> impl Iterator<Item = i64> {
        let view = view.into();
        successors(Some(self.min(view)), move |value| self.first_from(view, value + 1))
    }

    /// The longest runs of consecutive values of a variable, in ascending order.
    pub fn runs(&self, var: Var) -> impl Iterator<Item = RangeInclusive<i64>> {
        let run = move |start| start..=self.run_end(var, start, i64::MAX);
        successors(Some(run(self.min(var))), move |last| {
            self.var_first_from(var, last.end() + 1).map(run)
        })
    }

    /// The value with `rank` values below it, which must be fewer than there are.
    pub fn nth(&self, view: View, rank: u64) -> i64 {
        let mut rank = if view.negated { self.size(view) - 1 - rank } else { rank };
        for run in self.runs(view.var) {
            match rank.checked_sub(run.end().abs_diff(*run.start()) + 1) {
                Some(rest) => rank = rest,
                None => return view.outer(run.start().saturating_add_unsigned(rank)),
            }
        }
        unreachable!("a rank below the size")
    }

    pub fn domain(&self, view: impl Into<View>) -> Domain {
        let view = view.into();
        view.outer_domain(&Domain::from_ranges(self.runs(view.var)))
    }

    /// The values among `from..from + 64`, where bit `i` stands for `from + i`.
    #[inline]
    pub fn bits(&self, view: View, from: i64) -> u64 {
        let slot = &self.slots[view.var.index()];
        let inner = view.inner(from);
        match (slot.is_narrow(), view.negated) {
            (true, false) => shifted(slot.word, slot.base.saturating_sub(inner)),
            (true, true) => shifted(slot.word.reverse_bits(), inner.saturating_sub(slot.base + 63)),
            (false, false) => self.wide_bits(view.var, inner),
            (false, true) => self.wide_bits(view.var, inner.saturating_sub(63)).reverse_bits(),
        }
    }

    pub(super) fn wide_bits(&self, var: Var, from: i64) -> u64 {
        let slot = &self.slots[var.index()];
        let (low, high) = (from.max(slot.min), from.saturating_add(63).min(slot.max));
        if low > high {
            return 0;
        }
        let missing = self.holes[slot.holes as usize].bits(low, high);
        bit_range(low - from, high - from) & !(missing << (low - from))
    }

    #[inline]
    pub(super) fn var_first_from(&self, var: Var, value: i64) -> Option<i64> {
        let slot = &self.slots[var.index()];
        if value <= slot.min {
            Some(slot.min)
        } else if value > slot.max {
            None
        } else if slot.is_narrow() {
            Some(value + i64::from((slot.word >> (value - slot.base)).trailing_zeros()))
        } else if slot.is_interval() {
            Some(value)
        } else {
            Some(self.holes[slot.holes as usize].present_from(value))
        }
    }

    #[inline]
    fn var_last_until(&self, var: Var, value: i64) -> Option<i64> {
        let slot = &self.slots[var.index()];
        if value >= slot.max {
            Some(slot.max)
        } else if value < slot.min {
            None
        } else if slot.is_narrow() {
            Some(value - i64::from((slot.word << (63 - (value - slot.base))).leading_zeros()))
        } else if slot.is_interval() {
            Some(value)
        } else {
            Some(self.holes[slot.holes as usize].present_until(value))
        }
    }

    /// The end of the run that starts at the present value `start`, or `limit` if that is less.
    pub(super) fn run_end(&self, var: Var, start: i64, limit: i64) -> i64 {
        let slot = &self.slots[var.index()];
        let limit = limit.min(slot.max);
        if slot.is_narrow() {
            limit.min(start + i64::from((slot.word >> (start - slot.base)).trailing_ones()) - 1)
        } else if slot.is_interval() {
            limit
        } else {
            self.holes[slot.holes as usize].run_end(start, limit)
        }
    }
}
