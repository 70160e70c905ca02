//! Chosen arcs between stops form chains. None may close on itself, or carry more than the capacity.

use crate::constraints::algorithms::refill;
use crate::constraints::known::Known;
use crate::kernel::{
    Cell, Change, Conflict, Filter, Inbox, Installer, Literal, Priority, Propagated, Reason, Rest,
    Store, View,
};

pub(super) struct Chains {
    /// None leads from a node to itself.
    arcs: Vec<(usize, usize, View)>,
    demands: Vec<i64>,
    capacity: i64,
    /// Of the arcs.
    inbox: Inbox,
    has_run: Cell,
    /// By stop: the place of a chosen arc to another stop, and of one from another.
    leaving: Vec<Option<usize>>,
    entering: Vec<Option<usize>>,
    /// By stop: the first of its chain, and that chain's load.
    chains: Vec<Option<(usize, i64)>>,
}

impl Chains {
    pub fn install(
        arcs: Vec<(usize, usize, View)>,
        demands: Vec<i64>,
        capacity: i64,
        installer: &mut Installer,
    ) {
        let views = Vec::from_iter(arcs.iter().map(|it| it.2));
        let filter = Self {
            inbox: installer.new_inbox(arcs.len()),
            has_run: installer.store.new_cell(0),
            arcs,
            demands,
            capacity,
            leaving: Vec::new(),
            entering: Vec::new(),
            chains: Vec::new(),
        };
        installer.add(Priority::Linear, filter).report(&views, Change::Fixed);
    }

    /// Of two chosen arcs that share a start or an end, it takes only one. The degrees refuse those.
    fn link(&mut self, known: &impl Known) {
        refill(&mut self.leaving, self.demands.len(), None);
        refill(&mut self.entering, self.demands.len(), None);
        for (place, &(from, to, view)) in self.arcs.iter().enumerate() {
            if from != 0
                && to != 0
                && known.range(view).0 == 1
                && self.leaving[from].or(self.entering[to]).is_none()
            {
                (self.leaving[from], self.entering[to]) = (Some(place), Some(place));
            }
        }
    }

    /// The places of the linked arcs from a stop on, at most once round.
    fn onward(&self, first: usize) -> impl Iterator<Item = usize> + Clone {
        let next = move |&arc: &usize| {
            Some(self.arcs[arc].1).filter(|&to| to != first).and_then(|to| self.leaving[to])
        };
        std::iter::successors(self.leaving[first], next)
    }

    fn stops(&self, first: usize) -> impl Iterator<Item = usize> + Clone {
        [first].into_iter().chain(self.onward(first).map(|arc| self.arcs[arc].1))
    }

    /// Fills in `chains`, which a stop on a cycle is left out of.
    fn measure(&mut self) {
        let mut chains = std::mem::take(&mut self.chains);
        refill(&mut chains, self.demands.len(), None);
        for first in (0..chains.len()).filter(|&it| self.entering[it].is_none()) {
            let load = self.stops(first).map(|stop| self.demands[stop]).sum();
            self.stops(first).for_each(|stop| chains[stop] = Some((first, load)));
        }
        self.chains = chains;
    }
}

impl Filter for Chains {
    fn run(&mut self, store: &mut Store) -> Propagated {
        // Most arcs are ruled out, which changes no chain.
        let mut is_due = store.cell(self.has_run) == 0;
        while let Some(arc) = store.next_changed(self.inbox) {
            is_due |= store.min(self.arcs[arc].2) == 1;
        }
        if !is_due {
            return Ok(Rest::Fixpoint);
        }
        store.set_cell(self.has_run, 1);
        store.spend(2 * self.arcs.len())?;
        self.link(store);
        self.measure();
        for &(from, to, view) in &self.arcs {
            let (one, other) = self.chains[from].zip(self.chains[to]).ok_or(Conflict)?;
            let joins = from != 0 && to != 0 && self.leaving[from].or(self.entering[to]).is_none();
            let is_bad_join = joins && (one.0 == other.0 || one.1 + other.1 > self.capacity);
            let may_be_taken = self.leaving[from].is_none_or(|arc| self.arcs[arc].2 == view);
            if is_bad_join || (one.1 > self.capacity && may_be_taken) {
                store.set_max(view, 0)?;
            }
        }
        Ok(Rest::Unsettled)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        self.link(reason);
        self.measure();
        reason.work += self.arcs.len();
        let cite =
            |arc: usize, reason: &mut Reason| reason.cite(Literal::is_true(self.arcs[arc].2));
        if let Some(stop) = self.chains.iter().position(Option::is_none) {
            self.onward(stop).for_each(|arc| cite(arc, reason));
            return Some(());
        }
        // A stop that is too heavy by itself is to blame as soon as any arc leaves it.
        let is_lone =
            |it: &(usize, usize, View)| self.demands[it.0] > self.capacity && reason.min(it.2) == 1;
        if let Some(arc) = self.arcs.iter().position(is_lone) {
            cite(arc, reason);
            return Some(());
        }
        let overloaded = self
            .chains
            .iter()
            .flatten()
            .find(|it| it.1 > self.capacity && self.leaving[it.0].is_some());
        let &(mut first, mut load) = overloaded?;
        // Stops are left off both ends for as long as the rest is too much.
        let mut arcs = std::collections::VecDeque::from_iter(self.onward(first));
        while arcs.len() > 1 && load - self.demands[first] > self.capacity {
            (load, first) = (load - self.demands[first], self.arcs[arcs.pop_front()?].1);
        }
        while let Some(&last) = arcs
            .back()
            .filter(|&&it| arcs.len() > 1 && load - self.demands[self.arcs[it].1] > self.capacity)
        {
            load -= self.demands[self.arcs[last].1];
            arcs.pop_back();
        }
        arcs.into_iter().for_each(|arc| cite(arc, reason));
        Some(())
    }
}
