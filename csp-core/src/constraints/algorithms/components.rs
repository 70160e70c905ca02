//! Strongly connected components by Tarjan's algorithm, without recursion.

use super::{Graph, refill};
use crate::kernel::{Conflict, Store};

const UNSEEN: u32 = u32::MAX;

#[derive(Default)]
pub(in crate::constraints) struct Components {
    /// By node: a member that stands for its component, once that is known.
    roots: Vec<u32>,
    /// By node: the lowest place in `pending` that it is known to reach.
    lowest: Vec<u32>,
    /// The nodes that have been seen and have no component yet.
    pending: Vec<u32>,
    /// The depth-first path: each node, its place in `pending` and its number of edges followed.
    path: Vec<(usize, u32, usize)>,
}

impl Components {
    pub fn find(&mut self, graph: &Graph, store: &mut Store) -> Result<(), Conflict> {
        refill(&mut self.roots, graph.node_count(), UNSEEN);
        refill(&mut self.lowest, graph.node_count(), UNSEEN);
        self.pending.clear();
        self.path.clear();
        for start in 0..graph.node_count() {
            if self.lowest[start] == UNSEEN {
                self.enter(start);
            }
            while let Some((node, place, followed)) = self.path.last_mut() {
                let (node, place) = (*node, *place);
                match graph.targets(node).get(*followed).map(|&next| next as usize) {
                    // This edge is looked at again on the way back.
                    Some(next) if self.lowest[next] == UNSEEN => self.enter(next),
                    Some(next) => {
                        *followed += 1;
                        if self.roots[next] == UNSEEN {
                            self.lowest[node] = self.lowest[node].min(self.lowest[next]);
                        }
                    }
                    None => {
                        store.spend(*followed)?;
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
