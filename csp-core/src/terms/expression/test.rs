//! What can be asked of a number.

use crate::terms::Domain;

/// What a condition asks of its expression.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    /// The expression is a truth value, which is always 0 or 1, and is 1.
    True,
    /// The expression stands in this relation to zero.
    Compare(Relation),
    /// The ends of `i64` stand for all the numbers beyond them too, so that a set can be negated.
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
            Self::True => value == 1,
            Self::Compare(relation) => relation.holds(value, 0),
            Self::In(set) => set.contains(value.clamp(i64::MIN.into(), i64::MAX.into()) as i64),
        }
    }

    /// The values of a variable that pass.
    pub fn allowed(&self) -> Domain {
        match self {
            Self::True => [1].into(),
            Self::Compare(Relation::Equal) => [0].into(),
            Self::Compare(Relation::Different) => Domain::from([0]).complement(),
            Self::Compare(Relation::AtMost) => (i64::MIN..=0).into(),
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
