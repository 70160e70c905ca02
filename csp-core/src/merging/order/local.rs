//! Orders found by looking at one node at a time.

use super::cut::Cut;
use super::graph::{Graph, exp};
use crate::terms::{Meter, Stopped};

/// The most nodes that are compared for one place. A frontier with more is beyond any diagram.
const MAX_CANDIDATES: usize = 96;
/// How many places a node is moved at once.
const REACH: usize = 24;

/// Always reads the neighbour that leaves the narrowest cut, and among equals the first in `guide`.
pub(super) fn greedy(
    graph: &Graph,
    guide: &[usize],
    meter: &mut Meter,
) -> Result<Vec<usize>, Stopped> {
    let mut ranks = vec![0; graph.len()];
    guide.iter().enumerate().for_each(|(rank, &node)| ranks[node] = rank);
    let (mut cut, mut order) = (Cut::new(graph), Vec::new());
    let (mut is_open, mut is_offered) = (vec![false; graph.ties.len()], vec![false; graph.len()]);
    let (mut candidates, mut unread) = (Vec::new(), guide.iter());
    loop {
        if candidates.is_empty() {
            candidates.extend(unread.find(|&&node| !cut.is_read[node]));
        }
        let newest = candidates.len().saturating_sub(MAX_CANDIDATES)..candidates.len();
        let best = newest.min_by_key(|&at| (cut.width_with(candidates[at]), ranks[candidates[at]]));
        let Some(node) = best.map(|at| candidates.remove(at)) else { return Ok(order) };
        cut.toggle(node);
        is_offered[node] = true;
        order.push(node);
        for &(tie, _) in &graph.ties_of[node] {
            if graph.members(tie).len() <= MAX_CANDIDATES / 2 && !is_open[tie] {
                is_open[tie] = true;
                let is_new = |&it: &usize| !std::mem::replace(&mut is_offered[it], true);
                candidates.extend(graph.members(tie).filter(is_new));
            }
        }
        meter.spend(std::mem::take(&mut cut.work))?;
    }
}

/// Moves each node to the best of the next few places, and then reverses the order, which has the
/// same cuts. So two calls try both directions.
pub(super) fn sift(graph: &Graph, order: &mut [usize], meter: &mut Meter) -> Result<(), Stopped> {
    let mut cut = Cut::new(graph);
    for at in 0..order.len() {
        let end = order.len().min(at + 1 + REACH);
        let node = order[at];
        // Moving the node past another replaces the cut before that one by a cut after it.
        let (mut change, mut best) = (0.0, (0.0, at));
        for (to, &passed) in (at + 1..).zip(&order[at + 1..end]) {
            change -= exp(cut.width_with(node));
            cut.toggle(passed);
            change += exp(cut.width());
            if change < best.0 {
                best = (change, to);
            }
        }
        order[at + 1..end].iter().for_each(|&passed| cut.toggle(passed));
        order[at..=best.1].rotate_left(1);
        cut.toggle(order[at]);
        meter.spend(std::mem::take(&mut cut.work))?;
    }
    order.reverse();
    Ok(())
}
