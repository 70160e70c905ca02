//! A propagator's own compact copy of which parts are chosen or lost.

use super::selection::Selection;
use super::topology::Part;
use crate::kernel::{Cell, Change, Filter, Inbox, Installer, Priority, Store, View};

pub(super) struct Mirror {
    /// By part, as far as the changes have been taken in.
    pub states: Box<[Option<bool>]>,
    /// The chosen nodes, the earliest first.
    pub chosen: Vec<Part>,
    /// How many nodes are not lost.
    pub live: usize,
    node_count: Part,
    /// The parts in the order that they were taken in, and how many backtracking has left.
    trail: Vec<Part>,
    kept: Cell,
    inbox: Inbox,
}

impl Mirror {
    /// Adds a filter that has a mirror, and lets it watch `others` too.
    pub fn install<F: Filter + 'static>(
        selection: &Selection,
        others: &[View],
        priority: Priority,
        installer: &mut Installer,
        filter: impl FnOnce(Self, &mut Store) -> F,
    ) {
        let graph = &selection.graph;
        if installer.store.reserve(graph.edges().len()).is_err() {
            return;
        }
        let mirror = Self {
            states: vec![None; graph.node_count() + graph.edges().len()].into(),
            chosen: Vec::new(),
            live: graph.node_count(),
            node_count: graph.nodes().end,
            trail: Vec::new(),
            kept: installer.store.new_cell(0),
            inbox: installer.new_inbox(selection.literals.len()),
        };
        let vars: Vec<_> = selection.literals.iter().map(|literal| literal.var).collect();
        let filter = filter(mirror, &mut installer.store);
        installer.add(priority, filter).report(&vars, Change::Domain).watch(others, Change::Bounds);
    }

    /// Forgets what backtracking has undone. Each run begins with this.
    #[inline]
    pub fn rewind(&mut self, store: &Store) {
        for part in self.trail.drain(store.cell(self.kept) as usize..) {
            match self.states[part as usize].take().filter(|_| part < self.node_count) {
                Some(true) => drop(self.chosen.pop()),
                Some(false) => self.live += 1,
                None => {}
            }
        }
    }

    /// Takes in one more part that has been decided, and tells whether it is chosen.
    #[inline]
    pub fn next(&mut self, selection: &Selection, store: &mut Store) -> Option<(Part, bool)> {
        loop {
            let place = store.next_changed(self.inbox)?;
            if self.states[place].is_none()
                && let Some(is_chosen) = selection.truth(place as Part, store)
            {
                self.note(place as Part, is_chosen, store);
                return Some((place as Part, is_chosen));
            }
        }
    }

    /// Takes in an open part that the filter has just decided, so that it is no news later.
    #[inline]
    pub fn note(&mut self, part: Part, is_chosen: bool, store: &mut Store) {
        self.states[part as usize] = Some(is_chosen);
        self.trail.push(part);
        store.set_cell(self.kept, self.trail.len() as i64);
        match (part < self.node_count, is_chosen) {
            (true, true) => self.chosen.push(part),
            (true, false) => self.live -= 1,
            (false, _) => {}
        }
    }

    /// The parts that are chosen or lost, the earliest first.
    pub fn trail(&self) -> &[Part] {
        &self.trail
    }

    /// How many parts are chosen or lost.
    pub fn decided(&self) -> usize {
        self.trail.len()
    }

    #[inline]
    pub fn state(&self, part: Part) -> Option<bool> {
        self.states[part as usize]
    }
}
