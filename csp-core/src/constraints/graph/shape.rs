//! The shape that the chosen nodes and edges of a graph must have.

use super::topology::{Graph, Part};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// Connected, with no operands for the edges.
    Area,
    Connected,
    Loop,
    /// Between these two nodes.
    Path([usize; 2]),
    Tree,
}

/// The operands are the nodes and then the edges.
pub(super) struct Subgraph {
    pub graph: Graph,
    pub shape: Shape,
    /// Whether it propagates how many edges meet at a node. Only an aspect of it does not.
    pub counts_edges: bool,
}

impl Subgraph {
    /// If each chosen node must have two ends at it: how many of those are ends of the path.
    pub fn loose_ends(&self, node: Part) -> Option<i64> {
        match self.shape {
            Shape::Loop => Some(0),
            Shape::Path(ends) => {
                Some(ends.iter().filter(|&&end| end == node as usize).count() as i64)
            }
            _ => None,
        }
    }
}
