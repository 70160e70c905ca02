use std::ops::Not;

use super::{BoolVar, Domain, Expr, IntVar};

/// A comparison or a membership test. Post it, negate it with `!`, or tie it to a Boolean with
/// [`BoolVar::iff`], [`BoolVar::implies`] or [`Model::reify`](crate::Model::reify).
///
/// ```
/// use csp_core::Model;
///
/// let mut model = Model::new();
/// let age = model.int_var(15..=20);
/// let drives = model.bool_var();
/// model.post(!age.is_in([15, 20]));
/// model.post(drives.implies(age.at_least(18)));
/// assert_eq!(model.compile()?.solutions().count(), 6);
/// # Ok::<(), csp_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a condition does nothing until it is posted"]
pub struct Condition {
    pub(crate) expr: Expr,
    pub(crate) test: Test,
}

/// What a condition asks of its expression.
#[derive(Clone, Debug)]
pub(crate) enum Test {
    /// The expression stands in this relation to zero.
    Compare(Relation),
    In(Domain),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    Equal,
    Different,
    AtMost,
}

/// How a Boolean is tied to a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    Iff,
    Implies,
}

impl Test {
    pub fn passes(&self, value: i128) -> bool {
        match self {
            Self::Compare(relation) => relation.holds(value, 0),
            Self::In(set) => i64::try_from(value).is_ok_and(|value| set.contains(value)),
        }
    }

    /// The values of a variable that pass.
    pub fn allowed(&self) -> Domain {
        match self {
            Self::Compare(Relation::Equal) => [0].into(),
            Self::Compare(Relation::Different) => Domain::from([0]).complement(),
            Self::Compare(Relation::AtMost) => (Domain::MIN..=0).into(),
            Self::In(set) => set.clone(),
        }
    }
}

impl Relation {
    pub fn holds(self, left: i128, right: i128) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Different => left != right,
            Self::AtMost => left <= right,
        }
    }
}

impl Link {
    pub fn holds(self, literal: bool, condition: bool) -> bool {
        literal == condition || (self == Self::Implies && !literal)
    }
}

impl Condition {
    fn compare(expr: Expr, relation: Relation) -> Self {
        Self { expr, test: Test::Compare(relation) }
    }
}

impl Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        match self.test {
            Test::Compare(Relation::Equal) => Self::compare(self.expr, Relation::Different),
            Test::Compare(Relation::Different) => Self::compare(self.expr, Relation::Equal),
            Test::Compare(Relation::AtMost) => Self::compare(1 - self.expr, Relation::AtMost),
            Test::In(set) => self.expr.is_in(set.complement()),
        }
    }
}

impl From<BoolVar> for Condition {
    fn from(literal: BoolVar) -> Self {
        literal.at_least(1)
    }
}

macro_rules! comparisons {
    ($($operand:ty),*) => {$(
        impl $operand {
            /// `self = other`
            pub fn equals(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(self - other, Relation::Equal)
            }
            /// `self ≠ other`
            pub fn differs_from(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(self - other, Relation::Different)
            }
            /// `self ≤ other`
            pub fn at_most(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(self - other, Relation::AtMost)
            }
            /// `self ≥ other`
            pub fn at_least(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(other.into() - self, Relation::AtMost)
            }
            /// `self < other`
            pub fn less_than(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(self - other + 1, Relation::AtMost)
            }
            /// `self > other`
            pub fn greater_than(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(other.into() - self + 1, Relation::AtMost)
            }
            /// `self` is one of `values`.
            pub fn is_in(self, values: impl Into<Domain>) -> Condition {
                Condition { expr: self.into(), test: Test::In(values.into()) }
            }
        }
    )*};
}

comparisons!(IntVar, BoolVar, Expr);
