//! Domains met with whole sets of values. Any `i64` is a valid argument.

use super::{Conflict, Store};
use crate::kernel::View;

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
        let mut from = min;
        for value in listed {
            self.remove_range(view, from, value - 1)?;
            from = value + 1;
        }
        self.set_max(view, from - 1)
    }
}
