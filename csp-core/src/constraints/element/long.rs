//! A long array of variables. It prunes as for a short one, but passes over the whole index only
//! when something else has narrowed the value.

use super::selection::Selection;
use crate::constraints::algorithms::Tournament;
use crate::kernel::{
    Cell, Conflict, Filter, Inbox, Inequality, Literal, Propagated, Reason, Rest, Store, View,
};

pub(super) struct Long {
    selection: Selection,
    inbox: Inbox,
    /// The size of the value's domain when every item was known to meet it.
    checked: Cell,
    /// For a value that starts wide: the greatest that each item shares with it, and likewise for
    /// their negatives.
    ceilings: Vec<Tournament>,
    /// For a narrow one, by its values modulo 64: where an item with that was last found.
    holders: [i64; 64],
}

const TURNS: [fn(View) -> View; 2] = [|view| view, View::negative];

impl Long {
    pub fn new(selection: Selection, inbox: Inbox, store: &mut Store) -> Self {
        let mut ceilings = Vec::new();
        if store.window(selection.value).is_none() {
            for turn in TURNS {
                let maxima: Vec<_> =
                    selection.items.iter().map(|&it| store.max(turn(it))).collect();
                ceilings.push(Tournament::new(maxima.into_iter(), store));
            }
        }
        Self { selection, inbox, checked: store.new_cell(0), ceilings, holders: [0; 64] }
    }

    fn narrow_index(&self, store: &mut Store) -> Result<(), Conflict> {
        let Selection { index, value, ref items } = self.selection;
        let meets =
            |store: &Store, place: i64| store.first_shared(items[place as usize], value).is_some();
        if store.cell(self.checked) != store.size(value) as i64 {
            store.retain(index, meets)?;
        }
        while let Some(place) = store.next_changed(self.inbox) {
            if store.contains(index, place as i64) && !meets(store, place as i64) {
                store.remove(index, place as i64)?;
            }
        }
        Ok(())
    }

    fn narrow_bounds(&self, store: &mut Store) -> Result<(), Conflict> {
        let Selection { index, value, ref items } = self.selection;
        for (turn, ceilings) in TURNS.into_iter().zip(&self.ceilings) {
            let (_, ceiling) = ceilings.winner(store, |store, place| {
                let (item, value) = (turn(items[place]).negative(), turn(value).negative());
                let shared =
                    store.contains(index, place as i64).then(|| store.first_shared(item, value));
                shared.flatten().map_or(i64::MIN, |least| -least)
            })?;
            store.set_max(turn(value), ceiling)?;
        }
        Ok(())
    }

    fn narrow_values(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Selection { index, value, ref items } = self.selection;
        let mut work = 0;
        store.retain(value, |store, value| {
            let holder = &mut self.holders[value.rem_euclid(64) as usize];
            let from = |place| store.first_from(index, place);
            let onwards = |place| std::iter::successors(from(place), move |&place| from(place + 1));
            let start = *holder;
            let places = onwards(start).chain(onwards(0).take_while(|&place| place < start));
            let found =
                places.inspect(|_| work += 1).find(|&it| store.contains(items[it as usize], value));
            found.inspect(|&place| *holder = place).is_some()
        })?;
        store.spend(work)
    }
}

impl Filter for Long {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let Selection { index, value, .. } = self.selection;
        store.set_bounds(index, 0, self.selection.items.len() as i64 - 1)?;
        let size = store.size(value);
        self.narrow_index(store)?;
        if store.is_fixed(index) {
            return self.selection.run(store);
        } else if store.size(value) != size {
            // The index and the value share their variable.
            return Ok(Rest::Unsettled);
        }
        if store.window(value).is_none() {
            self.narrow_bounds(store)?;
        }
        if store.window(value).is_some() {
            self.narrow_values(store)?;
        }
        store.set_cell(self.checked, store.size(value) as i64);
        Ok(Rest::Fixpoint)
    }

    fn inequality(&self, bound: Literal, store: &Store) -> Option<Inequality> {
        self.selection.inequality(bound, store)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        self.selection.explain(reason)
    }
}
