//! Subtotals of a long count, for a search that learns.
//!
//! A nogood can only name variables. Without subtotals it says which Booleans are true, and each
//! other choice of as many must be refuted again. With them it says how many.

use smallvec::SmallVec;

use super::form::Linear;
use crate::kernel::{Installer, Meaning, Var};
use crate::terms::Relation;

/// The same rule as equations for the subtotals and a sum of those, if it is such a count.
/// Variables that were declared together tend to belong together, so each group is a run of them.
pub(super) fn split(linear: &Linear, installer: &mut Installer) -> Option<Vec<Linear>> {
    let (store, size) = (&mut installer.store, installer.thresholds.subtotal_terms);
    if linear.terms.len() <= size + size / 2 || linear.relation == Relation::Different {
        return None;
    }
    // A helper stands for a condition on other variables, which nogoods do better to name.
    if linear.vars().any(|var| var.index() > installer.own_vars) || !installer.guards.is_empty() {
        return None;
    }
    // By sign, and then what the total would be if those with a minus sign counted when false.
    let (mut open, mut rhs) = ([Vec::new(), Vec::new()], linear.rhs);
    for &(coefficient, var) in &linear.terms {
        match store.bounds(var) {
            (min, max) if min == max => rhs -= i128::from(coefficient) * i128::from(min),
            (0, 1) if coefficient.abs() == 1 => open[usize::from(coefficient < 0)].push(var),
            _ => return None,
        }
    }
    let (count, wanted) = (open[0].len() + open[1].len(), rhs + open[1].len() as i128);
    // At either extreme, the Booleans themselves say as much.
    if count <= size + size / 2 || !(2..count as i128 - 1).contains(&wanted) {
        return None;
    }
    let (mut parts, mut terms) = (Vec::new(), SmallVec::<[(i64, Var); 2]>::new());
    for (sign, vars) in [1, -1].into_iter().zip(&open) {
        for group in vars.chunks(size) {
            let subtotal = store.new_auxiliary(group.len() as i64, Meaning::Sum(group.into()));
            let own = group.iter().map(|&var| (1, var)).chain([(-1, subtotal)]);
            parts.push(Linear::new(own.collect(), Relation::Equal, 0));
            terms.push((sign, subtotal));
        }
    }
    parts.push(Linear::new(terms, linear.relation, rhs));
    Some(parts)
}
