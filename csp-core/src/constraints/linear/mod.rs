//! Linear equations, disequalities and inequalities, plain or tied to a Boolean.

mod clauses;
mod division;
mod form;
mod long;
mod number;
mod reasons;
mod reifiable;
mod reified;
mod relax;
pub(super) mod residue;
mod short;
mod subtotals;
mod sum;
mod supports;
mod term;
#[cfg(test)]
mod tests;
mod wording;

use smallvec::SmallVec;

pub(crate) use self::division::{ceil_div, floor_div, gcd};
pub(crate) use self::form::Linear;
use self::long::LongSum;
use self::number::Number;
pub(crate) use self::reasons::cite_enough;
use self::reifiable::Enforced;
pub(super) use self::reifiable::{Reifiable, Reified};
pub(crate) use self::reified::install as install_reified;
pub(super) use self::relax::{relax, relax_reified};
use self::sum::Sum;
use super::clause::MAX_TABULATED;
use crate::Consistency;
use crate::kernel::{Change, Installer, Priority, View};
use crate::terms::Relation;

/// Installs that the weighted views stand in this relation to `total`.
pub(crate) fn install_sum(
    terms: impl IntoIterator<Item = (i64, View)>,
    relation: Relation,
    total: i64,
    installer: &mut Installer,
) {
    let known = |(weight, view)| (weight, installer.store.value(view).map_or(view, View::constant));
    let terms = terms.into_iter().map(known).chain([(-total, View::constant(1))]);
    install(&Linear::of_views(terms, relation), installer);
}

pub(crate) fn install(linear: &Linear, installer: &mut Installer) {
    fn add<N: Number>(linear: &Linear, installer: &mut Installer) {
        let vars: SmallVec<[_; 8]> = linear.vars().collect();
        let sum = Sum::<N>::new(linear, &mut installer.store);
        installer.add(linear.priority(), Enforced(sum)).watch(&vars, linear.wakes_on());
    }

    // Clauses from the bounds of a long equation would be weaker than the consistency asked for.
    let is_weakened =
        installer.consistency == Consistency::Domain && linear.terms.len() > MAX_TABULATED;
    if installer.learns()
        && !is_weakened
        && let Some(cnf) = clauses::of(linear, &installer.store)
    {
        return cnf.post(None, installer);
    }
    if installer.learns()
        && let Some(parts) = subtotals::split(linear, installer)
    {
        return parts.iter().for_each(|part| install(part, installer));
    }
    let is_small = linear.is_small(&installer.store);
    match (linear.relation, linear.as_views(&installer.store), linear.as_views(&installer.store)) {
        (Relation::AtMost, Some([x, y]), _) => {
            let filter = short::AtMost(x, y.negative());
            installer.add(Priority::Constant, filter).watch(&[x, y], Change::Bounds);
        }
        (Relation::Different, Some([x, y]), _) => {
            let filter = short::Different(x, y.negative());
            installer.add(Priority::Constant, filter).watch(&[x, y], Change::Fixed);
        }
        (Relation::Equal, _, Some(views)) => short::install_zero_sum(views, installer),
        _ if is_small && linear.terms.len() >= installer.thresholds.long_sum => {
            let (sum, vars) = (LongSum::new(linear, installer), linear.vars().collect::<Vec<_>>());
            installer.add(linear.priority(), Enforced(sum)).report(&vars, Change::Bounds);
        }
        _ if is_small => add::<i64>(linear, installer),
        _ => add::<i128>(linear, installer),
    }

    // A two-term equation maps values one to one, which is cheap to follow exactly.
    let wants_domain = match installer.consistency {
        Consistency::Auto => {
            linear.terms.len() == 2 && supports::is_cheap(linear, &installer.store)
        }
        consistency => consistency == Consistency::Domain,
    };
    if wants_domain && is_small && linear.relation == Relation::Equal && linear.terms.len() > 1 {
        let vars: Vec<_> = linear.vars().collect();
        installer
            .add(Priority::Costly, supports::Supports::new(linear))
            .watch(&vars, Change::Domain);
    }
}
