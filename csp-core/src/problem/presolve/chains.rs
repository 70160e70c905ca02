//! Finds long chains of inequalities. Propagation takes constraints in turn, so a bound that runs
//! against that order moves one link a round, and a chain of `n` costs `n²`. In order it costs `n`.

use crate::constraints::Rule;
use crate::terms::{Relation, Terms, Test};
use crate::{ConstraintId, IntVar, Model};

/// Propagation settles a shorter chain about as quickly.
const LONG: usize = 64;

/// If some chain is long: the inequalities that put one variable below another, each after those
/// that lead to it. Those on or behind a cycle are left out.
pub(super) fn links(model: &Model, pending: &[ConstraintId]) -> Vec<(ConstraintId, Terms<IntVar>)> {
    let sum_of = |id: ConstraintId| Terms::of(&model.constraints()[id.index()].operands[0]);
    let ends = |&id: &ConstraintId| {
        let Rule::Holds(Test::Compare(Relation::AtMost)) = model.constraints()[id.index()].rule
        else {
            return None;
        };
        match sum_of(id).terms[..] {
            [(1.., low), (..=0, high)] | [(..=0, high), (1.., low)] => {
                Some((low.index(), high.index(), id))
            }
            _ => None,
        }
    };
    let mut links: Vec<_> = pending.iter().filter_map(ends).collect();
    if links.len() < LONG {
        return Vec::new();
    }
    links.sort_by_key(|link| link.0);
    // By variable: the links to it that are not yet in order, and the longest chain to it.
    let (mut waiting, mut depths) =
        (vec![0; model.domains().len()], vec![0; model.domains().len()]);
    links.iter().for_each(|link| waiting[link.1] += 1);
    let mut ready: Vec<_> = (0..waiting.len()).filter(|&var| waiting[var] == 0).collect();
    let mut ordered = Vec::new();
    while let Some(low) = ready.pop() {
        let own = &links[links.partition_point(|link| link.0 < low)..];
        for &(_, high, id) in own.iter().take_while(|link| link.0 == low) {
            ordered.push(id);
            (waiting[high], depths[high]) = (waiting[high] - 1, depths[high].max(depths[low] + 1));
            ready.extend((waiting[high] == 0).then_some(high));
        }
    }
    if depths.iter().all(|&depth| depth < LONG) {
        return Vec::new();
    }
    ordered.into_iter().map(|id| (id, sum_of(id))).collect()
}
