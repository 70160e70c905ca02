//! Cuts by connection: the arcs into a set of nodes come to at least any node within it.
//!
//! A greatest flow from the root to a node finds the set for which that is furthest from true. For a
//! circuit these are the subtour cuts, and for a Steiner tree the directed cuts. Where routes have a
//! capacity, a set also takes as many arcs as its demand takes routes.

use super::rows::{Row, Rows, Terms, activity};
use crate::constraints::Reach;
use crate::terms::{self, Set};

/// A cut that is broken by less does too little for the bound.
const MIN_BREACH: f64 = 0.02;
/// An arc with less room carries no flow.
const MIN_ROOM: f64 = 1e-6;

type Graph = Reach<(Terms, i64)>;

/// The cuts that these values break, and the work.
pub(super) fn cuts(rows: &Rows, values: &[f64]) -> (Vec<Row>, usize) {
    let (mut cuts, mut work) = (Vec::new(), 0);
    let value = |(terms, constant): &(Terms, i64)| activity(terms, values) + *constant as f64;
    for (graph, constraint) in &rows.graphs {
        let mut network = Network::new(graph.nodes.len());
        graph.arcs.iter().for_each(|it| network.add(it.0, it.1, value(&it.2)));
        let (known, mut is_cut_off) = (cuts.len(), vec![false; graph.nodes.len()]);
        for (sink, node) in graph.nodes.iter().enumerate().skip(1) {
            let wanted = if is_cut_off[sink] { 0.0 } else { value(node) - MIN_BREACH };
            let Some(inside) = network.cut(sink, wanted) else { continue };
            cuts.extend(cut(rows, graph, &inside, node, *constraint));
            is_cut_off.iter_mut().zip(inside).for_each(|(known, is_inside)| *known |= is_inside);
        }
        if let Some((demands, capacity)) = graph.loads.as_ref().filter(|_| cuts.len() == known) {
            // A node that may be left out has no demand to count on.
            let sure = graph
                .nodes
                .iter()
                .zip(demands)
                .map(|(node, demand)| if node.0.is_empty() { node.1 * demand } else { 0 });
            let sure = Vec::from_iter(sure);
            let sets = Set::from_iter(
                (1..sure.len()).filter_map(|seed| network.overloaded(seed, &sure, *capacity)),
            );
            cuts.extend(
                sets.iter()
                    .filter_map(|it| cut(rows, graph, &it.0, &(Terms::new(), it.1), *constraint)),
            );
        }
        work += 2 * graph.arcs.len() * (1 + cuts.len() - known) + network.work;
    }
    (cuts, work)
}

/// The arcs into a set come to at least so much.
fn cut(
    rows: &Rows,
    graph: &Graph,
    inside: &[bool],
    least: &(Terms, i64),
    constraint: usize,
) -> Option<Row> {
    let entering = graph.arcs.iter().filter(|it| !inside[it.0] && inside[it.1]);
    let mut sum = terms::Terms::<u32>::constant(0);
    for (sign, (terms, constant)) in entering.map(|it| (-1, &it.2)).chain([(1, least)]) {
        sum.terms.extend(terms.iter().map(|it| (i128::from(sign * it.0), it.1)));
        sum.constant += i128::from(sign * constant);
    }
    let terms = terms::Terms::new(sum.terms, 0).terms.into_iter().map(|it| (it.0 as i64, it.1));
    rows.row(terms.collect(), -sum.constant, false, constraint)
}

/// Arcs come in pairs, of which the second undoes the first.
struct Network {
    /// By node: the arcs that end there, each with its start.
    into: Vec<Vec<(usize, usize)>>,
    /// By arc.
    capacities: Vec<f64>,
    work: usize,
}

impl Network {
    fn new(nodes: usize) -> Self {
        Self { into: vec![Vec::new(); nodes], capacities: Vec::new(), work: 8 * nodes }
    }

    fn add(&mut self, from: usize, to: usize, capacity: f64) {
        if capacity > MIN_ROOM {
            self.into[to].push((self.capacities.len(), from));
            self.into[from].push((self.capacities.len() + 1, to));
            self.capacities.extend([capacity, 0.0]);
        }
    }

    /// Grows a set from one node, each time by the node that is most tied to it. Gives the stage that
    /// is furthest short of the routes that its demand takes, if any is short, and their number.
    fn overloaded(
        &mut self,
        seed: usize,
        demands: &[i64],
        capacity: i64,
    ) -> Option<(Vec<bool>, i64)> {
        let (mut ties, mut inside) = (vec![0.0; demands.len()], vec![false; demands.len()]);
        let (mut next, mut entering, mut demand) = (Some(seed), 0.0, 0_u64);
        let (mut best, mut most) = (None, MIN_BREACH);
        while let Some(node) = next {
            (inside[node], demand, entering) =
                (true, demand + demands[node] as u64, entering - ties[node]);
            for &(arc, other) in &self.into[node] {
                entering += self.capacities[arc];
                ties[other] += self.capacities[arc & !1];
            }
            let routes = demand.div_ceil(capacity as u64);
            if routes as f64 - entering > most {
                (best, most) = (Some((inside.clone(), routes as i64)), routes as f64 - entering);
            }
            next = (1..ties.len())
                .filter(|&it| !inside[it] && ties[it] > 0.0)
                .max_by(|&a, &b| ties[a].total_cmp(&ties[b]));
            self.work += ties.len() / 2 + self.into[node].len();
        }
        best
    }

    /// If less than `wanted` can flow from the root to the sink: by node, whether it is behind the
    /// bottleneck that is nearest to the sink.
    fn cut(&mut self, sink: usize, mut wanted: f64) -> Option<Vec<bool>> {
        let mut rooms = (wanted > 0.0).then(|| self.capacities.clone())?;
        while wanted > 0.0 {
            // By node: the arc by which it leads on to the sink, and that arc's end.
            let (mut onward, mut queue, mut next) = (vec![None; self.into.len()], vec![sink], 0);
            while let Some(&node) = queue.get(next).filter(|_| onward[0].is_none()) {
                for &(arc, from) in &self.into[node] {
                    if rooms[arc] > MIN_ROOM && from != sink && onward[from].is_none() {
                        onward[from] = Some((arc, node));
                        queue.push(from);
                    }
                }
                (next, self.work) = (next + 1, self.work + 1 + self.into[node].len());
            }
            self.work += onward.len() / 2;
            let path = std::iter::successors(onward[0], |it| onward[it.1]).map(|it| it.0);
            let Some(flow) = path.clone().map(|arc| rooms[arc]).reduce(f64::min) else {
                return Some(
                    (0..onward.len()).map(|it| it == sink || onward[it].is_some()).collect(),
                );
            };
            path.for_each(|arc| {
                (rooms[arc], rooms[arc ^ 1]) = (rooms[arc] - flow, rooms[arc ^ 1] + flow)
            });
            wanted -= flow;
        }
        None
    }
}
