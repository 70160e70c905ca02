//! Unit constraints on two or three variables, which most models are made of.

use crate::event::{Filter, Propagated, Rest, Store, View};

/// `x ≤ y`
pub(super) struct AtMost(pub View, pub View);

impl Filter for AtMost {
    #[inline]
    fn run(&mut self, store: &mut Store) -> Propagated {
        let Self(x, y) = *self;
        store.set_max(x, store.max(y))?;
        store.set_min(y, store.min(x))?;
        Ok(if store.max(x) <= store.min(y) { Rest::Entailed } else { Rest::Fixpoint })
    }
}

/// `x ≠ y`
pub(super) struct Different(pub View, pub View);

impl Filter for Different {
    #[inline]
    fn run(&mut self, store: &mut Store) -> Propagated {
        let Self(x, y) = *self;
        match (store.value(x), store.value(y)) {
            (Some(value), _) => store.remove(y, value)?,
            (_, Some(value)) => store.remove(x, value)?,
            _ => return Ok(Rest::Fixpoint),
        }
        Ok(Rest::Entailed)
    }
}

/// `x + y + z = 0`, by bounds.
pub(super) struct ZeroSum(pub [View; 3]);

impl Filter for ZeroSum {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let bounds = self.0.map(|view| store.bounds(view));
        let below = bounds[0].0 + bounds[1].0 + bounds[2].0;
        let above = bounds[0].1 + bounds[1].1 + bounds[2].1;
        let mut rest = if below == above { Rest::Entailed } else { Rest::Fixpoint };
        for (view, (min, max)) in self.0.into_iter().zip(bounds) {
            let wanted = (min.max(max - above), max.min(min - below));
            if wanted != (min, max) {
                store.set_bounds(view, wanted.0, wanted.1)?;
                // Only a bound that fell into a hole and went further can move the others again.
                if store.bounds(view) != wanted {
                    rest = Rest::Unsettled;
                }
            }
        }
        Ok(rest)
    }
}
