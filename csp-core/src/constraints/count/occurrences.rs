//! How often one value occurs, at a cost that depends on the items that change and not on all.

use super::reasons::{self, MAX_CANDIDATES};
use crate::constraints::algorithms::ones;
use crate::kernel::{
    Cell, Change, Conflict, Filter, Inbox, Installer, Priority, Propagated, Reason, Rest, Store,
    View,
};

pub(super) fn install(items: &[View], value: View, total: View, installer: &mut Installer) {
    let inbox = installer.new_inbox(items.len());
    let store = &mut installer.store;
    let most_candidates = store.size(value).min(MAX_CANDIDATES as u64);
    let mut candidate =
        |_| Candidate { value: 0, least: store.new_cell(0), most: store.new_cell(0) };
    let filter = Occurrences {
        candidates: (0..most_candidates).map(&mut candidate).collect(),
        listed: store.new_cell(0),
        masks: items.iter().map(|_| store.new_cell(0)).collect(),
        items: items.into(),
        value,
        total,
        inbox,
        outliers: [0; 2],
    };
    (installer.add(Priority::Linear, filter))
        .report(items, Change::Domain)
        .watch(&[value, total], Change::Domain);
}

struct Occurrences {
    items: Box<[View]>,
    value: View,
    total: View,
    inbox: Inbox,
    /// The first `listed` are the values that `value` had when they became few enough.
    candidates: Box<[Candidate]>,
    listed: Cell,
    /// By item: a bit for each candidate that it may or may not equal.
    masks: Box<[Cell]>,
    /// Until then: where an item was last found that reaches below the value, and one above.
    outliers: [usize; 2],
}

/// So many items must equal the value, and so many can.
struct Candidate {
    value: i64,
    least: Cell,
    most: Cell,
}

impl Occurrences {
    fn list_candidates(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let listed = store.size(self.value) as usize;
        self.candidates
            .iter_mut()
            .zip(store.values(self.value))
            .for_each(|(it, value)| it.value = value);
        for candidate in &self.candidates[..listed] {
            store.set_cell(candidate.most, self.items.len() as i64);
        }
        store.set_cell(self.listed, listed as i64);
        (0..self.items.len()).try_for_each(|place| {
            store.set_cell(self.masks[place], (u64::MAX >> (64 - listed)) as i64);
            self.recount(place, store)
        })
    }

    #[inline]
    fn recount(&self, place: usize, store: &mut Store) -> Result<(), Conflict> {
        let (item, known) = (self.items[place], store.cell(self.masks[place]) as u64);
        let mut mask = known;
        for bit in ones(known) {
            let Candidate { value, least, most } = self.candidates[bit];
            if !store.contains(item, value) {
                store.set_cell(most, store.cell(most) - 1);
            } else if store.is_fixed(item) {
                store.set_cell(least, store.cell(least) + 1);
            } else {
                continue;
            }
            mask ^= 1 << bit;
        }
        if mask != known {
            store.set_cell(self.masks[place], mask as i64);
        }
        store.spend(known.count_ones() as usize)
    }

    /// Once the value is known, the total may leave the undecided items no choice.
    fn settle_items(&self, bit: usize, store: &mut Store) -> Propagated {
        let Candidate { value, least, most } = self.candidates[bit];
        let (least, most) = (store.cell(least), store.cell(most));
        store.set_bounds(self.total, least, most)?;
        let are_needed = store.min(self.total) == most;
        if !are_needed && store.max(self.total) != least {
            return Ok(Rest::Fixpoint);
        }
        for (&item, &mask) in self.items.iter().zip(&self.masks) {
            // Each removal may take memory, so the limits are watched on the way.
            store.spend(1)?;
            match store.cell(mask) >> bit & 1 {
                0 => {}
                _ if are_needed => store.fix(item, value)?,
                _ => store.remove(item, value)?,
            }
        }
        Ok(Rest::Entailed)
    }

    /// Keeps the candidates that can occur as often as the total allows.
    fn try_candidates(&self, listed: usize, store: &mut Store) -> Propagated {
        let (mut lowest, mut highest) = (i64::MAX, 0);
        for &Candidate { value, least, most } in &self.candidates[..listed] {
            let (least, most) = (store.cell(least), store.cell(most));
            if store.first_from(self.total, least).is_none_or(|total| total > most) {
                store.remove(self.value, value)?;
            } else if store.contains(self.value, value) {
                (lowest, highest) = (lowest.min(least), highest.max(most));
            }
        }
        store.set_bounds(self.total, lowest, highest).map(|()| Rest::Unsettled)
    }

    /// A value that occurs at all lies within the bounds of the items.
    fn bound_candidates(&mut self, store: &mut Store) -> Propagated {
        let count = self.items.len();
        store.set_bounds(self.total, 0, count as i64)?;
        if store.min(self.total) == 0 {
            return Ok(Rest::Unsettled);
        }
        let turns: [fn(View) -> View; 2] = [|view| view, View::negative];
        for (turn, outlier) in turns.into_iter().zip(&mut self.outliers) {
            let (value, mut least) = (turn(self.value), i64::MAX);
            for place in (*outlier..count).chain(0..*outlier) {
                store.spend(1)?;
                if store.min(turn(self.items[place])) < least {
                    (*outlier, least) = (place, store.min(turn(self.items[place])));
                }
                if least <= store.min(value) {
                    break;
                }
            }
            store.set_min(value, least)?;
        }
        Ok(Rest::Unsettled)
    }
}

impl Filter for Occurrences {
    fn run(&mut self, store: &mut Store) -> Propagated {
        if store.cell(self.listed) == 0 && store.size(self.value) <= MAX_CANDIDATES as u64 {
            self.list_candidates(store)?;
        }
        while let Some(place) = store.next_changed(self.inbox) {
            self.recount(place, store)?;
        }
        match (store.cell(self.listed) as usize, store.value(self.value)) {
            (0, _) => self.bound_candidates(store),
            (listed, None) => self.try_candidates(listed, store),
            (listed, Some(value)) => self.settle_items(
                self.candidates[..listed].partition_point(|it| it.value < value),
                store,
            ),
        }
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        reasons::no_value_fits(&self.items, self.value, self.total, reason)
    }
}
