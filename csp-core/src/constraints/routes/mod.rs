//! Several routes from one depot.

mod chains;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::chains::Chains;
use super::{Affine, Constraint, Global, Reach, Relaxer, linear};
use crate::kernel::{Installer, View};
use crate::terms::words::listed;
use crate::terms::{Phrases, Relation, Set};
use crate::{Condition, Domain, Expr};

/// The chosen `arcs` form routes that each start and end at node 0, the depot, and visit each other
/// node once between them. An arc is the node that it leaves, the one that it enters, and whether it is
/// chosen. Choosing an arc from a node to itself leaves that node out. The nodes are numbered
/// without gaps.
///
/// ```
/// use csp_core::{Model, routes};
///
/// // Two stops are on one route, in either order, or have one each.
/// let mut model = Model::new();
/// let arcs = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)].map(|(from, to)| (from, to, model.bool_var()));
/// model.post(routes(arcs));
/// assert_eq!(model.compile()?.solutions().count(), 3);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn routes(arcs: impl IntoIterator<Item = (usize, usize, impl Into<Condition>)>) -> Constraint {
    let arcs = Vec::from_iter(arcs);
    // With more nodes than ends of arcs, one of the first has no arc, and is refused.
    let last = arcs.iter().map(|it| it.0.max(it.1)).max().unwrap_or(0).min(2 * arcs.len() + 1);
    stated("routes", arcs, vec![0; last + 1], 0)
}

/// Like [`routes`], where the `demands` of the nodes on a route total at most `capacity`. There is a
/// demand for each node, and that of the depot is not counted.
///
/// ```
/// use csp_core::{Model, routes_with_capacity};
///
/// let mut model = Model::new();
/// let arcs = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)].map(|(from, to)| (from, to, model.bool_var()));
/// model.post(routes_with_capacity(arcs, [0, 6, 5], 10));
/// assert_eq!(model.compile()?.solutions().count(), 1);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn routes_with_capacity(
    arcs: impl IntoIterator<Item = (usize, usize, impl Into<Condition>)>,
    demands: impl IntoIterator<Item = i64>,
    capacity: i64,
) -> Constraint {
    stated("routes_with_capacity", arcs, demands.into_iter().collect(), capacity)
}

fn stated(
    kind: &'static str,
    arcs: impl IntoIterator<Item = (usize, usize, impl Into<Condition>)>,
    mut demands: Vec<i64>,
    capacity: i64,
) -> Constraint {
    let (arcs, chosen): (Vec<_>, Vec<Condition>) =
        arcs.into_iter().map(|it| ((it.0, it.1), it.2.into())).unzip();
    demands.iter_mut().take(1).for_each(|depot| *depot = 0);
    let named = Set::from_iter(arcs.iter().flat_map(|it| [it.0, it.1]));
    // A depot with no stops needs no arc.
    let mut nodes = usize::from(arcs.is_empty())..demands.len();
    let fault = if let Some(node) = nodes.find(|it| !named.contains(it)) {
        format!("no arc names node {node}; nodes are numbered from 0, without gaps")
    } else if let Some(node) = arcs.iter().map(|it| it.0.max(it.1)).find(|&it| it >= demands.len())
    {
        format!("an arc names node {node}, which has no demand")
    } else if arcs.contains(&(0, 0)) {
        "an arc leads from the depot to itself".to_owned()
    } else if let Some(demand) = demands.iter().find(|&&it| it < 0) {
        format!("the demand {demand} is negative")
    } else if capacity < 0 {
        format!("the capacity {capacity} is negative")
    } else if demands.iter().map(|&it| i128::from(it)).sum::<i128>() > Domain::MAX.into() {
        "the demands total more than 2^62".to_owned()
    } else {
        return Constraint::global(Routes { kind, arcs, demands, capacity }, chosen);
    };
    Constraint::malformed(kind, fault)
}

