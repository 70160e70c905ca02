//! As many values as operands, all within one word: every value must be used, so one that has a
//! single place left goes there.

use super::narrow::window;
use crate::constraints::open::Open;
use crate::kernel::{Conflict, Filter, Propagated, Rest, Store, View};

pub(super) struct PermutationFilter {
    /// An operand is closed when its value is taken from the rest.
    views: Open<View>,
    /// Bit `i` stands for `base + i`.
    base: i64,
}

impl PermutationFilter {
    /// There is none if the operands are not such a permutation.
    pub fn new(views: &[View], store: &mut Store) -> Option<Self> {
        let base = window(views, store)?;
        let values = views.iter().fold(0, |values, &view| values | store.bits(view, base));
        (values.count_ones() as usize == views.len())
            .then(|| Self { views: Open::new(views.iter().copied(), store), base })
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
                let bits = if before & lonely == 0 { before & !taken } else { before & lonely };
                if bits != before {
                    store.remove_bits(view, base, before ^ bits)?;
                }
                if bits.is_power_of_two() && fixed & bits == 0 {
                    fixed |= bits;
                    return Ok(true);
                } else if bits.is_power_of_two() || bits & lonely != 0 {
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
}
