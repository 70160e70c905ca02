//! Comparisons and membership.

use std::ops::Not;

use super::{Expr, Function, Relation, Test};
use crate::terms::{BoolVar, Domain, IntVar};

/// Something that is true or false, depending on variables.
///
/// Post it, negate it with `!`, join it with `&`, `|` and `^`, or count it as 1 or 0 in an [`Expr`].
/// A [`BoolVar`] and any [`Constraint`](crate::Constraint) may stand where a condition does.
///
/// ```
/// use csp_core::Model;
///
/// let mut model = Model::new();
/// let [a, b] = model.int_vars(1..=9);
/// model.post(a.equals(2 * b) | b.equals(2 * a));
/// model.post(!a.is_in([1, 8]));
/// assert_eq!(model.compile()?.solutions().count(), 6);
/// # Ok::<(), csp_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a condition does nothing until it is posted"]
pub struct Condition {
    pub(crate) expr: Expr,
    pub(crate) test: Test,
}

impl Condition {
    fn compare(expr: Expr, relation: Relation) -> Self {
        Self { expr, test: Test::Compare(relation) }
    }

    /// The same condition, in a form whose clones share it. A clone of a comparison otherwise copies
    /// its terms.
    pub fn shared(self) -> Self {
        Self::of_truth(self.into())
    }

    /// For an expression that always has the value 0 or 1.
    pub(crate) fn of_truth(expr: Expr) -> Self {
        Self { expr, test: Test::True }
    }
}

impl Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        match self.test {
            // Without a value `x = y` is false, but so is `x ≠ y`.
            _ if self.expr.is_partial() => Self::of_truth(1 - Expr::from(self)),
            Test::True => Self::of_truth(1 - self.expr),
            Test::Compare(Relation::Equal) => Self::compare(self.expr, Relation::Different),
            Test::Compare(Relation::Different) => Self::compare(self.expr, Relation::Equal),
            Test::Compare(Relation::AtMost) => Self::compare(1 - self.expr, Relation::AtMost),
            Test::In(set) => self.expr.is_in(set.complement()),
        }
    }
}

impl From<BoolVar> for Condition {
    fn from(literal: BoolVar) -> Self {
        Self::of_truth(literal.into())
    }
}

impl From<bool> for Condition {
    fn from(truth: bool) -> Self {
        Self::of_truth(i64::from(truth).into())
    }
}

impl<T: Into<Condition> + Clone> From<&T> for Condition {
    fn from(item: &T) -> Self {
        item.clone().into()
    }
}

impl From<Condition> for Expr {
    fn from(Condition { expr, test }: Condition) -> Self {
        if test == Test::True { expr } else { Self::call(Function::Test(test), [expr]) }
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
