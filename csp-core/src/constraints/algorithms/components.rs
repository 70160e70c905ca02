//! Strongly connected components by Tarjan's algorithm, without recursion.

use super::{Graph, refill};
use crate::kernel::{Conflict, Store};

const UNSEEN: u32 = u32::MAX;

#[derive(Default)]
pub(crate) struct Components {
    /// By node: a member that stands for its component, once that is known.
    roots: Vec<u32>,
    /// By node: the lowest place in `pending` that it is known to reach.
    lowest: Vec<u32>,
    /// The nodes that have been seen and have no component yet.
    pending: Vec<u32>,
    /// The depth-first path: each node, its place in `pending` and its cursor.
    path: Vec<(usize, u32, usize)>,
}

/// A graph that need not be listed. A cursor, from 0 on, is a place among the edges of a node.
pub(crate) trait Edges {
    fn node_count(&self) -> usize;

    /// The first edge from the cursor on: its own cursor, and where it leads.
    fn edge_from(&self, node: usize, cursor: usize, store: &Store) -> Option<(usize, usize)>;
}

impl Edges for Graph {
    fn node_count(&self) -> usize {
        self.node_count()
    }

    #[inline]
    fn edge_from(&self, node: usize, cursor: usize, _: &Store) -> Option<(usize, usize)> {
        self.targets(node).get(cursor).map(|&next| (cursor, next as usize))
    }
}

impl Components {
    pub fn find(&mut self, graph: &impl Edges, store: &mut Store) -> Result<(), Conflict> {
        refill(&mut self.roots, graph.node_count(), UNSEEN);
        refill(&mut self.lowest, graph.node_count(), UNSEEN);
        self.pending.clear();
        self.path.clear();
        let mut followed = 0;
        for start in 0..graph.node_count() {
            if self.lowest[start] == UNSEEN {
                self.enter(start);
            }
            while let Some((node, place, cursor)) = self.path.last_mut() {
                let (node, place) = (*node, *place);
                match graph.edge_from(node, *cursor, store) {
                    // This edge is looked at again on the way back.
                    Some((_, next)) if self.lowest[next] == UNSEEN => {
                        store.spend(std::mem::take(&mut followed))?;
                        self.enter(next);
                    }
                    Some((at, next)) => {
                        followed += 1;
                        *cursor = at + 1;
                        if self.roots[next] == UNSEEN {
                            self.lowest[node] = self.lowest[node].min(self.lowest[next]);
                        }
                    }
                    None => {
                        store.spend(std::mem::take(&mut followed))?;
                        self.leave(node, place);
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether each of the two nodes can be reached from the other.
    pub fn joins(&self, a: usize, b: usize) -> bool {
        self.roots[a] == self.roots[b]
    }

    /// The member that stands for a node's component.
    pub fn root(&self, node: usize) -> u32 {
        self.roots[node]
    }

    fn enter(&mut self, node: usize) {
        self.lowest[node] = self.pending.len() as u32;
        self.path.push((node, self.lowest[node], 0));
        self.pending.push(node as u32);
    }

    fn leave(&mut self, node: usize, place: u32) {
        self.path.pop();
        if self.lowest[node] == place {
            for member in self.pending.drain(place as usize..) {
                self.roots[member as usize] = node as u32;
            }
        }
    }
}
