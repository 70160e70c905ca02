//! Breadth-first search that costs only what it visits.

use super::topology::{Graph, Link, Part};

/// Marks on nodes. A new stamp is above all the earlier ones, so marks need no clearing.
#[derive(Default)]
pub(super) struct Flood {
    pub marks: Vec<u64>,
    stamp: u64,
    /// The nodes of the last flood, in the order that it reached them.
    pub nodes: Vec<Part>,
}

/// What a flood does at a node that it has not visited.
#[derive(PartialEq)]
pub(super) enum Step {
    Enter,
    Skip,
    Stop,
}

impl Step {
    pub fn enter_if(is_open: bool) -> Self {
        if is_open { Self::Enter } else { Self::Skip }
    }
}

impl Flood {
    pub fn new_stamp(&mut self, graph: &Graph) -> u64 {
        self.marks.resize(graph.node_count(), 0);
        self.stamp += 1;
        self.stamp
    }

    /// Whether the last flood reached the node.
    pub fn has(&self, node: Part) -> bool {
        self.marks[node as usize] == self.stamp
    }

    /// Whether any flood so far has reached the node.
    pub fn has_met(&self, node: Part) -> bool {
        self.marks.get(node as usize).is_some_and(|&mark| mark != 0)
    }

    /// Tells whether it came to its end, without being stopped or reaching more than `most` nodes.
    /// `step` is given the link and the mark at its far end.
    #[inline]
    pub fn fill(
        &mut self,
        graph: &Graph,
        start: Part,
        most: usize,
        mut step: impl FnMut(Link, u64) -> Step,
    ) -> bool {
        let stamp = self.new_stamp(graph);
        self.nodes.clear();
        self.nodes.push(start);
        self.marks[start as usize] = stamp;
        let mut done = 0;
        while let Some(&node) = self.nodes.get(done) {
            done += 1;
            for &link in graph.links(node) {
                let mark = &mut self.marks[link.to as usize];
                match if *mark == stamp { Step::Skip } else { step(link, *mark) } {
                    Step::Skip => {}
                    Step::Stop => return false,
                    Step::Enter => {
                        *mark = stamp;
                        self.nodes.push(link.to);
                        if self.nodes.len() > most {
                            return false;
                        }
                    }
                }
            }
        }
        true
    }
}
