//! Orders that follow the shape of the graph, whatever order the variables were declared in.

use super::graph::Graph;
use crate::terms::Sorting;

/// Rounds of smoothing. They straighten the contours of a board of some hundreds of cells.
pub(super) const ROUNDS: usize = 96;
/// Directions in a quarter turn. The nearest is off by less than one row in ten columns.
const DIRECTIONS: i32 = 8;

/// By node: its distance from `start`. A long tie is a long way, so that a total over the whole
/// board does not hide the board.
pub(super) fn distances(graph: &Graph, start: usize) -> Vec<f64> {
    let mut distances = vec![f64::INFINITY; graph.len()];
    let mut is_crossed = vec![false; graph.ties.len()];
    let mut queue = std::collections::BinaryHeap::from([(0i64, start)]);
    while let Some((nearness, node)) = queue.pop() {
        if distances[node].is_finite() {
            continue;
        }
        distances[node] = -nearness as f64;
        for &(tie, _) in &graph.ties_of[node] {
            if !std::mem::replace(&mut is_crossed[tie], true) {
                let length = graph.members(tie).len() as i64;
                queue.extend(graph.members(tie).map(|next| (nearness - length, next)));
            }
        }
    }
    // A constraint may leave some of its operands out of its ties.
    distances.iter().map(|&it| if it.is_finite() { it } else { 0.0 }).collect()
}

pub(super) fn ascending(keys: &[f64]) -> Vec<usize> {
    let mut order: Vec<_> = (0..keys.len()).collect();
    order.order_by(|&a, &b| keys[a].total_cmp(&keys[b]));
    order
}

fn greatest(keys: &[f64]) -> usize {
    (0..keys.len()).max_by(|&a, &b| keys[a].total_cmp(&keys[b])).unwrap_or(0)
}

/// Distances from one end of the graph, and from a node far from both ends.
pub(super) fn axes(graph: &Graph) -> [Vec<f64>; 2] {
    let first = distances(graph, greatest(&distances(graph, 0)));
    let second = distances(graph, greatest(&first));
    let aside: Vec<_> = first.iter().zip(&second).map(|(a, b)| a.min(*b)).collect();
    [first, distances(graph, greatest(&aside))]
}

/// Draws the graph in the plane, by smoothing the axes towards the two lowest eigenvectors of its
/// Laplacian, and orders the nodes across it in each direction.
pub(super) fn straight_orders(
    graph: &Graph,
    [mut x, mut y]: [Vec<f64>; 2],
) -> impl Iterator<Item = Vec<usize>> {
    let level = vec![1.0 / (graph.len() as f64).sqrt(); graph.len()];
    for _ in 0..ROUNDS {
        x = smoothed(graph, &x);
        y = smoothed(graph, &y);
        make_orthonormal(&mut x, &[&level]);
        make_orthonormal(&mut y, &[&level, &x]);
    }
    (-DIRECTIONS..DIRECTIONS).map(move |turn| {
        let (along, across) = (f64::from(DIRECTIONS - turn.abs()), f64::from(turn));
        ascending(&x.iter().zip(&y).map(|(x, y)| along * x + across * y).collect::<Vec<_>>())
    })
}

/// Moves each node to the mean of the centres of its ties.
fn smoothed(graph: &Graph, places: &[f64]) -> Vec<f64> {
    let centre = |tie| {
        graph.members(tie).map(|node| places[node]).sum::<f64>() / graph.members(tie).len() as f64
    };
    let centres: Vec<_> = (0..graph.ties.len()).map(centre).collect();
    let mean = |ties: &Vec<(usize, i64)>| {
        ties.iter().map(|tie| centres[tie.0]).sum::<f64>() / ties.len().max(1) as f64
    };
    graph.ties_of.iter().map(mean).collect()
}

fn make_orthonormal(vector: &mut [f64], others: &[&[f64]]) {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    for other in others {
        let overlap = dot(vector, other);
        vector.iter_mut().zip(*other).for_each(|(it, other)| *it -= overlap * other);
    }
    let length = dot(vector, vector).sqrt().max(f64::MIN_POSITIVE);
    vector.iter_mut().for_each(|it| *it /= length);
}

/// Reads disjoint ties one after another, like the rows of a matrix. They are picked from `ties`
/// in order, and read in the order in which `guide` reaches them.
pub(super) fn by_rows(graph: &Graph, ties: &[usize], guide: &[usize]) -> Vec<usize> {
    let mut row_of = vec![None; graph.len()];
    for &tie in ties {
        if graph.members(tie).all(|node| row_of[node].is_none()) {
            graph.members(tie).for_each(|node| row_of[node] = Some(tie));
        }
    }
    // By tie: when it was first met. Every row then crosses the columns in the same order.
    let mut met = vec![usize::MAX; graph.ties.len()];
    let (mut order, mut is_placed) = (Vec::new(), vec![false; graph.len()]);
    for &first in guide {
        if is_placed[first] {
            continue;
        }
        let mut row = row_of[first].map_or(vec![first], |tie| graph.members(tie).collect());
        let age =
            |node: usize| graph.ties_of[node].iter().map(|it| met[it.0] as u128).sum::<u128>();
        row.order_by_cached_key(|&node| age(node));
        for node in row {
            is_placed[node] = true;
            graph.ties_of[node].iter().for_each(|it| met[it.0] = met[it.0].min(order.len()));
            order.push(node);
        }
    }
    order
}

/// Takes the ties in the order of their centres in `guide`, and reads what is left of each. On a
/// board whose variables are edges or tiles, that finishes one cell after another.
pub(super) fn tie_by_tie(graph: &Graph, guide: &[usize]) -> Vec<usize> {
    let mut ranks = vec![0.0; graph.len()];
    guide.iter().enumerate().for_each(|(rank, &node)| ranks[node] = rank as f64);
    let length = |tie: usize| graph.members(tie).len();
    let centre = |tie| graph.members(tie).map(|node| ranks[node]).sum::<f64>() / length(tie) as f64;
    let centres: Vec<_> = (0..graph.ties.len()).map(centre).collect();
    let key = |node: usize| {
        // A far longer tie, such as a total, says nothing of where the node is.
        let ties = graph.ties_of[node].iter().map(|it| it.0);
        let longest = 2 * ties.clone().map(length).min().unwrap_or(0);
        let near = ties.filter(|&tie| length(tie) <= longest).map(|tie| centres[tie]);
        near.reduce(f64::min).unwrap_or(ranks[node])
    };
    ascending(&guide.iter().map(|&node| key(node)).collect::<Vec<_>>())
        .iter()
        .map(|&at| guide[at])
        .collect()
}
