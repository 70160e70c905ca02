//! An array of variables. All is domain-consistent, except that a value whose domain spans more
//! than a word has only its bounds narrowed until the index is known.

use std::sync::Arc;

use super::long::Long;
use super::{Constants, item_at};
use crate::Domain;
use crate::Expr;
use crate::constraints::Global;
use crate::constraints::parts::Parts;
use crate::constraints::residue::Residue;
use crate::kernel::{
    Change, Conflict, Filter, Installer, Priority, Propagated, Reason, Rest, Store, View,
};
use crate::terms::Function;
use crate::terms::Phrases;

/// A pass over so many items is cheaper than keeping track of which have changed.
pub(super) const MAX_SHORT: usize = 64;

/// The operands are the index, the value and the items.
pub(in crate::constraints) struct Variables;

impl Global for Variables {
    fn kind(&self) -> &'static str {
        "element"
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        Some(words.equation(Function::Element, operands, 1))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        item_at(&values[2..], values[0]) == Some(&values[1])
    }

    fn slope(&self, _: &[f64]) -> f64 {
        1.0
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Box::new(super::residue::Choice))
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        super::parts::of_variables(views, parts)
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let (ends, items) = views.split_at(2);
        let numbers = items.iter().map(|&item| installer.store.value(item));
        if let Some(numbers) = numbers.collect::<Option<Vec<_>>>() {
            // The meter remembers a limit.
            _ = installer.store.reserve(2 * size_of_val(&numbers[..]));
            return Arc::new(Constants::new(&numbers)).install(ends, installer);
        }
        let filter = Selection { index: ends[0], value: ends[1], items: items.into() };
        if items.len() > MAX_SHORT {
            let filter = Long::new(filter, installer.new_inbox(items.len()), &mut installer.store);
            (installer.add(Priority::Linear, filter))
                .report(items, Change::Domain)
                .watch(ends, Change::Domain);
            return;
        }
        let within_reach = (0..).zip(items).filter(|it| installer.store.contains(ends[0], it.0));
        let watched: Vec<_> = within_reach.map(|it| *it.1).collect();
        (installer.add(Priority::Linear, filter))
            .watch(ends, Change::Domain)
            .watch(&watched, Change::Domain);
    }
}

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

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        super::no_item_fits(self.index, &self.items, self.value, reason)
    }
}
