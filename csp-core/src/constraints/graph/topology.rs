//! Nodes and edges, with no variables.

use std::sync::Arc;

/// Nodes and undirected edges, each counted from 0. It is cheap to clone.
///
/// ```
/// use csp_core::graph::Graph;
///
/// let triangle = Graph::new(3, [(0, 1), (1, 2), (2, 0)]);
/// assert!(triangle.neighbours(1).eq([0, 2]));
/// assert_eq!(triangle.edge_between(0, 2), Some(2));
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    edges: Arc<[(usize, usize)]>,
    /// By node: where its run in `links` starts. One more marks the end.
    starts: Arc<[u32]>,
    links: Arc<[Link]>,
}

/// A node or an edge. The nodes are numbered first, and then the edges.
pub(super) type Part = u32;

/// An edge as one of its ends sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub to: Part,
    pub edge: Part,
}

impl Graph {
    /// Two edges may join the same nodes, and an edge may join a node to itself. If an edge names a
    /// node that is not there, a constraint on this graph is [malformed](crate::Error::Malformed).
    pub fn new(node_count: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let edges: Arc<[_]> = edges.into_iter().collect();
        let size = node_count.saturating_add(2 * edges.len());
        assert!(u32::try_from(size).is_ok(), "a graph has fewer than 2^32 nodes and ends of edges");
        let sound = (node_count as Part..(node_count + edges.len()) as Part)
            .zip(&edges[..])
            .filter(|(_, it)| it.0.max(it.1) < node_count);
        // Each node's entry is where its links end, until they are filled in from there.
        let mut starts = vec![0; node_count + 1];
        sound.clone().flat_map(|(_, &(a, b))| [a, b]).for_each(|node| starts[node] += 1);
        (1..=node_count).for_each(|node| starts[node] += starts[node - 1]);
        let mut links = vec![Link { to: 0, edge: 0 }; starts[node_count] as usize];
        for (edge, &(a, b)) in sound.rev() {
            for (from, to) in [(b, a), (a, b)] {
                starts[from] -= 1;
                links[starts[from] as usize] = Link { to: to as Part, edge };
            }
        }
        Self { edges, starts: starts.into(), links: links.into() }
    }

    /// How many nodes there are.
    #[inline]
    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The two ends of each edge.
    pub fn edges(&self) -> &[(usize, usize)] {
        &self.edges
    }

    /// The other end of each edge at `node`. It panics if there is no such node.
    #[inline]
    pub fn neighbours(&self, node: usize) -> impl ExactSizeIterator<Item = usize> + Clone + '_ {
        self.links_of(node).iter().map(|link| link.to as usize)
    }

    /// The edges at `node`, in the order of its [neighbours](Self::neighbours).
    #[inline]
    pub fn edges_at(&self, node: usize) -> impl ExactSizeIterator<Item = usize> + Clone + '_ {
        self.links_of(node).iter().map(|link| link.edge as usize - self.node_count())
    }

    /// The first edge that joins two nodes, if one does. It panics if there is no node `a`.
    pub fn edge_between(&self, a: usize, b: usize) -> Option<usize> {
        self.neighbours(a).zip(self.edges_at(a)).find(|it| it.0 == b).map(|it| it.1)
    }

    #[inline]
    fn links_of(&self, node: usize) -> &[Link] {
        &self.links[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    #[inline]
    pub(super) fn links(&self, node: Part) -> &[Link] {
        self.links_of(node as usize)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.edges) + size_of_val(&*self.starts) + size_of_val(&*self.links)
    }

    /// Whether one is a clone of the other.
    pub(super) fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.starts, &other.starts)
    }

    pub(super) fn nodes(&self) -> std::ops::Range<Part> {
        0..self.node_count() as Part
    }

    /// The ends of a part, if it is an edge.
    #[inline]
    pub(super) fn ends(&self, part: Part) -> Option<[Part; 2]> {
        let (a, b) = self.edges[(part as usize).checked_sub(self.node_count())?];
        Some([a as Part, b as Part])
    }

    /// The graph among some nodes, given in ascending order and counted afresh.
    pub(super) fn among(&self, nodes: &[usize]) -> Self {
        let edges = nodes.iter().enumerate().flat_map(|(from, &node)| {
            let inside = self.neighbours(node).filter_map(|next| nodes.binary_search(&next).ok());
            inside.filter(move |&to| from < to).map(move |to| (from, to))
        });
        Self::new(nodes.len(), edges)
    }

    /// Why the graph cannot take so many operands for its nodes and, if it has any, its edges.
    pub(super) fn misfit(&self, nodes: usize, edges: Option<usize>) -> Option<String> {
        let (node_count, edge_count) = (self.node_count(), self.edges.len());
        if let Some((a, b)) = self.edges.iter().find(|it| it.0.max(it.1) >= node_count) {
            Some(format!("an edge joins nodes {a} and {b}, but the graph has {node_count} nodes"))
        } else if nodes != node_count {
            Some(format!("the graph has {node_count} nodes, but {nodes} were given"))
        } else {
            let edges = edges.filter(|&edges| edges != edge_count)?;
            Some(format!("the graph has {edge_count} edges, but {edges} were given"))
        }
    }
}
