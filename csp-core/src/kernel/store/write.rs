//! Narrowing domains. Any `i64` is a valid argument, and a domain is never left empty: the call
//! that would empty it fails instead.

use super::bits::{bit_range, shifted};
use super::log::Request;
use super::memory::REMOVALS_PER_CHARGE;
use super::slot::NARROW;
use super::{Conflict, Store};
use crate::Domain;
use crate::terms::{Comparison, Decision, Literal, Sense, Var, View};

impl Store {
    #[inline]
    pub fn set_min(&mut self, view: impl Into<View>, value: i64) -> Result<(), Conflict> {
        let view = view.into();
        if value <= self.min(view) {
            Ok(())
        } else if view.negated {
            self.lower_max(view.var, view.inner(value), Request::AtMost)
        } else {
            self.raise_min(view.var, view.inner(value), Request::AtLeast)
        }
    }

    #[inline]
    pub fn set_max(&mut self, view: impl Into<View>, value: i64) -> Result<(), Conflict> {
        let view = view.into();
        if value >= self.max(view) {
            Ok(())
        } else if view.negated {
            self.raise_min(view.var, view.inner(value), Request::AtLeast)
        } else {
            self.lower_max(view.var, view.inner(value), Request::AtMost)
        }
    }

    #[inline]
    pub fn set_bounds(
        &mut self,
        view: impl Into<View>,
        min: i64,
        max: i64,
    ) -> Result<(), Conflict> {
        let view = view.into();
        self.set_min(view, min)?;
        self.set_max(view, max)
    }

    #[inline]
    pub fn fix(&mut self, view: impl Into<View>, value: i64) -> Result<(), Conflict> {
        let view = view.into();
        if !self.contains(view, value) {
            return Err(Conflict);
        }
        let (slot, value) = (self.slots[view.var.index()], view.inner(value));
        if slot.min != slot.max {
            let word = if slot.is_narrow() { 1 << (value - slot.base) } else { 1 };
            self.update(view.var, Request::Fix, value, value, word);
        }
        Ok(())
    }

    #[inline]
    pub fn remove(&mut self, view: impl Into<View>, value: i64) -> Result<(), Conflict> {
        let view = view.into();
        if self.contains(view, value) {
            self.remove_present(view.var, view.inner(value))?;
        }
        Ok(())
    }

    /// Makes a literal hold.
    #[inline]
    pub fn impose(&mut self, Literal { var, sense, value }: Literal) -> Result<(), Conflict> {
        match sense {
            Sense::Equal => self.fix(var, value),
            Sense::AtLeast => self.set_min(var, value),
            Sense::AtMost => self.set_max(var, value),
            Sense::Different => self.remove(var, value),
        }
    }

    /// Removes `low..=high`.
    pub fn remove_range(&mut self, view: View, low: i64, high: i64) -> Result<(), Conflict> {
        let (min, max) = self.bounds(view);
        if low > high || low > max || high < min {
            return Ok(());
        } else if low <= min {
            return self.set_min(view, high.saturating_add(1));
        } else if high >= max {
            return self.set_max(view, low - 1);
        }
        let (var, ends) = (view.var, (view.inner(low), view.inner(high)));
        let (mut low, high) = (ends.0.min(ends.1), ends.0.max(ends.1));
        let slot = self.slots[var.index()];
        if slot.is_narrow() {
            return self.keep_word(
                var,
                Request::Bits,
                !bit_range(low - slot.base, high - slot.base),
            );
        }
        while let Some(start) = self.var_first_from(var, low).filter(|&start| start <= high) {
            let end = self.run_end(var, start, high);
            self.punch(var, start, end)?;
            low = end + 1;
        }
        Ok(())
    }

    /// Keeps only the values in `allowed`.
    pub fn intersect(&mut self, view: View, allowed: &Domain) -> Result<(), Conflict> {
        let mut from = self.min(view);
        for range in allowed.ranges() {
            if from > self.max(view) {
                return Ok(());
            }
            self.remove_range(view, from, range.start().saturating_sub(1))?;
            from = from.max(range.end().saturating_add(1));
        }
        self.set_max(view, from - 1)
    }

    /// Keeps in both views only the values that they share.
    pub fn equate(&mut self, x: View, y: View) -> Result<(), Conflict> {
        self.restrict_to(x, y)?;
        self.restrict_to(y, x)
    }

    /// Keeps in `view` only the values that `other` has.
    pub fn restrict_to(&mut self, view: View, other: View) -> Result<(), Conflict> {
        let (min, max) = self.bounds(other);
        self.set_bounds(view, min, max)?;
        if self.size(other) == max.abs_diff(min) + 1 {
            return Ok(());
        }
        let (min, max) = self.bounds(view);
        if max.abs_diff(min) < 64 {
            return self.remove_bits(view, min, self.bits(view, min) & !self.bits(other, min));
        }
        let mut end = self.run_end(other.var, self.min(other.var), i64::MAX);
        while let Some(start) = self.var_first_from(other.var, end + 1) {
            let gap = (other.outer(end + 1), other.outer(start - 1));
            end = self.run_end(other.var, start, i64::MAX);
            self.remove_range(view, gap.0.min(gap.1), gap.0.max(gap.1))?;
        }
        Ok(())
    }

