//! Linear equations, disequalities and inequalities, plain or tied to a Boolean.

mod clauses;
mod long;
mod number;
mod reasons;
mod reified;
pub(super) mod residue;
mod short;
mod sum;
mod supports;
#[cfg(test)]
mod tests;
mod wording;

use smallvec::SmallVec;

use self::long::LongSum;
use self::number::Number;
use self::reified::Enforced;
pub(crate) use self::reified::install as install_reified;
pub(super) use self::reified::{Reifiable, Reified};
use self::sum::Sum;
use super::clause::MAX_TABULATED;
use crate::Consistency;
use crate::kernel::{Change, Installer, Priority, Store, Var, View};
use crate::terms::Relation;

/// `Σ coefficient · var` in some relation to `rhs`.
///
/// Variables are distinct and ascending, coefficients are not 0 and share no factor, and presolve
/// has checked that no partial sum comes near the ends of `i128`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Linear {
    pub terms: SmallVec<[(i64, Var); 2]>,
    pub relation: Relation,
    pub rhs: i128,
}

impl Linear {
    pub const FALSE: Self =
        Self { terms: SmallVec::new_const(), relation: Relation::Equal, rhs: 1 };

    pub fn new(mut terms: SmallVec<[(i64, Var); 2]>, relation: Relation, mut rhs: i128) -> Self {
        let mut divisor = terms.iter().fold(0, |divisor, term| gcd(divisor, term.0.abs())).max(1);
        // With the first coefficient positive, equal equations are equal values.
        if relation != Relation::AtMost && terms.first().is_some_and(|term| term.0 < 0) {
            divisor = -divisor;
        }
        if divisor != 1 {
            if relation != Relation::AtMost && rhs % i128::from(divisor) != 0 {
                return Self { relation, ..Self::FALSE };
            }
            terms.iter_mut().for_each(|term| term.0 /= divisor);
            rhs = rhs.div_euclid(divisor.into());
        }
        Self { terms, relation, rhs }
    }

    pub fn negation(&self) -> Self {
        match self.relation {
            Relation::Equal => Self { relation: Relation::Different, ..self.clone() },
            Relation::Different => Self { relation: Relation::Equal, ..self.clone() },
            Relation::AtMost => {
                let terms = self.terms.iter().map(|&(coefficient, var)| (-coefficient, var));
                Self { terms: terms.collect(), relation: Relation::AtMost, rhs: -self.rhs - 1 }
            }
        }
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> + '_ {
        self.terms.iter().map(|term| term.1)
    }

    pub fn is_unit(&self) -> bool {
        self.terms.iter().all(|term| term.0.abs() == 1)
    }

    /// Whether the constraint holds when each `Var` takes the value at its index.
    pub fn is_satisfied(&self, values: &[i64]) -> bool {
        let product = |&(c, var): &(i64, Var)| i128::from(c) * i128::from(values[var.index()]);
        self.relation.holds(self.terms.iter().map(product).sum(), self.rhs)
    }

    /// Whether `i64` arithmetic is enough, with room to spare.
    fn is_small(&self, store: &Store) -> bool {
        let magnitude = |&(coefficient, var): &(i64, Var)| {
            let (min, max) = store.bounds(var);
            u128::from(coefficient.unsigned_abs()) * u128::from(min.abs().max(max.abs()) as u64)
        };
        self.terms.iter().map(magnitude).sum::<u128>() + self.rhs.unsigned_abs() < 1 << 61
    }

    /// For a small unit constraint with `N` terms: views whose sum stands in the relation to 0.
    fn as_views<const N: usize>(&self, store: &Store) -> Option<[View; N]> {
        let terms: [_; N] = self.terms[..].try_into().ok()?;
        let mut views = terms.map(|(sign, var)| View { var, negated: sign < 0, offset: 0 });
        views[0].offset = -i64::try_from(self.rhs).ok().filter(|_| self.is_small(store))?;
        self.is_unit().then_some(views)
    }

    fn wakes_on(&self) -> Change {
        if self.relation == Relation::Different { Change::Fixed } else { Change::Bounds }
    }

    fn priority(&self) -> Priority {
        if self.terms.len() <= 3 { Priority::Constant } else { Priority::Linear }
    }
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

/// The greatest common divisor of two numbers that are not negative.
pub(crate) fn gcd(mut a: i64, mut b: i64) -> i64 {
    while a != 1 && b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// `divisor` must be positive.
pub(crate) fn floor_div(dividend: i128, divisor: i128) -> i128 {
    if divisor == 1 { dividend } else { dividend.div_euclid(divisor) }
}

/// `divisor` must be positive.
pub(crate) fn ceil_div(dividend: i128, divisor: i128) -> i128 {
    -floor_div(-dividend, divisor)
}
