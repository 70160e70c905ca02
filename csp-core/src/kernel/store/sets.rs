//! Domains met with whole sets of values. Any `i64` is a valid argument.

use smallvec::SmallVec;

use super::holes::Holes;
use super::log::Request;
use super::slot::Slot;
use super::{Conflict, Store};
use crate::kernel::{Var, View};

/// Taking a value from a wide domain and putting it back costs about as much as listing this many
/// that stay.
const KEPT_PER_REMOVAL: u64 = 8;
/// Fewer removals than this do not pay for an allocation.
const MIN_REMOVALS: u64 = 32;

impl Store {
    /// The least value that both views have.
    #[inline]
    pub fn first_shared(&self, x: View, y: View) -> Option<i64> {
        let mut value = self.min(y);
        loop {
            let found = self.first_from(x, value)?;
            value = self.first_from(y, found)?;
            if value == found {
                return Some(value);
            }
        }
    }

    /// The least value, if [`bits`](Self::bits) from there on shows the whole domain.
    #[inline]
    pub fn window(&self, view: View) -> Option<i64> {
        let (min, max) = self.bounds(view);
        (max.abs_diff(min) < 64).then_some(min)
    }

    /// Keeps only `from + i` for each bit `i` that is set.
    #[inline]
    pub fn keep_bits(&mut self, view: View, from: i64, bits: u64) -> Result<(), Conflict> {
        self.set_bounds(view, from, from.saturating_add(63))?;
        self.remove_bits(view, from, self.bits(view, from) & !bits)
    }

    /// Keeps only the values in `ascending`, which may repeat.
    #[inline]
    pub fn keep_listed(
        &mut self,
        view: View,
        ascending: impl IntoIterator<Item = i64>,
    ) -> Result<(), Conflict> {
        let (min, max) = self.bounds(view);
        let listed = ascending.into_iter().filter(|value| (min..=max).contains(value));
        if self.window(view).is_some() {
            return self.keep_bits(view, min, listed.fold(0, |bits, it| bits | 1 << (it - min)));
        }
        let mut kept: SmallVec<[i64; 16]> = listed.filter(|&it| self.contains(view, it)).collect();
        kept.dedup();
        let (count, lost) = (kept.len() as u64, self.size(view) - kept.len() as u64);
        // The log needs each removal, and only backtracking frees what a replacement leaves behind.
        let may_replace = self.log.cause.is_none() && !self.levels.is_empty();
        if kept.is_empty() {
            return Err(Conflict);
        } else if may_replace && lost >= MIN_REMOVALS.max(count / KEPT_PER_REMOVAL) {
            self.replace(view.var, kept.into_iter().map(|value| view.inner(value)));
            return Ok(());
        }
        let mut from = min;
        for value in kept {
            self.remove_range(view, from, value - 1)?;
            from = value + 1;
        }
        self.set_max(view, from - 1)
    }

    /// Gives a wide variable a new domain, at a cost that does not depend on the old one.
    fn replace(&mut self, var: Var, values: impl Iterator<Item = i64>) {
        let new = Slot::new(&values.collect(), &mut self.holes);
        self.hole_bytes += self.holes.get(new.holes as usize).map_or(0, Holes::bytes);
        self.update(var, Request::Bits, new.min, new.max, new.word);
        let slot = &mut self.slots[var.index()];
        (slot.base, slot.holes) = (new.base, new.holes);
    }
}
