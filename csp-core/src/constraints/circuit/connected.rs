//! Every node must be within reach of every other.

use crate::constraints::algorithms::{Components, Graph};
use crate::kernel::{Conflict, Filter, Propagated, Reason, Rest, Standing, Store, View};

/// Fails when some node can no longer be reached from another.
pub(super) struct Connected {
    successors: Box<[View]>,
    graph: Graph,
    components: Components,
}

impl Connected {
    pub fn new(views: &[View]) -> Self {
        Self {
            successors: views.into(),
            graph: Graph::default(),
            components: Components::default(),
        }
    }

    /// The nodes that no chain of edges leads to from the first, and those that one does.
    fn split(&self, is_edge: impl Fn(usize, usize) -> bool) -> (Vec<usize>, Vec<usize>) {
        let (mut apart, mut reached): (Vec<_>, _) = ((1..self.successors.len()).collect(), vec![0]);
        let mut done = 0;
        while let Some(&from) = reached.get(done) {
            reached.extend(apart.extract_if(.., |to| is_edge(from, *to)));
            done += 1;
        }
        (apart, reached)
    }
}

impl Filter for Connected {
    fn run(&mut self, store: &mut Store) -> Propagated {
        self.graph.clear();
        for &view in &self.successors {
            store.spend(store.size(view) as usize)?;
            self.graph.add_node(store.values(view).map(|node| node as u32));
        }
        self.components.find(&self.graph, store)?;
        let is_connected = (1..self.successors.len()).all(|node| self.components.joins(0, node));
        if is_connected { Ok(Rest::Fixpoint) } else { Err(Conflict) }
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let is_edge = |from: usize, to: usize| {
            reason.standing(self.successors[from], to as i64) == Standing::Present
        };
        let (mut outside, mut inside) = self.split(is_edge);
        if outside.is_empty() {
            (inside, outside) = self.split(|to, from| is_edge(from, to));
        }
        // No edge leaves these nodes.
        (!inside.is_empty()).then_some(())?;
        let outside = outside.iter().map(|&node| node as i64);
        inside
            .iter()
            .try_for_each(|&node| reason.cite_lacking(self.successors[node], outside.clone()))
    }
}
