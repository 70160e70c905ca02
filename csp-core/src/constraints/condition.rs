//! Conditions as constraints: posted, or tied to a Boolean.

use super::{Constraint, Rule};
use crate::terms::{Link, Relation, Terms, Test};
use crate::{BoolVar, Condition, IntVar};

impl Condition {
    fn tied(self, literal: BoolVar, link: Link) -> Constraint {
        Constraint::new(Rule::Reified(self.test, link), [self.expr, literal.into()])
    }
}

impl From<Condition> for Constraint {
    fn from(condition: Condition) -> Self {
        Self::new(Rule::Holds(condition.test), [condition.expr])
    }
}

impl From<BoolVar> for Constraint {
    fn from(literal: BoolVar) -> Self {
        Condition::from(literal).into()
    }
}

impl BoolVar {
    /// This is true exactly when `condition` holds.
    pub fn iff(self, condition: impl Into<Condition>) -> Constraint {
        condition.into().tied(self, Link::Iff)
    }

    /// If this is true, `condition` holds.
    pub fn implies(self, condition: impl Into<Condition>) -> Constraint {
        condition.into().tied(self, Link::Implies)
    }
}

impl Terms<IntVar> {
    /// The expression that a plain linear constraint compares with zero, and how.
    pub fn of_comparison(constraint: &Constraint) -> Option<(Self, Relation)> {
        match (&constraint.rule, &constraint.operands[..]) {
            (Rule::Holds(Test::Compare(relation)), [expr]) => Some((Self::of(expr), *relation)),
            (Rule::Defines, [var, expr]) => {
                let Self { mut terms, constant } = Self::of(expr);
                terms.push((-1, var.terms[0].1));
                Some((Self::new(terms, constant), Relation::Equal))
            }
            _ => None,
        }
    }
}
