//! Conditions as constraints, and constraints as conditions.

use std::any::Any;
use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::Arc;

use super::{Constraint, Rule};
use crate::terms::{Function, Link, Meaning, Nested, Relation, Terms, Test};
use crate::{BoolVar, Condition, Consistency, Expr, IntVar, any_of};

impl From<Condition> for Constraint {
    fn from(mut condition: Condition) -> Self {
        // A clause loads faster with no node of its own.
        match condition.members(&Function::Any) {
            Some(literals) => Self::new(Rule::clause(), std::mem::take(literals)),
            None => Self::new(Rule::Holds(condition.test), [condition.expr]),
        }
    }
}

impl From<BoolVar> for Constraint {
    fn from(literal: BoolVar) -> Self {
        Condition::from(literal).into()
    }
}

/// A constraint's rule and strength, within a condition.
struct Inner(Rule, Consistency);

impl Meaning for Inner {
    fn holds(&self, values: &[i128]) -> bool {
        self.0.holds(values)
    }

    fn kind(&self) -> &'static str {
        self.0.kind()
    }
}

impl Rule {
    pub fn nested(self, consistency: Consistency) -> Nested {
        Nested(Arc::new(Inner(self, consistency)))
    }
}

impl Nested {
    pub fn rule(&self) -> (&Rule, Consistency) {
        let Inner(rule, consistency) = (&*self.0 as &dyn Any).downcast_ref().expect("the one kind");
        (rule, *consistency)
    }
}

impl From<Constraint> for Condition {
    fn from(Constraint { rule, operands, consistency }: Constraint) -> Self {
        let mut operands = operands.into_iter();
        let mut next = || operands.next().expect("an operand");
        match rule {
            Rule::Holds(test) => Self { expr: next(), test },
            Rule::Defines => next().equals(next()),
            Rule::Reified(test, link) => {
                let (condition, literal) = (Self { expr: next(), test }, Self::of_truth(next()));
                if link == Link::Iff { literal.iff(condition) } else { literal.implies(condition) }
            }
            rule if rule.is_clause() => any_of(operands.map(Self::of_truth)),
            rule => {
                let nested = rule.nested(consistency);
                Self::of_truth(Expr::call(Function::Holds(nested), Vec::from_iter(operands)))
            }
        }
    }
}

impl From<Constraint> for Expr {
    fn from(constraint: Constraint) -> Self {
        Condition::from(constraint).into()
    }
}

impl Not for Constraint {
    type Output = Condition;

    fn not(self) -> Condition {
        !Condition::from(self)
    }
}

macro_rules! junction {
    ($($name:ident $method:ident),*) => {$(
        impl<T: Into<Condition>> $name<T> for Constraint {
            type Output = Condition;

            fn $method(self, other: T) -> Condition {
                Condition::from(self).$method(other)
            }
        }
    )*};
}

junction!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Constraint {
    /// If this holds, so does `consequence`.
    pub fn implies(self, consequence: impl Into<Condition>) -> Condition {
        Condition::from(self).implies(consequence)
    }

    /// This holds exactly when `other` does.
    pub fn iff(self, other: impl Into<Condition>) -> Condition {
        Condition::from(self).iff(other)
    }

    /// `if_true` where this holds, and `if_false` elsewhere.
    pub fn choose(self, if_true: impl Into<Expr>, if_false: impl Into<Expr>) -> Expr {
        Condition::from(self).choose(if_true, if_false)
    }
}

impl BoolVar {
    /// `if_true` where this is true, and `if_false` elsewhere.
    pub fn choose(self, if_true: impl Into<Expr>, if_false: impl Into<Expr>) -> Expr {
        Condition::from(self).choose(if_true, if_false)
    }

    /// This is true exactly when a condition or any other constraint holds.
    pub fn iff(self, condition: impl Into<Condition>) -> Constraint {
        self.linked(Link::Iff, condition.into())
    }

    /// If this is true, a condition or any other constraint holds.
    ///
    /// ```
    /// use csp_core::{Model, all_different};
    ///
    /// let mut model = Model::new();
    /// let dice: [_; 2] = model.int_vars(1..=6);
    /// let no_double = model.bool_var();
    /// model.post(no_double.implies(all_different(dice)));
    /// assert_eq!(model.compile()?.solutions().count(), 36 + 30);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn implies(self, consequence: impl Into<Condition>) -> Constraint {
        self.linked(Link::Implies, consequence.into())
    }

    fn linked(self, link: Link, condition: Condition) -> Constraint {
        // An operand without a value would break the whole constraint, and not just its condition.
        let Condition { expr, test } = match condition.expr.is_partial() {
            true => Condition::of_truth(condition.into()),
            false => condition,
        };
        Constraint::new(Rule::Reified(test, link), [expr, self.into()])
    }
}

impl Terms<IntVar> {
    /// The expression that a plain linear constraint compares with zero, and how.
    pub fn of_comparison(constraint: &Constraint) -> Option<(Self, Relation)> {
        match (&constraint.rule, &constraint.operands[..]) {
            (Rule::Holds(Test::Compare(relation)), [expr]) => Some((Self::of(expr)?, *relation)),
            (Rule::Defines, [var, expr]) => {
                let Self { mut terms, constant } = Self::of(expr)?;
                terms.push((-1, var.as_var()?));
                Some((Self::new(terms, constant), Relation::Equal))
            }
            _ => None,
        }
    }
}
