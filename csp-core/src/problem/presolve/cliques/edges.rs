//! The edges of a graph, each with the constraint that it stands for.

/// By node: where its edges lead, in ascending order.
pub(super) struct Edges<T> {
    starts: Vec<u32>,
    list: Vec<(T, u32)>,
}

impl<T: Copy + Ord> Edges<T> {
    pub fn new(nodes: usize, edges: impl Iterator<Item = (usize, (T, u32))> + Clone) -> Self {
        let mut starts = vec![0; nodes + 1];
        edges.clone().for_each(|edge| starts[edge.0] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut list = Vec::from_iter(edges.clone().map(|edge| edge.1));
        for (node, edge) in edges {
            starts[node] -= 1;
            list[starts[node] as usize] = edge;
        }
        starts.windows(2).for_each(|ends| list[ends[0] as usize..ends[1] as usize].sort_unstable());
        Self { starts, list }
    }

    #[inline]
    pub fn of(&self, node: usize) -> &[(T, u32)] {
        &self.list[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// The constraints of an edge: one, unless the model repeats itself or has none.
    #[inline]
    pub fn between(&self, node: usize, end: T) -> impl Iterator<Item = usize> {
        let edges = self.of(node);
        let from = edges.partition_point(|edge| edge.0 < end);
        edges[from..].iter().take_while(move |edge| edge.0 == end).map(|edge| edge.1 as usize)
    }
}
