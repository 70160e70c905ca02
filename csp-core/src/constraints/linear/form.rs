//! A linear constraint in normal form.

use smallvec::SmallVec;

use super::division::gcd;
use crate::kernel::{Change, Priority, Store, Var, View};
use crate::terms::{Relation, Terms};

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

    /// `Σ weight · view` in some relation to 0. The weights of one variable must total within `i64`.
    pub fn of_views(terms: impl IntoIterator<Item = (i64, View)>, relation: Relation) -> Self {
        Self::gathered(&mut terms.into_iter(), relation)
    }

    /// Not generic, so that it is compiled once for its many callers.
    #[inline(never)]
    fn gathered(terms: &mut dyn Iterator<Item = (i64, View)>, relation: Relation) -> Self {
        let (mut open, mut rhs) = (SmallVec::new(), 0);
        for (weight, view) in terms {
            rhs -= i128::from(weight) * i128::from(view.offset);
            open.extend(
                (view.var != Var::ZERO)
                    .then(|| (i128::from(if view.negated { -weight } else { weight }), view.var)),
            );
        }
        let terms = Terms::new(open, 0).terms.into_iter().map(|(weight, var)| (weight as i64, var));
        Self::new(terms.collect(), relation, rhs)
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
    pub(super) fn is_small(&self, store: &Store) -> bool {
        let magnitude = |&(coefficient, var): &(i64, Var)| {
            let (min, max) = store.bounds(var);
            u128::from(coefficient.unsigned_abs()) * u128::from(min.abs().max(max.abs()) as u64)
        };
        self.terms.iter().map(magnitude).sum::<u128>() + self.rhs.unsigned_abs() < 1 << 61
    }

    /// For a small unit constraint with `N` terms: views whose sum stands in the relation to 0.
    pub(super) fn as_views<const N: usize>(&self, store: &Store) -> Option<[View; N]> {
        let terms: [_; N] = self.terms[..].try_into().ok()?;
        let mut views = terms.map(|(sign, var)| View::signed(var, sign < 0));
        views[0].offset = -i64::try_from(self.rhs).ok().filter(|_| self.is_small(store))?;
        self.is_unit().then_some(views)
    }

    pub(super) fn wakes_on(&self) -> Change {
        if self.relation == Relation::Different { Change::Fixed } else { Change::Bounds }
    }

    pub(super) fn priority(&self) -> Priority {
        if self.terms.len() <= 3 { Priority::Constant } else { Priority::Linear }
    }
}