/// The operands say of each arc whether it is chosen.
struct Routes {
    kind: &'static str,
    arcs: Vec<(usize, usize)>,
    demands: Vec<i64>,
    capacity: i64,
}

impl Routes {
    /// For each node but the depot: the operands of the arcs that leave it, and those of the arcs that enter it.
    fn degrees<T: Copy>(&self, operands: &[T]) -> impl Iterator<Item = Vec<T>> {
        let mut degrees = vec![[Vec::new(), Vec::new()]; self.demands.len()];
        for (&(from, to), &operand) in self.arcs.iter().zip(operands) {
            degrees[from][0].push(operand);
            degrees[to][1].push(operand);
        }
        degrees.into_iter().skip(1).flatten()
    }

    /// By node: 1 if it is on a route, and else 0.
    fn visits(&self, views: &[View]) -> Vec<Affine> {
        let mut visits = vec![Affine::number(1); self.demands.len()];
        let skips = self.arcs.iter().zip(views).filter(|it| it.0.0 == it.0.1);
        skips.for_each(|(arc, &view)| visits[arc.0].add(-1, &view.into()));
        visits
    }
}

impl Global for Routes {
    fn kind(&self) -> &'static str {
        self.kind
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        let arcs = listed(self.arcs.iter().zip(operands), ", ", |((from, to), it)| {
            format!("{from} to {to} if {}", words.expr(it))
        });
        let demands = listed(&self.demands, ", ", i64::to_string);
        let loads = self
            .demands
            .iter()
            .any(|&it| it > 0)
            .then(|| format!(", [{demands}] within {}", self.capacity));
        Some(format!("{}([{arcs}]{})", self.kind, loads.unwrap_or_default()))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let chosen = self.arcs.iter().zip(values).filter(|it| *it.1 == 1).map(|it| *it.0);
        let mut next = vec![0; self.demands.len()];
        chosen.clone().filter(|it| it.0 != 0).for_each(|(from, to)| next[from] = to);
        let mut unvisited = (1..next.len()).filter(|&node| next[node] != node).count();
        let follow = |(_, first)| {
            let route = std::iter::successors(Some(first), |&node: &usize| Some(next[node]))
                .take_while(|&it| it != 0);
            route.inspect(|_| unvisited -= 1).map(|node| self.demands[node]).sum::<i64>()
                <= self.capacity
        };
        self.degrees(values).all(|it| it.iter().sum::<i64>() == 1)
            && chosen.filter(|it| it.0 == 0).all(follow)
            && unvisited == 0
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        self.degrees(views).for_each(|it| relaxer.equal(Affine::total(it), Affine::number(1)));
        let arcs = self.arcs.iter().zip(views).filter(|it| it.0.0 != it.0.1);
        let arcs = arcs.map(|(&(from, to), &view)| (from, to, view.into())).collect();
        let loads = (self.capacity > 0).then(|| (self.demands.clone(), self.capacity));
        relaxer.reach(Reach { nodes: self.visits(views), arcs, loads });
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        for degree in self.degrees(views) {
            linear::install_sum(
                degree.into_iter().map(|it| (1, it)),
                Relation::Equal,
                1,
                installer,
            );
        }
        if self.capacity > 0 {
            // The nodes that must be visited take so many routes.
            let needed = self
                .visits(views)
                .into_iter()
                .zip(&self.demands)
                .filter(|it| it.0.terms.is_empty());
            let least = needed.map(|it| *it.1 as u64).sum::<u64>().div_ceil(self.capacity as u64);
            let starts = self.arcs.iter().zip(views).filter(|it| it.0.0 == 0).map(|it| (-1, *it.1));
            linear::install_sum(starts, Relation::AtMost, -(least as i64), installer);
        }
        let arcs = self
            .arcs
            .iter()
            .zip(views)
            .filter(|it| it.0.0 != it.0.1)
            .map(|(&(from, to), &view)| (from, to, view));
        Chains::install(arcs.collect(), self.demands.clone(), self.capacity, installer);
    }
}
