//! Which variables belong together. Each shape puts some in order, from the first to be freed.

use super::structure::Structure;
use crate::kernel::{Var, View};
use crate::terms::{Rng, Sorting};

/// Of a longer constraint, a walk takes only some variables, or it would lead everywhere at once.
const MAX_SCOPE: usize = 12;

/// Variables that are declared together tend to belong together.
pub(super) fn stretch(vars: &mut [Var], rng: &mut Rng) {
    vars.rotate_left(rng.below(vars.len() as u32 + 1) as usize);
}

/// By how near their values are to that of one of them: a window in time, if they are times.
pub(super) fn window(vars: &mut [Var], best: &[i64], rng: &mut Rng) {
    rng.shuffle(vars);
    let middle = vars.first().map_or(0, |it| best[it.index()]);
    vars.order_by_key(|it| best[it.index()].abs_diff(middle));
}

/// All that have one value, then all that have another: the work of a machine, a bin or a vehicle.
pub(super) fn values(vars: &mut [Var], best: &[i64], rng: &mut Rng) {
    let seed = rng.roll();
    rng.shuffle(vars);
    vars.order_by_cached_key(|it| {
        Rng::with_seed(seed.wrapping_add_signed(best[it.index()])).roll()
    });
}

/// The successors along a few stretches of a tour, which grow by turns.
pub(super) fn route(successors: &[View], best: &[i64], rng: &mut Rng) -> Vec<Var> {
    let count = successors.len();
    let mut heads = Vec::from_iter((0..=rng.below(3)).map(|_| rng.below(count as u32) as usize));
    let (mut is_taken, mut vars) = (vec![false; count], Vec::new());
    for turn in (0..heads.len()).cycle().take(count) {
        let mut node = heads[turn];
        if is_taken[node] {
            node = rng.below(count as u32) as usize;
            while is_taken[node] {
                node = (node + 1) % count;
            }
        }
        let next = successors[node];
        (is_taken[node], heads[turn]) = (true, next.outer(best[next.var.index()]) as usize);
        vars.push(next.var);
    }
    vars
}

/// By their distance from `start` in the graph of the constraints. It tells the work.
pub(super) fn near(vars: &mut [Var], start: Var, structure: &Structure, rng: &mut Rng) -> usize {
    let (mut ranks, mut is_read) =
        (vec![u32::MAX; structure.uses.len()], vec![false; structure.scopes.len()]);
    let (mut queue, mut next, mut work) = (vec![start], 0, ranks.len() + is_read.len() / 8);
    ranks[start.index()] = 0;
    while next < queue.len() {
        // Taking one of the nearest at random makes each walk another.
        let other = next + rng.below((queue.len() - next).min(MAX_SCOPE) as u32) as usize;
        queue.swap(next, other);
        let uses = &structure.uses[queue[next].index()];
        let (later, sooner) = uses.split_at(rng.below(uses.len() as u32 + 1) as usize);
        for &constraint in sooner.iter().chain(later) {
            if !std::mem::replace(&mut is_read[constraint as usize], true) {
                let scope = &structure.scopes[constraint as usize];
                let first = rng.below(scope.len() as u32) as usize;
                for &var in scope[first..].iter().chain(&scope[..first]).take(MAX_SCOPE) {
                    if ranks[var.index()] == u32::MAX {
                        ranks[var.index()] = queue.len() as u32;
                        queue.push(var);
                    }
                }
                work += 4 + scope.len().min(MAX_SCOPE);
            }
        }
        (next, work) = (next + 1, work + 4 + uses.len());
    }
    rng.shuffle(vars);
    vars.order_by_key(|it| ranks[it.index()]);
    work
}
