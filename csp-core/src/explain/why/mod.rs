//! The arithmetic behind a failure or a pruning, for sums and all-different. It is worked out
//! afresh from the domains, so it is true whatever the propagator did; where it finds no simple
//! reason it gives none.

mod distinct;
mod sum;

use super::words::{Words, listed, values};
use crate::constraints::Rule;
use crate::{ConstraintId, Domain, IntVar};

pub(crate) struct Why<'a> {
    pub words: Words<'a>,
    /// The domains before the step. None is empty.
    pub domains: &'a [Domain],
}

impl Why<'_> {
    /// Why a constraint cannot hold.
    pub fn fails(&self, id: ConstraintId) -> Option<String> {
        let constraint = &self.words.model.constraints()[id.index()];
        match constraint.rule {
            Rule::AllDifferent => self.distinct_fails(&constraint.operands),
            _ => self.sum_fails(id),
        }
    }

    /// Why a constraint leaves `var` no more than `left`.
    pub fn prunes(&self, id: ConstraintId, var: IntVar, left: &Domain) -> Option<String> {
        let constraint = &self.words.model.constraints()[id.index()];
        match constraint.rule {
            Rule::AllDifferent => self.distinct_prunes(&constraint.operands, var, left),
            _ => self.sum_prunes(id, var, left),
        }
    }

    /// `a is 3, b is 1 or 2`, for the variables that have lost values.
    pub fn state(&self, vars: impl Iterator<Item = IntVar>) -> Option<String> {
        let declared = self.words.model.domains();
        let is_telling = |var: &IntVar| {
            self.value(*var).is_some() || self.domains[var.index()] != declared[var.index()]
        };
        let telling: Vec<_> = vars.filter(is_telling).collect();
        (!telling.is_empty()).then(|| listed(telling, "; ", |var| self.is(var)))
    }

    fn is(&self, var: IntVar) -> String {
        format!("{} is {}", self.words.variable(var), values(&self.domains[var.index()]))
    }

    fn value(&self, var: IntVar) -> Option<i64> {
        self.domains[var.index()].value()
    }
}
