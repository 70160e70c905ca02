//! Conditions as constraints: posted, or tied to a Boolean.

use super::{Constraint, Rule};
use crate::terms::{Link, Relation, Terms, Test};
use crate::{BoolVar, Condition, IntVar};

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
        let Condition { expr, test } = condition.into();
        Constraint::new(Rule::Reified(test, Link::Iff), [expr, self.into()])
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
    pub fn implies(self, consequence: impl Into<Constraint>) -> Constraint {
        consequence.into().guarded_by(self)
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