    /// Keeps only the values that `keep` accepts. It visits every value, in ascending order, and
    /// [spends](Self::spend) a step for each.
    #[inline]
    pub fn retain(
        &mut self,
        view: View,
        mut keep: impl FnMut(&Self, i64) -> bool,
    ) -> Result<(), Conflict> {
        self.spend(self.size(view) as usize)?;
        let mut next = Some(self.min(view));
        while let Some(value) = next {
            if !keep(self, value) {
                self.remove_present(view.var, view.inner(value))?;
            }
            next = self.first_from(view, value + 1);
        }
        Ok(())
    }

    /// Removes `from + i` for each bit `i` that is set.
    #[inline]
    pub fn remove_bits(&mut self, view: View, from: i64, mut bits: u64) -> Result<(), Conflict> {
        let slot = &self.slots[view.var.index()];
        if slot.is_narrow() {
            let inner = view.inner(from);
            let lost = if view.negated {
                shifted(bits.reverse_bits(), inner.saturating_sub(slot.base + 63))
            } else {
                shifted(bits, inner.saturating_sub(slot.base))
            };
            if slot.word & !lost == 0 && self.log.cause.is_some() {
                // A failure is simpler to explain with one value left than with several.
                self.keep_word(view.var, Request::Bits, 1 << slot.word.ilog2())?;
                return Err(Conflict);
            }
            return self.keep_word(view.var, Request::Bits, !lost);
        }
        while bits != 0 {
            self.remove(view, from.saturating_add(bits.trailing_zeros().into()))?;
            bits &= bits - 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn keep_word(&mut self, var: Var, request: Request, kept: u64) -> Result<(), Conflict> {
        let slot = &self.slots[var.index()];
        let word = slot.word & kept;
        if word == 0 {
            return Err(Conflict);
        }
        if word != slot.word {
            let min = slot.base + i64::from(word.trailing_zeros());
            self.update(var, request, min, slot.base + i64::from(word.ilog2()), word);
        }
        Ok(())
    }

    /// `value` must be above the current minimum.
    fn raise_min(
        &mut self,
        var: Var,
        value: i64,
        asked: impl Fn(i64) -> Request,
    ) -> Result<(), Conflict> {
        let slot = &self.slots[var.index()];
        if value > slot.max {
            return Err(Conflict);
        }
        if slot.is_narrow() {
            return self.keep_word(var, asked(value), u64::MAX << (value - slot.base));
        }
        let (min, lost) = if slot.is_interval() {
            (value, value.abs_diff(slot.min))
        } else {
            self.holes[slot.holes as usize].skip_up(slot.min, value)
        };
        self.update_wide(var, asked(value), min, slot.max, slot.word - lost);
        Ok(())
    }

    /// `value` must be below the current maximum.
    fn lower_max(
        &mut self,
        var: Var,
        value: i64,
        asked: impl Fn(i64) -> Request,
    ) -> Result<(), Conflict> {
        let slot = &self.slots[var.index()];
        if value < slot.min {
            return Err(Conflict);
        }
        if slot.is_narrow() {
            return self.keep_word(var, asked(value), bit_range(0, value - slot.base));
        }
        let (max, lost) = if slot.is_interval() {
            (value, value.abs_diff(slot.max))
        } else {
            self.holes[slot.holes as usize].skip_down(slot.max, value)
        };
        self.update_wide(var, asked(value), slot.min, max, slot.word - lost);
        Ok(())
    }

    /// Moves the bounds of a wide domain. If it now fits a word it is one, until backtracking.
    fn update_wide(&mut self, var: Var, request: Request, min: i64, max: i64, size: u64) {
        self.update(var, request, min, max, size);
        if max.abs_diff(min) < 64 {
            let word = self.wide_bits(var, min);
            let slot = &mut self.slots[var.index()];
            (slot.base, slot.word, slot.holes) = (min, word, NARROW);
        }
    }

    fn remove_present(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        let slot = &self.slots[var.index()];
        if slot.is_narrow() {
            self.keep_word(var, Request::Bits, !(1 << (value - slot.base)))
        } else if value == slot.min {
            self.raise_min(var, value + 1, |_| Request::Range(value, value))
        } else if value == slot.max {
            self.lower_max(var, value - 1, |_| Request::Range(value, value))
        } else {
            // Imposing an open literal never fails. The meter remembers a limit.
            _ = self.punch(var, value, value);
            Ok(())
        }
    }

    /// Takes present values from strictly between the bounds of a wide domain. Only a limit
    /// makes it fail.
    #[inline]
    fn punch(&mut self, var: Var, low: i64, high: i64) -> Result<(), Conflict> {
        let slot = self.slots[var.index()];
        self.hole_bytes += self.holes[slot.holes as usize].insert(low, high);
        if !self.levels.is_empty() {
            self.hole_trail.push((slot.holes, low, high));
        }
        let size = slot.word - high.abs_diff(low) - 1;
        self.update(var, Request::Range(low, high), slot.min, slot.max, size);
        self.removals += slot.word - size;
        if self.removals < REMOVALS_PER_CHARGE {
            return Ok(());
        }
        self.removals = 0;
        self.charge_growth()
    }
}

impl Decision {
    #[inline]
    pub fn apply(self, store: &mut Store) -> Result<(), Conflict> {
        match self.comparison {
            Comparison::Equal => store.fix(self.view, self.value),
            Comparison::Different => store.remove(self.view, self.value),
            Comparison::AtMost => store.set_max(self.view, self.value),
            Comparison::Above => store.set_min(self.view, self.value.saturating_add(1)),
            Comparison::Outside(last) => store.remove_range(self.view, self.value, last),
        }
    }
}
