//! Puts one constraint in the place of each clique of constraints that keep two members apart.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;

use crate::constraints::Form;
use crate::problem::Compiled;
use crate::terms::Sorting;

/// Look-ups allowed in all and for each pair, which keeps the search for cliques about linear.
const BASE_EFFORT: usize = 1 << 20;
const EFFORT_PER_PAIR: usize = 48;
/// How many other candidates each one is tried against, to rank it.
const SAMPLE: usize = 32;

pub(super) trait Conflicts {
    type Member: Copy + PartialEq;

    /// The constraints that keep two members apart.
    fn between(&self, one: Self::Member, other: Self::Member) -> impl Iterator<Item = usize>;

    fn are_apart(&self, one: Self::Member, other: Self::Member) -> bool {
        self.between(one, other).next().is_some()
    }

    /// The members that are apart from both, and how many look-ups it took to find them.
    fn candidates(&self, pair: [Self::Member; 2]) -> (Vec<Self::Member>, usize);

    /// What a clique says, if that is worth having.
    fn form(&self, clique: &[Self::Member]) -> Option<Form>;
}

/// Each seed is a pair, and the place of the constraint that keeps it apart.
pub(super) fn cover<C: Conflicts>(
    graph: &C,
    seeds: &[([C::Member; 2], u32)],
    constraints: &mut Vec<Compiled>,
) {
    let (mut covered, mut merged) = (FixedBitSet::with_capacity(constraints.len()), Vec::new());
    let mut effort_left = BASE_EFFORT + EFFORT_PER_PAIR * seeds.len();
    for &(pair, id) in seeds {
        if covered.contains(id as usize) || effort_left == 0 {
            continue;
        }
        let (clique, look_ups) = grow(graph, pair);
        effort_left = effort_left.saturating_sub(look_ups);
        if let Some(form) = graph.form(&clique) {
            let pairs = (0..clique.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
            let absorbed =
                Vec::from_iter(pairs.flat_map(|(a, b)| graph.between(clique[a], clique[b])));
            covered.extend(absorbed.iter().copied());
            merged.push(Compiled::merged(form, absorbed.iter().map(|&id| &constraints[id])));
        }
    }
    if !merged.is_empty() {
        let mut ids = 0..;
        constraints.retain(|_| ids.next().is_some_and(|id| !covered.contains(id)));
        constraints.extend(merged);
    }
}

/// A maximal clique around a pair, unless that is all of it, and how many look-ups it took.
fn grow<C: Conflicts>(graph: &C, pair: [C::Member; 2]) -> (Vec<C::Member>, usize) {
    let (mut candidates, mut look_ups) = graph.candidates(pair);
    if candidates.is_empty() {
        return (candidates, look_ups);
    }
    // Well-connected candidates go first: a stray one would cut the clique short.
    let sample = Vec::from_iter(candidates.iter().copied().step_by(candidates.len() / SAMPLE + 1));
    candidates.order_by_cached_key(|&it| {
        Reverse(sample.iter().filter(|&&other| other == it || graph.are_apart(it, other)).count())
    });
    look_ups += candidates.len() * sample.len();
    let mut clique = pair.to_vec();
    for candidate in candidates {
        let joined =
            clique[2..].iter().rev().take_while(|&&it| graph.are_apart(candidate, it)).count();
        look_ups += joined;
        if joined + 2 == clique.len() {
            clique.push(candidate);
        }
    }
    (clique, look_ups)
}
