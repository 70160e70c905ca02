//! Connection in the linear relaxation.
//!
//! What is connected has a spanning tree, whose edges can point away from a root. Cuts over those
//! arcs bound a Steiner tree far better than cuts over the edges, and mostly exactly.

use super::shape::{Shape, Subgraph};
use super::topology::Part;
use crate::constraints::{Affine, Reach, Relaxer};
use crate::kernel::View;

impl Subgraph {
    pub(super) fn relax_shape(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        let (graph, (nodes, edges)) = (&self.graph, views.split_at(self.graph.node_count()));
        if !relaxer.affords(nodes.len() + 4 * graph.edges().len()) {
            return;
        }
        // Node 0 is a further one, from which one arc leads to the root.
        let known = nodes.iter().position(|&it| relaxer.bounds(it).0 == 1);
        let mut arcs = match known {
            Some(root) => vec![(0, root + 1, Affine::number(1))],
            None => Vec::from_iter((1..=nodes.len()).map(|node| (0, node, relaxer.extra().into()))),
        };
        relaxer.at_most(Affine::total(arcs.iter().map(|it| it.2.clone())), Affine::number(1));
        for (place, &(a, b)) in graph.edges().iter().enumerate() {
            let both =
                [(a, b), (b, a)].map(|it| (it.0 + 1, it.1 + 1, Affine::from(relaxer.extra())));
            let used = Affine::total(both.iter().map(|it| it.2.clone()));
            let edge = edges.get(place).map_or(used.clone(), |&it| it.into());
            match self.shape {
                Shape::Tree | Shape::Path(_) => relaxer.equal(used, edge.clone()),
                _ => relaxer.at_most(used, edge.clone()),
            }
            [a, b].into_iter().for_each(|end| relaxer.at_most(edge.clone(), nodes[end]));
            arcs.extend(both);
        }
        let mut entering = vec![Affine::default(); nodes.len()];
        arcs.iter().for_each(|it| entering[it.1 - 1].add(1, &it.2));
        for ((place, &node), entering) in (0 as Part..).zip(nodes).zip(entering) {
            relaxer.equal(entering, node);
            if let Some(ends) = self.loose_ends(place) {
                let degree =
                    Affine::total(graph.links(place).iter().map(|it| views[it.edge as usize]));
                relaxer.equal(degree, Affine::number(-ends).plus(2, node));
            }
        }
        let nodes = [Affine::number(1)].into_iter().chain(nodes.iter().map(|&it| it.into()));
        relaxer.reach(Reach { nodes: nodes.collect(), arcs, loads: None });
    }
}
