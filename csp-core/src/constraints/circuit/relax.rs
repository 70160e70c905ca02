//! Tours in the linear relaxation: one arc into each node, and a way from one node to all.

use crate::Domain;
use crate::constraints::{Affine, Reach, Relaxer, all_different};
use crate::kernel::{Literal, View};

/// A node that is its own successor is not on the tour.
pub(in crate::constraints) fn relax(successors: &[View], relaxer: &mut dyn Relaxer) -> Option<()> {
    let all = all_different::relax(successors, &Domain::default(), relaxer)?;
    let root = (0..).zip(&all).position(|(node, values)| !values.contains(&node))?;
    // The root changes places with node 0.
    let place = |node: usize| {
        if node == root {
            0
        } else if node == 0 {
            root
        } else {
            node
        }
    };
    let is_toured = |node: usize| Affine::from(Literal::different(successors[node], node as i64));
    let mut graph = Reach {
        nodes: (0..all.len()).map(place).map(is_toured).collect(),
        arcs: Vec::new(),
        loads: None,
    };
    for (from, values) in all.iter().enumerate() {
        let ends = values
            .iter()
            .filter_map(|&it| usize::try_from(it).ok())
            .filter(|&to| to != from && to < all.len());
        graph.arcs.extend(ends.map(|to| {
            (place(from), place(to), Literal::equal(successors[from], to as i64).into())
        }));
    }
    relaxer.reach(graph);
    Some(())
}
