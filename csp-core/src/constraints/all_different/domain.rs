//! Domain consistency, by matching operands with values.

use super::narrow;
use super::reasons::CrowdedSet;
use crate::Domain;
use crate::constraints::algorithms::{Flow, refill};
use crate::constraints::open::Open;
use crate::kernel::{Conflict, Filter, Peak, Propagated, Reason, Rest, Store, View};

/// A value and the load of its bin.
const BYTES_PER_VALUE: usize = 24;

pub(super) struct DomainFilter {
    open: Open<View>,
    exceptions: Domain,
    /// The operands that may run out of values, as the items of the flow.
    tight: Vec<View>,
    /// Those that always find a value. They only lose what the tight ones cannot do without.
    loose: Vec<View>,
    /// By bin of the flow, in ascending order.
    values: Vec<i64>,
    flow: Flow,
    peak: Peak,
    crowded: Option<Box<CrowdedSet>>,
}

impl DomainFilter {
    pub fn new(views: &[View], exceptions: &Domain, store: &mut Store) -> Self {
        Self {
            open: Open::new(views.iter().copied(), store),
            exceptions: exceptions.clone(),
            tight: Vec::new(),
            loose: Vec::new(),
            values: Vec::new(),
            flow: Flow::default(),
            peak: Peak::default(),
            crowded: None,
        }
    }

    fn build_flow(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let bounds = self.tight.iter().map(|&view| store.bounds(view));
        let (min, max) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let edges: u64 = self.tight.iter().map(|&view| store.size(view)).sum();
        let is_dense = max.abs_diff(min) <= edges;
        self.values.clear();
        if is_dense {
            store.reserve_scratch(&mut self.peak, BYTES_PER_VALUE * max.abs_diff(min) as usize)?;
            self.values.extend(min..=max);
        } else {
            let mut distinct = 0;
            for (place, &view) in self.tight.iter().enumerate() {
                store.spend(16 * store.size(view) as usize)?;
                self.values.extend(store.values(view));
                store.reserve_scratch(&mut self.peak, BYTES_PER_VALUE * self.values.len())?;
                // Dropping repeats on the way keeps each sort short.
                if self.values.len() > 2 * distinct || place + 1 == self.tight.len() {
                    self.values.sort_unstable();
                    self.values.dedup();
                    distinct = self.values.len();
                }
            }
        }
        let bin_of = |value: i64| match is_dense {
            true => (value - min) as u32,
            false => self.values.partition_point(|&other| other < value) as u32,
        };
        refill(&mut self.flow.loads, self.values.len(), (0, 1));
        self.flow.choices.clear();
        for &view in &self.tight {
            store.spend(store.size(view) as usize)?;
            self.flow.choices.add_node(store.values(view).map(bin_of));
            self.flow.choices.charge(store)?;
        }
        Ok(())
    }
}

impl Filter for DomainFilter {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let open = self.open.sweep(store, |store, view| Ok(store.is_fixed(view)))?;
        if open.len() <= 1 {
            return Ok(Rest::Entailed);
        }
        if self.exceptions.is_empty()
            && let Some(base) = narrow::window(open, store)
        {
            return narrow::filter(open, base, store, narrow::prune_domains)
                .map(|()| Rest::Fixpoint);
        }
        self.tight.clear();
        self.loose.clear();
        for &view in open {
            let is_loose =
                store.size(view) >= open.len() as u64 || store.meets(view, &self.exceptions);
            if is_loose { &mut self.loose } else { &mut self.tight }.push(view);
        }
        self.build_flow(store)?;
        self.flow.solve(store)?;
        for (item, &view) in self.tight.iter().enumerate() {
            store.spend(store.size(view) as usize)?;
            self.flow.impossible(item).try_for_each(|bin| store.remove(view, self.values[bin]))?;
        }
        for bin in (0..self.values.len()).filter(|&bin| self.flow.is_always_full(bin)) {
            store.spend(self.loose.len())?;
            self.loose.iter().try_for_each(|&view| store.remove(view, self.values[bin]))?;
        }
        Ok(Rest::Fixpoint)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        self.crowded.get_or_insert_default().cite(self.open.all(), &self.exceptions, reason)
    }
}
