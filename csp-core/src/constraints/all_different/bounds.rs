//! Bounds consistency. A Hall interval holds as many whole domains as it has values, so no other
//! operand can use it. They are found by greedy matching, after López-Ortiz and others.

use super::narrow;
use super::reasons::{CrowdedSet, crowded_interval};
use crate::Domain;
use crate::constraints::algorithms::refill;
use crate::constraints::open::Open;
use crate::kernel::{Conflict, Filter, Propagated, Reason, Rest, Store, View};

pub(super) struct BoundsFilter {
    open: Open<View>,
    /// The operands and their negatives, since raising the least of `-x` lowers the greatest of `x`.
    sides: [Box<[Interval]>; 2],
    line: Line,
    crowded: Option<Box<CrowdedSet>>,
}

#[derive(Clone, Copy)]
struct Interval {
    view: View,
    min: i64,
    max: i64,
    /// The slot of `min`.
    slot: usize,
}

/// The values that the greedy matching will use, one slot each, so that huge domains cost nothing.
/// After each run of consecutive values comes a slot that stays free.
#[derive(Default)]
struct Line {
    values: Vec<i64>,
    /// A union-find forest that leads from each slot to the first free one from there on.
    next_free: Vec<usize>,
    /// By free slot: how many slots just before it are taken.
    taken_before: Vec<usize>,
    /// The Hall intervals so far, ascending and apart.
    full: Vec<(i64, i64)>,
}

impl BoundsFilter {
    pub fn new(views: &[View], store: &mut Store) -> Self {
        // The meter remembers a limit.
        _ = store.reserve(2 * size_of::<Interval>() * views.len());
        let side = |turn: fn(View) -> View| {
            views
                .iter()
                .map(|&view| Interval { view: turn(view), min: 0, max: 0, slot: 0 })
                .collect()
        };
        Self {
            open: Open::new(views.iter().copied(), store),
            sides: [side(|view| view), side(View::negative)],
            line: Line::default(),
            crowded: None,
        }
    }
}

impl Filter for BoundsFilter {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let open = self.open.sweep(store, |store, view| Ok(store.is_fixed(view)))?;
        if open.len() <= 1 {
            return Ok(Rest::Entailed);
        }
        if let Some(base) = narrow::window(open, store) {
            narrow::filter(open, base, store, narrow::prune_bounds)?;
        } else if self.line.raise_minima(&mut self.sides[0], store)? {
            self.line.raise_minima(&mut self.sides[1], store)?;
        }
        Ok(Rest::Unsettled)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let views = self.open.all();
        // Within a word the filter also counts the values that no operand has.
        crowded_interval(views, reason).or_else(|| {
            self.crowded.get_or_insert_default().cite(views, &Domain::default(), reason)
        })
    }
}

impl Line {
    /// In order of their greatest values, the operands each take the first free slot. If the
    /// greatest is then taken, the run of taken slots that ends there is a Hall interval. Tells
    /// whether there was one with an open operand in it.
    fn raise_minima(
        &mut self,
        items: &mut [Interval],
        store: &mut Store,
    ) -> Result<bool, Conflict> {
        store.spend(16 * items.len())?;
        items.iter_mut().for_each(|item| (item.min, item.max) = store.bounds(item.view));
        self.lay_out(items);
        store.spend(16 * items.len())?;
        items.sort_unstable_by_key(|item| item.max);
        let mut is_found = false;
        for item in items {
            let slot = self.first_free(item.slot);
            if self.values[slot] > item.max {
                return Err(Conflict);
            }
            let around = self.full.get(self.full.partition_point(|full| full.1 < item.min));
            if let Some(&(_, end)) = around.filter(|full| full.0 <= item.min) {
                store.set_min(item.view, end + 1)?;
            }
            let free = self.first_free(slot + 1);
            self.next_free[slot] = free;
            self.taken_before[free] += self.taken_before[slot] + 1;
            if self.values[free] > item.max {
                let start = self.values[free - self.taken_before[free]];
                self.full.truncate(self.full.partition_point(|full| full.0 < start));
                self.full.push((start, item.max));
                is_found |= item.min != item.max;
            }
        }
        Ok(is_found)
    }

    fn lay_out(&mut self, items: &mut [Interval]) {
        items.sort_unstable_by_key(|item| item.min);
        self.values.clear();
        for item in items {
            // The last slot is always the spare one, which an operand that reaches it claims.
            if self.values.last().is_none_or(|&spare| spare < item.min) {
                self.values.push(item.min);
            }
            let last = self.values.len() - 1;
            item.slot = last - (self.values[last] - item.min) as usize;
            self.values.push(self.values[last] + 1);
        }
        self.next_free.clear();
        self.next_free.extend(0..self.values.len());
        refill(&mut self.taken_before, self.values.len(), 0);
        self.full.clear();
    }

    fn first_free(&mut self, mut slot: usize) -> usize {
        while self.next_free[slot] != slot {
            self.next_free[slot] = self.next_free[self.next_free[slot]];
            slot = self.next_free[slot];
        }
        slot
    }
}
