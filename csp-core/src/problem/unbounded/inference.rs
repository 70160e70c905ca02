//! Narrows domains that may have no bounds, one constraint at a time.

use std::collections::BTreeSet;

use super::global::narrow;
use super::span::{Span, span_of};
use crate::Domain;
use crate::constraints::Rule;
use crate::constraints::arithmetic::Operation;
use crate::problem::graph::{Slot, Statement, Sum, range, room};
use crate::terms::{Range, Relation, Test};

/// How often a finite bound may improve, so that bounds cannot chase each other round a loop.
const IMPROVEMENTS: u8 = 8;

/// The function that a constraint states, with its arguments and result. A square is a power.
pub(super) fn function_of(constraint: &Statement) -> Option<(Operation, [Sum; 3])> {
    let Rule::Global(global) = &constraint.rule else { return None };
    let function = global.function()?;
    let [x, y, z] = [0, 1, 2].map(|place| constraint.operands[place].clone());
    Some(match function {
        Operation::Times if x == y => (Operation::Pow, [x, Sum::constant(2), z]),
        _ => (function, [x, y, z]),
    })
}

pub(super) struct Inference {
    /// Whether a variable would be left no value. Its domain stays as it was.
    pub is_empty: bool,
    pub domains: Vec<Domain>,
    pub improvements: Vec<u8>,
    /// For each variable that is worth narrowing, its constraints as entries for `pending`.
    pub watchers: Vec<Vec<(usize, usize)>>,
    /// The size and index of constraints to apply. Short ones go first, so long ones run seldom.
    pub pending: BTreeSet<(usize, usize)>,
}

impl Inference {
    pub fn apply(&mut self, constraint: &Statement) {
        if let Some((function, operands)) = function_of(constraint) {
            let spans = function.intervals(operands.each_ref().map(|it| self.span(it)));
            let spans = spans.unwrap_or([[Some(1), Some(0)]; 3]);
            return operands.iter().zip(spans).for_each(|(it, span)| self.confine(it, span));
        }
        let operands = || constraint.operands.iter();
        let operand = |place: usize| &constraint.operands[place];
        match &constraint.rule {
            Rule::Holds(test) => self.require(operand(0), test),
            Rule::Reified(test, _) if self.span(operand(1))[0] == Some(1) => {
                self.require(operand(0), test)
            }
            Rule::Defines => {
                self.confine(&operand(1).minus(operand(0)), [Some(0); 2]);
            }
            Rule::Global(global) => {
                let spans: Vec<_> = operands().map(|operand| self.span(operand)).collect();
                let spans = narrow(global, &constraint.operands, &spans).unwrap_or_default();
                operands().zip(spans).for_each(|(operand, span)| self.confine(operand, span));
            }
            _ => {}
        }
    }

    pub fn span(&self, sum: &Sum) -> Span {
        let Range { min, max } = range(sum, &self.domains);
        [(min > Range::ALL.min).then_some(min), (max < Range::ALL.max).then_some(max)]
    }

    pub fn require(&mut self, sum: &Sum, test: &Test) {
        match test {
            Test::Compare(Relation::Equal) => self.confine(sum, [Some(0); 2]),
            Test::Compare(Relation::AtMost) => self.confine(sum, [None, Some(0)]),
            Test::Compare(Relation::Different) => {}
            _ => self.confine(sum, span_of(&test.allowed())),
        }
    }

    pub fn confine(&mut self, sum: &Sum, [min, max]: Span) {
        min.inspect(|&min| self.at_most_zero(&sum.clone().negated().plus_constant(min)));
        max.inspect(|&max| self.at_most_zero(&sum.clone().plus_constant(-max)));
    }

    pub fn at_most_zero(&mut self, sum: &Sum) {
        for (var, allowed) in room(sum, &self.domains, |it| !self.watchers[it.index()].is_empty()) {
            self.narrow(var, allowed);
        }
    }

    /// `allowed` is bounded on one side.
    fn narrow(&mut self, var: Slot, allowed: Range) {
        let is_upper = allowed.min == Range::ALL.min;
        let domain = &mut self.domains[var.index()];
        let improvements = &mut self.improvements[var.index()];
        let is_first = span_of(domain)[usize::from(is_upper)].is_none();
        let bound = if is_upper { allowed.max } else { allowed.min };
        if bound.abs() > Domain::MAX.into() || (*improvements >= IMPROVEMENTS && !is_first) {
            return;
        }
        let narrowed = domain.intersection(&allowed.into());
        if narrowed.is_empty() {
            self.is_empty = true;
        } else if narrowed != *domain {
            (*domain, *improvements) = (narrowed, *improvements + 1);
            self.pending.extend(&self.watchers[var.index()]);
        }
    }
}
