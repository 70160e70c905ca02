//! What a constraint says, and the argument behind a failure or a pruning. It is worked out
//! afresh from the domains, so it is true whatever the propagator did; where it finds no simple
//! reason it gives none.

use super::{Constraint, Rule};
use crate::terms::Link;
use crate::terms::words::{Phrases, listed, values};
use crate::{Domain, IntVar};

pub(crate) struct Why<'a> {
    pub words: Phrases<'a>,
    /// The domains before the step. None is empty.
    pub domains: &'a [Domain],
}

impl Why<'_> {
    /// Why a constraint cannot hold.
    pub fn fails(&self, constraint: &Constraint) -> Option<String> {
        match &constraint.rule {
            Rule::AllDifferent => self.distinct_fails(&constraint.operands),
            Rule::Global(global) => global.fails(&constraint.operands, self),
            _ => self.sum_fails(constraint),
        }
    }

    /// Why a constraint leaves `var` no more than `left`.
    pub fn prunes(&self, constraint: &Constraint, var: IntVar, left: &Domain) -> Option<String> {
        match &constraint.rule {
            Rule::AllDifferent => self.distinct_prunes(&constraint.operands, var, left),
            Rule::Global(global) => global.prunes(&constraint.operands, var, left, self),
            _ => self.sum_prunes(constraint, var, left),
        }
    }

    /// `a is 3, b is 1 or 2`, for the variables that have lost values.
    pub fn state(&self, vars: impl Iterator<Item = IntVar>) -> Option<String> {
        let is_telling = |var: &IntVar| {
            self.value(*var).is_some()
                || self.domains[var.index()] != *self.words.names.declared(*var)
        };
        let telling: Vec<_> = vars.filter(is_telling).collect();
        (!telling.is_empty()).then(|| listed(telling, "; ", |var| self.is(var)))
    }

    pub(super) fn is(&self, var: IntVar) -> String {
        format!("{} is {}", self.words.variable(var), values(&self.domains[var.index()]))
    }

    pub(super) fn value(&self, var: IntVar) -> Option<i64> {
        self.domains[var.index()].value()
    }
}

impl Phrases<'_> {
    /// What a constraint says, such as `a + b = 10`.
    pub fn statement(&self, constraint: &Constraint) -> String {
        match (&constraint.rule, &constraint.operands[..]) {
            (Rule::Holds(test), [expr]) => self.condition(expr, test),
            (Rule::Reified(test, link), [expr, literal]) => {
                let link = if *link == Link::Iff { "exactly when" } else { "only if" };
                format!("{} {link} {}", self.literal(literal), self.condition(expr, test))
            }
            (Rule::Defines, [var, expr]) => format!("{} = {}", self.expr(var), self.expr(expr)),
            // A global's operands are in its own order, among constants that the user never wrote.
            (Rule::Global(global), operands) => {
                global.statement(operands, self).unwrap_or_else(|| {
                    let open: Vec<_> = operands.iter().filter(|it| !it.terms.is_empty()).collect();
                    format!("{}({})", constraint.kind(), listed(&open, ", ", |it| self.expr(it)))
                })
            }
            (_, operands) => {
                format!("{}({})", constraint.kind(), listed(operands, ", ", |it| self.expr(it)))
            }
        }
    }
}
