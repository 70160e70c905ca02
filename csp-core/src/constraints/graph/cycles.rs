//! Drops each edge that would close a cycle too early or, in a tree, at all.

use super::flood::{Flood, Step};
use super::mirror::Mirror;
use super::selection::Selection;
use super::topology::Part;
use crate::constraints::known::Known;
use crate::kernel::{Cell, Conflict, Filter, Installer, Priority, Propagated, Reason, Rest, Store};
use crate::terms::Sorting;

/// If `is_loop`, the constraint allows a cycle, but no node beside it. Other propagators must then
/// see to that, and this one only helps.
pub(super) fn install(selection: &Selection, is_loop: bool, installer: &mut Installer) {
    Mirror::install(selection, &[], Priority::Linear, installer, |mirror, store| {
        let pieces = selection.graph.nodes().map(|node| {
            let [leader, next, size] = [node.into(), node.into(), 1].map(|it| store.new_cell(it));
            Piece { leader, next, size }
        });
        let pieces = pieces.collect();
        let (cycle, joined) = Default::default();
        Cycles {
            selection: selection.clone(),
            mirror,
            is_loop,
            pieces,
            joined,
            closer: None,
            cycle,
        }
    });
}

/// A node's place in the piece that the chosen edges make.
struct Piece {
    leader: Cell,
    /// The members form a ring.
    next: Cell,
    /// Only the leader's counts.
    size: Cell,
}

struct Cycles {
    selection: Selection,
    mirror: Mirror,
    is_loop: bool,
    /// By node.
    pieces: Box<[Piece]>,
    joined: Vec<Part>,
    /// The edge to look at first, to explain a failure.
    closer: Option<Part>,
    cycle: Cycle,
}

impl Cycles {
    fn piece(&self, node: Part) -> &Piece {
        &self.pieces[node as usize]
    }

    fn leader(&self, node: Part, store: &Store) -> Part {
        store.cell(self.piece(node).leader) as Part
    }

    fn join(&mut self, edge: Part, ends: [Part; 2], store: &mut Store) -> Result<(), Conflict> {
        let mut leaders = ends.map(|end| (self.leader(end, store), 0));
        leaders.iter_mut().for_each(|it| it.1 = store.cell(self.piece(it.0).size));
        leaders.order_by_key(|it| it.1);
        let [(small, small_size), (large, large_size)] = leaders;
        let size = if small == large { small_size } else { small_size + large_size };
        let may_close = self.is_loop && self.mirror.chosen.len() as i64 <= size;
        if small == large {
            self.closer = Some(edge);
            return if may_close { Ok(()) } else { Err(Conflict) };
        }

        store.spend(small_size as usize)?;
        let mut member = small;
        for _ in 0..if may_close { 0 } else { small_size } {
            for link in self.selection.graph.links(member) {
                // A chosen one fails in its own turn.
                if self.leader(link.to, store) == large
                    && self.selection.truth(link.edge, store).is_none()
                {
                    self.selection.set(link.edge, false, store)?;
                }
            }
            member = store.cell(self.piece(member).next) as Part;
        }
        for _ in 0..small_size {
            store.set_cell(self.piece(member).leader, large.into());
            member = store.cell(self.piece(member).next) as Part;
        }
        let (small, large) = (self.piece(small), self.piece(large));
        let (after_small, after_large) = (store.cell(small.next), store.cell(large.next));
        store.set_cell(small.next, after_large);
        store.set_cell(large.next, after_small);
        store.set_cell(large.size, size);
        Ok(())
    }
}

impl Filter for Cycles {
    fn run(&mut self, store: &mut Store) -> Propagated {
        self.mirror.rewind(store);
        self.joined.clear();
        while let Some((part, is_chosen)) = self.mirror.next(&self.selection, store) {
            self.joined.extend(is_chosen.then_some(part));
        }
        while let Some(part) = self.joined.pop() {
            if let Some(ends) = self.selection.graph.ends(part) {
                self.join(part, ends, store)?;
            }
        }
        Ok(Rest::Fixpoint)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let Self { selection, cycle, mirror, is_loop, .. } = self;
        let mut edges = selection.subjects(reason).chain(self.closer);
        edges.find_map(|edge| cycle.find(selection, reason, edge, *is_loop, &mirror.chosen))?;
        selection.cite(&cycle.edges, true, reason);
        selection.cite(cycle.outsider.as_slice(), true, reason);
        Some(())
    }
}

/// Chosen edges that close a cycle and, if it is to be a loop, a chosen node that it misses.
#[derive(Default)]
pub(super) struct Cycle {
    pub edges: Vec<Part>,
    pub outsider: Option<Part>,
    flood: Flood,
    /// By node: the edge by which the flood entered it.
    entries: Vec<Part>,
}

impl Cycle {
    /// Looks for one through `edge`. `hints` are nodes that may be chosen, the best to cite first.
    pub fn find(
        &mut self,
        selection: &Selection,
        known: &impl Known,
        edge: Part,
        is_loop: bool,
        hints: &[Part],
    ) -> Option<()> {
        let (Self { edges, outsider, flood, entries }, graph) = (self, &selection.graph);
        let [start, end] = graph.ends(edge).filter(|_| selection.is_chosen(edge, known))?;
        entries.resize(graph.node_count(), 0);
        flood.fill(graph, start, usize::MAX, |link, _| {
            entries[link.to as usize] = link.edge;
            Step::enter_if(link.edge != edge && selection.is_chosen(link.edge, known))
        });
        let mut node = Some(end).filter(|&end| flood.has(end))?;
        *edges = vec![edge];
        while node != start {
            edges.push(entries[node as usize]);
            let [a, b] = graph.ends(entries[node as usize])?;
            node = if a == node { b } else { a };
        }
        let mut nodes = hints.iter().copied().chain(graph.nodes());
        let is_missed = |&node: &Part| !flood.has(node) && selection.is_chosen(node, known);
        *outsider = if is_loop { Some(nodes.find(is_missed)?) } else { None };
        Some(())
    }
}
