//! The greatest of many items, at a logarithmic cost for each change.

use super::Greatest;
use crate::constraints::algorithms::Tournament;
use crate::kernel::{Cell, Filter, Inbox, Inequality, Literal, Propagated, Reason, Rest, Store};

pub(super) struct Long {
    operands: Greatest,
    inbox: Inbox,
    /// The greatest of the items' lower bounds.
    floor: Cell,
    ceilings: Tournament,
}

impl Long {
    pub fn new(operands: Greatest, inbox: Inbox, store: &mut Store) -> Self {
        let ceilings: Vec<_> = operands.items.iter().map(|&item| store.max(item)).collect();
        let ceilings = Tournament::new(ceilings.into_iter(), store);
        Self { operands, inbox, floor: store.new_cell(i64::MIN), ceilings }
    }
}

impl Filter for Long {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let Greatest { result, ref items, .. } = self.operands;
        let mut floor = store.cell(self.floor);
        while let Some(place) = store.next_changed(self.inbox) {
            floor = floor.max(store.min(items[place]));
        }
        store.set_cell(self.floor, floor);
        store.set_min(result, floor)?;
        let ceiling_at = |store: &Store, place: usize| store.max(items[place]);
        let (mut highest, mut ceiling) = self.ceilings.winner(store, ceiling_at)?;
        let max = store.max(result);
        while ceiling > max {
            store.set_max(items[highest], max)?;
            (highest, ceiling) = self.ceilings.winner(store, ceiling_at)?;
        }
        store.set_max(result, ceiling)?;
        if floor == max {
            return Ok(Rest::Entailed);
        }
        let min = store.min(result);
        if !self.ceilings.has_rival(highest, min, store, ceiling_at)? {
            store.set_min(items[highest], min)?;
        }
        Ok(Rest::Unsettled)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        self.operands.explain(reason)
    }

    fn inequality(&self, bound: Literal, store: &Store) -> Option<Inequality> {
        self.operands.inequality(bound, store)
    }
}
