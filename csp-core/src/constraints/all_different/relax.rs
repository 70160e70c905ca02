//! All-different in the linear relaxation: each value is taken at most once.

use crate::Domain;
use crate::constraints::{Affine, Relaxer};
use crate::kernel::{Literal, View};
use crate::terms::{Map, Relation};

/// It gives the values of each view, if there was room for them.
pub(crate) fn relax(
    views: &[View],
    exceptions: &Domain,
    relaxer: &mut dyn Relaxer,
) -> Option<Vec<Vec<i64>>> {
    let all = relaxer.all_values(views)?;
    let mut takers = Map::<i64, Affine>::default();
    for (&view, values) in views.iter().zip(&all) {
        values
            .iter()
            .for_each(|&it| takers.entry(it).or_default().add(1, &Literal::equal(view, it).into()));
    }
    let is_permutation = takers.len() == views.len() && exceptions.is_empty();
    for (_, total) in takers.into_iter().filter(|it| !exceptions.contains(it.0)) {
        let relation = if is_permutation { Relation::Equal } else { Relation::AtMost };
        relaxer.require(total.plus(-1, Affine::number(1)), relation);
    }
    Some(all)
}
