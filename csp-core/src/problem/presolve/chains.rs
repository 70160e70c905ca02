//! Finds long chains of inequalities. Propagation takes constraints in turn, so a bound that runs
//! against that order moves one link a round, and a chain of `n` costs `n²`. In order it costs `n`.

use crate::problem::graph::Statement;
use crate::terms::{Relation, Sorting};

/// Propagation settles a shorter chain about as quickly.
const LONG: usize = 64;

/// If some chain is long: the inequalities that put one variable below another, each after those
/// that lead to it. Those on or behind a cycle are left out.
pub(super) fn links<'a>(
    statements: impl Iterator<Item = &'a Statement>,
    slot_count: usize,
) -> Vec<&'a Statement> {
    let ends = |statement: &'a Statement| match statement
        .comparison()
        .filter(|it| it.1 == Relation::AtMost)?
        .0
        .terms[..]
    {
        [(1.., low), (..=0, high)] | [(..=0, high), (1.., low)] => {
            Some((low.index(), high.index(), statement))
        }
        _ => None,
    };
    let mut links: Vec<_> = statements.filter_map(ends).collect();
    if links.len() < LONG {
        return Vec::new();
    }
    links.order_by_key(|link| link.0);
    // By variable: the links to it that are not yet in order, and the longest chain to it.
    let (mut waiting, mut depths) = (vec![0; slot_count], vec![0; slot_count]);
    links.iter().for_each(|link| waiting[link.1] += 1);
    let mut ready: Vec<_> = (0..waiting.len()).filter(|&var| waiting[var] == 0).collect();
    let mut ordered = Vec::new();
    while let Some(low) = ready.pop() {
        let own = &links[links.partition_point(|link| link.0 < low)..];
        for &(_, high, link) in own.iter().take_while(|link| link.0 == low) {
            ordered.push(link);
            (waiting[high], depths[high]) = (waiting[high] - 1, depths[high].max(depths[low] + 1));
            ready.extend((waiting[high] == 0).then_some(high));
        }
    }
    if depths.iter().all(|&depth| depth < LONG) {
        return Vec::new();
    }
    ordered
}
