//! Keeps the chosen nodes connected: it drops what they cannot reach, and chooses each node and
//! edge that lies on every way between two of them.

use super::cut::Cut;
use super::mirror::Mirror;
use super::selection::Selection;
use super::skeleton::Skeleton;
use super::topology::Part;
use super::walk::Walk;
use crate::kernel::{Cell, Conflict, Filter, Installer, Priority, Propagated, Reason, Rest, Store};

/// A walk costs as much as the graph is large, and in a large graph most decisions cut nothing off.
/// A search that learns loses little by seeing a cut late, since it jumps back to its cause. So
/// after a walk that found nothing, it waits for one change in so many nodes.
const NODES_PER_CHANGE: usize = 12;

pub(super) fn install(selection: &Selection, installer: &mut Installer) {
    if installer.store.reserve(selection.graph.bytes()).is_err() {
        return;
    }
    let pause =
        if installer.learns() { selection.graph.node_count() / NODES_PER_CHANGE } else { 0 };
    Mirror::install(selection, &[], Priority::Last, installer, |mirror, store| Connect {
        selection: selection.clone(),
        mirror,
        is_stale: store.new_cell(0),
        pause,
        due: store.new_cell(0),
        skeleton: Skeleton::new(),
        walk: Walk::default(),
        cut: Cut::default(),
        seeds: Vec::new(),
    });
}

struct Connect {
    selection: Selection,
    mirror: Mirror,
    /// Whether something has happened since the last walk that could change its result.
    is_stale: Cell,
    pause: usize,
    /// How many parts must be decided before the next walk.
    due: Cell,
    skeleton: Skeleton,
    walk: Walk,
    cut: Cut,
    seeds: Vec<Part>,
}

impl Connect {
    /// Decides a part if that is news, and then whatever that means for its ends or edges.
    fn decide(&mut self, part: Part, is_chosen: bool, store: &mut Store) -> Result<(), Conflict> {
        if self.mirror.state(part) != Some(is_chosen) {
            self.selection.set(part, is_chosen, store)?;
            self.mirror.note(part, is_chosen, store);
        }
        Ok(())
    }

    /// An edge needs its ends. Tells whether the change can matter to the rest of the graph.
    fn take_in(&self, part: Part, is_chosen: bool, store: &mut Store) -> Result<bool, Conflict> {
        let Self { selection, mirror, .. } = self;
        let (graph, has_edges) = (&selection.graph, selection.chooses_edges());
        Ok(match (graph.ends(part), is_chosen) {
            (Some(ends), true) => {
                ends.into_iter().try_for_each(|end| selection.set(end, true, store))?;
                false
            }
            (Some(ends), false) => ends.iter().all(|&end| mirror.state(end) != Some(false)),
            // What parts it from the others also parts the neighbour that it is joined to.
            (None, true) => !graph.links(part).iter().any(|link| {
                let is_joined = !has_edges || mirror.state(link.edge) == Some(true);
                is_joined && link.to != part && mirror.state(link.to) == Some(true)
            }),
            (None, false) => {
                let mut edges = graph.links(part).iter().filter(|_| has_edges);
                edges.try_for_each(|link| selection.set(link.edge, false, store))?;
                true
            }
        })
    }

    fn prune(&mut self, root: Part, store: &mut Store) -> Result<(), Conflict> {
        let graph = self.selection.graph.clone();
        store.spend(self.mirror.states.len())?;
        self.skeleton.prepare(&self.selection, &self.mirror);
        let (reached, chosen) = self.walk.run(&self.skeleton, &self.mirror.states, root);
        if chosen < self.mirror.chosen.len() {
            return Err(Conflict);
        }
        while let Some(part) = self.walk.needed.pop() {
            if self.selection.parts().contains(&part) {
                self.decide(part, true, store)?;
                self.take_in(part, true, store)?;
            }
        }
        if reached < self.mirror.live {
            for node in graph.nodes() {
                if self.mirror.state(node).is_none() && !self.walk.has_reached(node) {
                    self.decide(node, false, store)?;
                    self.take_in(node, false, store)?;
                }
            }
        }
        Ok(())
    }

    /// A chosen edge at this part that has a lost end.
    fn cite_loose_edge(&self, part: Part, reason: &mut Reason) -> Option<()> {
        let selection = &self.selection;
        let (edge, end) = match selection.graph.ends(part) {
            Some(ends) if selection.is_chosen(part, reason) => {
                (part, ends.into_iter().find(|&end| selection.is_lost(end, reason))?)
            }
            None if selection.is_lost(part, reason) => {
                let mut edges = selection.graph.links(part).iter().map(|link| link.edge);
                (edges.find(|&edge| selection.is_chosen(edge, reason))?, part)
            }
            _ => return None,
        };
        selection.cite(&[edge], true, reason);
        selection.cite(&[end], false, reason);
        Some(())
    }
}

impl Filter for Connect {
    fn run(&mut self, store: &mut Store) -> Propagated {
        self.mirror.rewind(store);
        self.skeleton.note_decided(self.mirror.decided());
        while let Some((part, is_chosen)) = self.mirror.next(&self.selection, store) {
            if self.take_in(part, is_chosen, store)? {
                store.set_cell(self.is_stale, 1);
            }
        }
        // After a change it runs again, and the cheap propagators go first.
        if store.cell(self.is_stale) == 1
            && !store.has_changed()
            && self.mirror.decided() as i64 >= store.cell(self.due)
            && let Some(&root) = self.mirror.chosen.first()
        {
            self.prune(root, store)?;
            store.set_cell(self.is_stale, 0);
            let pause = if store.has_changed() || store.level() == 0 { 0 } else { self.pause };
            let due = (self.mirror.decided() + pause).min(self.selection.literals.len());
            store.set_cell(self.due, due as i64);
        }
        Ok(Rest::Unsettled)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let mut subjects = self.selection.subjects(reason);
        self.seeds.clear();
        for part in subjects.clone() {
            let graph = &self.selection.graph;
            match graph.ends(part) {
                Some(ends) => self.seeds.extend(ends),
                None if self.selection.is_chosen(part, reason) => self.seeds.push(part),
                None => self.seeds.extend(graph.links(part).iter().map(|link| link.to)),
            }
        }
        if subjects.any(|part| self.cite_loose_edge(part, reason).is_some()) {
            return Some(());
        }
        let hints = &self.mirror.chosen;
        if self.cut.find(&self.selection, reason, &self.seeds, hints).is_none() {
            let selection = &self.selection;
            self.seeds.clear();
            self.seeds
                .extend(selection.graph.nodes().filter(|&it| selection.is_chosen(it, reason)));
            if self.cut.find(selection, reason, &self.seeds, hints).is_none() {
                return selection.parts().find_map(|part| self.cite_loose_edge(part, reason));
            }
        }
        self.selection.cite(&self.cut.sides, true, reason);
        self.selection.cite(&self.cut.wall, false, reason);
        Some(())
    }
}
