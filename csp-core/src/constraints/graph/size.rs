//! The size of a connected area: it cannot reach farther than its nodes last, and needs room.

use std::collections::VecDeque;

use super::mirror::Mirror;
use super::selection::Selection;
use super::topology::{Graph, Part};
use crate::kernel::{Conflict, Filter, Installer, Priority, Propagated, Reason, Rest, Store, View};
use crate::terms::Sorting;

const FAR: u32 = u32::MAX;
/// A run measures from one of the earliest chosen nodes. A reason tries so many of them.
const MOST_ANCHORS: usize = 4;

/// The chosen nodes are connected, and there are `size` of them.
pub(super) fn install(selection: &Selection, size: View, installer: &mut Installer) {
    Mirror::install(selection, &[size], Priority::Costly, installer, |mirror, _| {
        let (near, back, states) = Default::default();
        Size { selection: selection.clone(), mirror, size, near, back, states }
    });
}

struct Size {
    selection: Selection,
    mirror: Mirror,
    size: View,
    near: Distances,
    back: Distances,
    states: Vec<Option<bool>>,
}

/// How many more nodes must be chosen to reach each node from one.
#[derive(Default)]
struct Distances {
    /// By node, counting itself.
    steps: Vec<u32>,
    queue: VecDeque<Part>,
    reached: i64,
    /// Whether the limit kept it from some node.
    was_limited: bool,
}

impl Distances {
    /// `cost` is 0 or 1 for a node that may be entered.
    fn measure(
        &mut self,
        graph: &Graph,
        start: Part,
        most: i64,
        cost: impl Fn(Part) -> Option<u32>,
    ) {
        self.steps.clear();
        self.steps.resize(graph.node_count(), FAR);
        (self.steps[start as usize], self.reached, self.was_limited) = (0, 1, false);
        self.queue.push_back(start);
        // Every way into a node costs the same, so the first is the best.
        while let Some(node) = self.queue.pop_front() {
            for link in graph.links(node) {
                let Some(cost) = cost(link.to).filter(|_| !self.has(link.to)) else { continue };
                let steps = self.steps[node as usize] + cost;
                if i64::from(steps) > most {
                    self.was_limited = true;
                    continue;
                }
                self.steps[link.to as usize] = steps;
                self.reached += 1;
                if cost == 0 {
                    self.queue.push_front(link.to)
                } else {
                    self.queue.push_back(link.to)
                }
            }
        }
    }

    fn has(&self, node: Part) -> bool {
        self.steps[node as usize] != FAR
    }

    fn to(&self, node: Part) -> i64 {
        self.steps[node as usize].into()
    }
}

fn cost(state: Option<bool>) -> Option<u32> {
    (state != Some(false)).then_some(state.is_none().into())
}

impl Filter for Size {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let Self { selection, mirror, size, near, .. } = self;
        mirror.rewind(store);
        while mirror.next(selection, store).is_some() {}
        let (graph, chosen) = (&selection.graph, mirror.chosen.len() as i64);
        store.set_bounds(*size, chosen, mirror.live as i64)?;
        let (least, spare) = (store.min(*size), store.max(*size) - chosen);
        store.spend(graph.node_count())?;
        let anchor = mirror.chosen.first().copied();
        let mut room = mirror.live as i64;
        if let Some(anchor) = anchor {
            near.measure(graph, anchor, spare, |node| cost(mirror.state(node)));
            room = near.reached;
            if room < least || !mirror.chosen.iter().all(|&node| near.has(node)) {
                return Err(Conflict);
            }
        }
        let is_near = |node| if anchor.is_some() { near.has(node) } else { spare > 0 };
        for node in graph.nodes().filter(|&node| mirror.state(node).is_none()) {
            if !is_near(node) || room == least {
                selection.set(node, is_near(node), store)?;
            }
        }
        store.set_max(*size, room)?;
        Ok(if mirror.live as i64 == chosen { Rest::Entailed } else { Rest::Unsettled })
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let Self { selection, size, near, back, states, .. } = self;
        let graph = &selection.graph;
        states.clear();
        states.extend(graph.nodes().map(|node| selection.truth(node, reason)));
        let state = |node: Part| states[node as usize];
        let all =
            |wanted| Vec::from_iter(graph.nodes().filter(|&node| state(node) == Some(wanted)));
        let (mut chosen, (least, most)) = (all(true), reason.bounds(*size));
        chosen.order_by_cached_key(|&node| selection.age(node, true, reason));
        let spare = most - chosen.len() as i64;
        if spare < 0 {
            selection.cite(&chosen[..(most + 1).max(0) as usize], true, reason);
            reason.cite_max(*size);
            return Some(());
        }
        let mut lost = all(false);
        for &anchor in chosen.iter().take(MOST_ANCHORS) {
            near.measure(graph, anchor, spare, |node| cost(state(node)));
            let entry = |node| graph.links(node).iter().map(|link| near.to(link.to)).min();
            let is_in_reach = |node: Part, rest| entry(node).is_some_and(|it| it + rest <= spare);
            if let Some(&far) = chosen.iter().find(|&&node| !near.has(node)) {
                // A lost node matters only if a way through it would be short enough.
                back.measure(graph, far, spare, |node| Some((state(node) != Some(true)).into()));
                lost.retain(|&node| is_in_reach(node, back.to(node)));
            } else if near.reached < least {
                reason.cite_min(*size);
                if !near.was_limited {
                    lost.retain(|&node| entry(node).is_some_and(|it| it < FAR.into()));
                    selection.cite(&[anchor], true, reason);
                    selection.cite(&lost, false, reason);
                    return Some(());
                }
                lost.retain(|&node| is_in_reach(node, 1));
            } else {
                continue;
            }
            reason.cite_max(*size);
            selection.cite(&chosen, true, reason);
            selection.cite(&lost, false, reason);
            return Some(());
        }
        (((graph.node_count() - lost.len()) as i64) < least).then_some(())?;
        reason.cite_min(*size);
        selection.cite(&lost, false, reason);
        Some(())
    }
}
