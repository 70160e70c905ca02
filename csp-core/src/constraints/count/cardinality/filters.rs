//! A quick filter that counts, and a thorough one that distributes.

use super::Scope;
use crate::constraints::algorithms::{Flow, Graph, refill};
use crate::kernel::{Conflict, Filter, Propagated, Reason, Rest, Store};

/// Compares each total with the items that must and that can have its value, and the sum of the
/// totals with the number of items.
pub(super) struct Tally {
    scope: Scope,
    choices: Graph,
    /// By bin: how many items must go in it, and how many can.
    counts: Vec<(i64, i64)>,
    /// By bin: the bounds of its total.
    totals: Vec<(i64, i64)>,
    /// For reasons only.
    flow: Flow,
}

impl Tally {
    pub fn new(scope: Scope) -> Self {
        let (choices, counts, totals, flow) = Default::default();
        Self { scope, choices, counts, totals, flow }
    }

    fn bound_totals(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Scope { items, bins } = &self.scope;
        self.totals.clear();
        for (&(_, total), &(least, most)) in bins.iter().zip(&self.counts) {
            store.set_bounds(total, least, most)?;
            self.totals.push(store.bounds(total));
        }
        self.totals.push(self.counts[bins.len()]);
        let sums = self.totals.iter().fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        let (rise, fall) = (items.len() as i64 - sums.0, sums.1 - items.len() as i64);
        for (bin, bounds) in self.totals.iter_mut().enumerate() {
            *bounds = (bounds.0.max(bounds.1 - fall), bounds.1.min(bounds.0 + rise));
            if let Some(&(_, total)) = bins.get(bin) {
                store.set_bounds(total, bounds.0, bounds.1)?;
            }
        }
        Ok(())
    }
}

impl Filter for Tally {
    fn run(&mut self, store: &mut Store) -> Propagated {
        self.scope.list_choices(&mut self.choices, store)?;
        refill(&mut self.counts, self.scope.bins.len() + 1, (0, 0));
        for item in 0..self.scope.items.len() {
            let bins = self.choices.targets(item);
            bins.iter().for_each(|&bin| self.counts[bin as usize].1 += 1);
            self.counts[bins[0] as usize].0 += i64::from(bins.len() == 1);
        }
        self.bound_totals(store)?;
        for (item, &view) in self.scope.items.iter().enumerate() {
            let bins = Some(self.choices.targets(item)).filter(|bins| bins.len() > 1);
            let bins = bins.unwrap_or_default().iter().map(|&bin| bin as usize);
            store.spend(bins.len())?;
            let needy = bins.clone().find(|&bin| self.totals[bin].0 == self.counts[bin].1);
            if let Some(&(value, _)) = needy.and_then(|bin| self.scope.bins.get(bin)) {
                store.fix(view, value)?;
                continue;
            }
            for bin in bins {
                if self.totals[bin].1 == self.counts[bin].0 || needy.is_some_and(|it| it != bin) {
                    self.scope.exclude(view, bin, store)?;
                }
            }
        }
        Ok(Rest::Unsettled)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        self.scope.explain(&mut self.flow, reason)
    }
}

/// Keeps the values of the items that some distribution within the bounds of the totals uses.
pub(super) struct Distribution {
    scope: Scope,
    flow: Flow,
}

impl Distribution {
    pub fn new(scope: Scope) -> Self {
        Self { scope, flow: Flow::default() }
    }
}

impl Filter for Distribution {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let Scope { items, bins } = &self.scope;
        self.scope.list_choices(&mut self.flow.choices, store)?;
        // The tally has run first, so the totals are not negative.
        let loads = bins.iter().map(|bin| (store.min(bin.1) as usize, store.max(bin.1) as usize));
        self.flow.loads.clear();
        self.flow.loads.extend(loads.chain([(0, items.len())]));
        self.flow.solve(store)?;
        for (item, &view) in items.iter().enumerate() {
            store.spend(self.flow.choices.targets(item).len())?;
            self.flow.impossible(item).try_for_each(|bin| self.scope.exclude(view, bin, store))?;
        }
        Ok(Rest::Fixpoint)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        self.scope.explain(&mut self.flow, reason)
    }
}
