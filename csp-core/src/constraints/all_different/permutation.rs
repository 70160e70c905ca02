//! As many values as operands, all within one word: every value must be used, so one that has a
//! single place left goes there.

use super::narrow::window;
use crate::Domain;
use crate::constraints::algorithms::ones;
use crate::constraints::open::Open;
use crate::kernel::{Conflict, Filter, Propagated, Reason, Rest, Standing, Store, View};

pub(super) struct PermutationFilter {
    /// An operand is closed when its value is taken from the rest.
    views: Open<View>,
    /// Bit `i` stands for `base + i`.
    base: i64,
    values: u64,
}

impl PermutationFilter {
    /// There is none if the operands are not such a permutation.
    pub fn new(views: &[View], store: &mut Store) -> Option<Self> {
        let base = window(views, store)?;
        let values = views.iter().fold(0, |values, &view| values | store.bits(view, base));
        (values.count_ones() as usize == views.len()).then(|| Self {
            views: Open::new(views.iter().copied(), store),
            base,
            values,
        })
    }
}

impl Filter for PermutationFilter {
    fn run(&mut self, store: &mut Store) -> Propagated {
        // What one sweep learns, the next applies: values now taken, and those with one place.
        let (base, mut taken, mut lonely) = (self.base, 0, 0);
        loop {
            let (mut fixed, mut once, mut twice) = (0, 0, 0);
            let open = self.views.sweep(store, |store, view| {
                let before = store.bits(view, base);
                let mut bits = before & !taken;
                if let Some(bit) = ones(before & lonely).next() {
                    bits = 1 << bit;
                    store.fix(view, base + bit as i64)?;
                } else if bits != before {
                    store.remove_bits(view, base, before ^ bits)?;
                }
                if bits.is_power_of_two() && fixed & bits == 0 {
                    fixed |= bits;
                    return Ok(true);
                } else if bits.is_power_of_two() {
                    return Err(Conflict);
                }
                twice |= once & bits;
                once |= bits;
                Ok(false)
            })?;
            let left = once & !fixed;
            if (left.count_ones() as usize) < open.len() {
                return Err(Conflict);
            }
            (taken, lonely) = (once & fixed, left & !twice);
            if taken | lonely == 0 {
                return Ok(if open.is_empty() { Rest::Entailed } else { Rest::Fixpoint });
            }
        }
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let views = self.views.all();
        let has_no_place = |value, reason: &Reason| {
            views.iter().all(|&view| reason.standing(view, value) != Standing::Present)
        };
        let denied = views
            .iter()
            .find_map(|&view| reason.denied(view))
            .filter(|&value| has_no_place(value, reason));
        if denied.is_none() && super::clash(views, &Domain::default(), reason).is_some() {
            return Some(());
        }
        let mut values = ones(self.values).map(|bit| self.base + bit as i64);
        let value = denied.or_else(|| values.find(|&value| has_no_place(value, reason)))?;
        views.iter().try_for_each(|&view| reason.cite_lacking(view, [value]))
    }
}
