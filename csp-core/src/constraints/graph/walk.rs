//! A depth-first walk that finds bridges and cut vertices, after Hopcroft and Tarjan.

use super::skeleton::Skeleton;
use super::topology::Part;

#[derive(Default)]
pub(super) struct Walk {
    /// By node: when it was reached, from 1 on, or else 0.
    order: Vec<u32>,
    path: Vec<Visit>,
    /// The open parts without which some chosen node would be cut off from the root.
    pub needed: Vec<Part>,
}

#[derive(Clone, Copy)]
struct Visit {
    node: Part,
    /// The edge by which it was entered.
    edge: Part,
    followed: u32,
    /// The earliest node that it or one below it has another edge to.
    lowest: u32,
    /// How many chosen nodes were reached before it.
    chosen_before: u32,
}

impl Walk {
    /// Whether the last walk reached an open node.
    pub fn has_reached(&self, node: Part) -> bool {
        self.order[node as usize] != 0
    }

    /// Gives the number of nodes that the chosen node `root` reaches, and of chosen ones among them.
    pub fn run(&mut self, graph: &Skeleton, states: &[Option<bool>], root: Part) -> (usize, usize) {
        let Self { order, path, needed } = self;
        order.clear();
        order.resize(graph.leaders.len(), 0);
        needed.clear();
        let root = graph.leaders[root as usize];
        let (mut reached, mut chosen, mut open) = (1, graph.sizes[root as usize], 0);
        order[root as usize] = reached;
        let mut at = Visit { node: root, edge: root, followed: 0, lowest: 1, chosen_before: 0 };
        'visits: loop {
            for link in &graph.links(at.node)[at.followed as usize..] {
                at.followed += 1;
                if states[link.edge as usize] == Some(false) || link.edge == at.edge {
                    continue;
                }
                let (seen, state) = (&mut order[link.to as usize], states[link.to as usize]);
                if *seen != 0 {
                    at.lowest = at.lowest.min(*seen);
                } else if state != Some(false) {
                    reached += 1;
                    *seen = reached;
                    path.push(at);
                    let (node, edge) = (link.to, link.edge);
                    at = Visit { node, edge, followed: 0, lowest: reached, chosen_before: chosen };
                    chosen += u32::from(state.is_some()) * graph.sizes[node as usize];
                    open += u32::from(state.is_none());
                    continue 'visits;
                }
            }
            let Some(parent) = path.pop() else {
                return ((chosen + open) as usize, chosen as usize);
            };
            let above = order[parent.node as usize];
            if at.lowest >= above && chosen > at.chosen_before {
                let is_open = |part: Part| states[part as usize].is_none();
                needed.extend((at.lowest > above && is_open(at.edge)).then_some(at.edge));
                needed.extend(is_open(parent.node).then_some(parent.node));
            }
            at = Visit { lowest: parent.lowest.min(at.lowest), ..parent };
        }
    }
}
