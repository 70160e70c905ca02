//! The propagator for a short array of variables, which passes over the whole index.

use super::index::item_at;
use super::reasons::no_item_fits;
use crate::kernel::{
    Conflict, Filter, Inequality, Literal, Propagated, Reason, Rest, Sense, Store, View,
};

pub(super) struct Selection {
    pub index: View,
    pub value: View,
    pub items: Box<[View]>,
}

impl Selection {
    fn narrow_by_bits(&self, from: i64, store: &mut Store) -> Result<(), Conflict> {
        let (wanted, mut offered) = (store.bits(self.value, from), 0);
        store.retain(self.index, |store, place| {
            let shared = store.bits(self.items[place as usize], from) & wanted;
            offered |= shared;
            shared != 0
        })?;
        store.remove_bits(self.value, from, wanted & !offered)
    }

    fn narrow_by_bounds(&self, store: &mut Store) -> Result<(), Conflict> {
        let (mut min, mut max) = (i64::MAX, i64::MIN);
        store.retain(self.index, |store, place| {
            let item = self.items[place as usize];
            let Some(least) = store.first_shared(item, self.value) else { return false };
            let greatest = store.first_shared(item.negative(), self.value.negative());
            (min, max) = (min.min(least), max.max(greatest.map_or(least, |it| -it)));
            true
        })?;
        store.set_bounds(self.value, min, max)
    }
}

impl Filter for Selection {
    fn run(&mut self, store: &mut Store) -> Propagated {
        store.set_bounds(self.index, 0, self.items.len() as i64 - 1)?;
        if !store.is_fixed(self.index) {
            if store.window(self.value).is_none() {
                self.narrow_by_bounds(store)?;
            }
            if let Some(from) = store.window(self.value) {
                self.narrow_by_bits(from, store)?;
            }
        }
        if let Some(place) = store.value(self.index) {
            store.equate(self.items[place as usize], self.value)?;
            return Ok(if store.is_fixed(self.value) { Rest::Entailed } else { Rest::Fixpoint });
        }
        Ok(Rest::Fixpoint)
    }

    fn inequality(&self, bound: Literal, store: &Store) -> Option<Inequality> {
        let place = store.value(self.index)?;
        let item = *item_at(&self.items, place)?;
        // The one that the bound is of comes first, and they are negated if it rose.
        let (own, other) =
            if bound.var == item.var { (item, self.value) } else { (self.value, item) };
        let sign = if own.negated == (bound.sense == Sense::AtMost) { -1 } else { 1 };
        let term = |view: View, sign: i128| (if view.negated { -sign } else { sign }, view.var);
        (bound.var == own.var && own.var != other.var).then(|| Inequality {
            terms: vec![term(own, sign), term(other, -sign)],
            limit: sign * (i128::from(other.offset) - i128::from(own.offset)),
            conditions: vec![Literal::equal(self.index, place)],
        })
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        no_item_fits(self.index, &self.items, self.value, reason)
    }
}
