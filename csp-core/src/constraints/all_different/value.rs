//! Removes the value of each fixed operand from all the others.

use crate::Domain;
use crate::constraints::open::Open;
use crate::kernel::{Conflict, Filter, Propagated, Reason, Rest, Store, View};

pub(super) struct ValueFilter {
    /// An operand is closed when its value is taken from the rest.
    views: Open<View>,
    exceptions: Domain,
    /// No operand has a lower value. Batches are aligned to it.
    floor: i64,
}

impl ValueFilter {
    pub fn new(views: &[View], exceptions: Domain, store: &mut Store) -> Self {
        let floor = views.iter().map(|&view| store.min(view)).min().unwrap_or(0);
        Self { views: Open::new(views.iter().copied(), store), exceptions, floor }
    }
}

impl Filter for ValueFilter {
    fn run(&mut self, store: &mut Store) -> Propagated {
        // Each sweep removes one batch of values, bit `i` for `base + i`, and gathers the next.
        let (mut base, mut batch) = (0, 0);
        loop {
            let (mut next_base, mut next) = (0, 0u64);
            let open = self.views.sweep(store, |store, view| {
                if batch != 0 {
                    store.spend(8)?;
                    store.remove_bits(view, base, batch)?;
                }
                let Some(value) = store.value(view) else { return Ok(false) };
                if self.exceptions.contains(value) {
                    return Ok(true);
                }
                if next == 0 {
                    next_base = value - (value.abs_diff(self.floor) % 64) as i64;
                }
                if !(next_base..next_base + 64).contains(&value) {
                    return Ok(false);
                }
                let bit = 1 << (value - next_base);
                if next & bit != 0 {
                    return Err(Conflict);
                }
                next |= bit;
                Ok(true)
            })?;
            if next == 0 {
                return Ok(if open.len() <= 1 { Rest::Entailed } else { Rest::Fixpoint });
            }
            (base, batch) = (next_base, next);
        }
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        super::clash(self.views.all(), &self.exceptions, reason)
    }
}
