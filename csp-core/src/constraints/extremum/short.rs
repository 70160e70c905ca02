//! The greatest of a few items, by a pass over them all.

use super::Greatest;
use crate::kernel::{Conflict, Filter, Inequality, Literal, Propagated, Reason, Rest, Store};

pub(super) struct Short(pub Greatest);

impl Short {
    /// The greatest of the items' lower bounds, and of their upper bounds.
    fn reach(&self, store: &Store) -> (i64, i64) {
        let bounds = self.0.items.iter().map(|&item| store.bounds(item));
        bounds.fold((i64::MIN, i64::MIN), |all, item| (all.0.max(item.0), all.1.max(item.1)))
    }
}

impl Filter for Short {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let reach = self.reach(store);
        store.set_bounds(self.0.result, reach.0, reach.1)?;
        let (min, max) = store.bounds(self.0.result);
        // Whether a bound fell into a hole, and so moved further than the result knows.
        let mut overshot = false;
        if max < reach.1 {
            self.0.items.iter().try_for_each(|&item| store.set_max(item, max))?;
            overshot = self.reach(store).1 < max;
        }
        if reach.0 == max {
            return Ok(Rest::Entailed);
        }
        let mut contenders = self.0.items.iter().filter(|&&item| store.max(item) >= min);
        let &first = contenders.next().ok_or(Conflict)?;
        if contenders.next().is_none() {
            store.set_min(first, min)?;
            overshot |= store.min(first) > min;
        }
        Ok(if overshot { Rest::Unsettled } else { Rest::Fixpoint })
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        self.0.explain(reason)
    }

    fn inequality(&self, bound: Literal, store: &Store) -> Option<Inequality> {
        self.0.inequality(bound, store)
    }
}
