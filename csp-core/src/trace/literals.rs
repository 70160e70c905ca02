//! The engine's literals and nogoods in the model's terms.

use std::hash::{BuildHasher, RandomState};

use super::{Comparison, Nogood};
use crate::kernel::{Literal, Meaning, Sense, Store, Var, View};
use crate::model::Words;
use crate::terms::{Map, Sorting};
use crate::{Condition, Expr, IntVar, Problem};

/// So that memory stays flat, the numbers are forgotten when there are this many. A nogood that
/// acts after that is shown afresh.
const MOST_NUMBERED: usize = 1 << 20;

pub(super) struct Literals<'a> {
    problem: &'a Problem,
    /// By `Var`: the model's variables that are views of it.
    sharers: Vec<Vec<IntVar>>,
    /// For the Booleans that a learning search adds: what each stands for.
    meanings: Map<Var, String>,
    /// Likewise for its subtotals.
    subtotals: Map<Var, Expr>,
    /// By the hash of a nogood's literals.
    numbers: Map<u64, usize>,
    hasher: RandomState,
    shown: usize,
}

impl<'a> Literals<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let mut sharers = vec![Vec::new(); problem.domains.len()];
        for (var, view) in problem.model.vars().zip(&problem.views) {
            sharers[view.var.index()].push(var);
        }
        let (meanings, subtotals, numbers, hasher) = Default::default();
        Self { problem, sharers, meanings, subtotals, numbers, hasher, shown: 0 }
    }

    /// The model's variables that are views of this one.
    pub fn sharers(&self, var: Var) -> &[IntVar] {
        self.sharers.get(var.index()).map_or(&[], |it| it)
    }

    /// Notes what a store's own variables stand for.
    pub fn name(&mut self, store: &Store) {
        let words = Words::new(&self.problem.model).phrases();
        for (var, meaning) in &store.meanings {
            let say = |view| words.expr(&self.expr(view).unwrap_or_default());
            let text = match meaning {
                Meaning::Before(first, second) => {
                    format!("{} comes before {}", say(*first), say(*second))
                }
                Meaning::Sum(vars) => {
                    let total = vars.iter().filter_map(|&it| self.expr(it.into())).sum();
                    self.subtotals.insert(*var, total);
                    continue;
                }
                Meaning::Row(row) => {
                    // In full, since a nogood is no use without all of its conditions.
                    let cells = row.iter().map(|&(view, value)| format!("{} = {value}", say(view)));
                    Vec::from_iter(cells).join(" and ")
                }
            };
            self.meanings.insert(*var, text);
        }
    }

    /// What a view of one of the problem's variables stands for.
    fn expr(&self, view: View) -> Option<Expr> {
        let sign = |is_negated| if is_negated { -1 } else { 1 };
        let inner = match self.sharers(view.var).first() {
            _ if view.var == Var::ZERO => 0.into(),
            Some(&var) => {
                let own = self.problem.views[var.index()];
                (var - own.offset) * sign(own.negated)
            }
            None if self.subtotals.contains_key(&view.var) => self.subtotals[&view.var].clone(),
            None => self.problem.expr_in(self.problem.slot_of(view.var)?).clone(),
        };
        Some(inner * sign(view.negated) + view.offset)
    }

    /// A literal, said of a variable of the model that is a view of its own.
    pub fn restated(&self, literal: Literal, var: IntVar) -> (Comparison, i64) {
        let view = self.problem.views[var.index()];
        let comparison = match (literal.sense, view.negated) {
            (Sense::Equal, _) => Comparison::Equal,
            (Sense::Different, _) => Comparison::Different,
            (Sense::AtMost, false) | (Sense::AtLeast, true) => Comparison::AtMost,
            (Sense::AtLeast, false) | (Sense::AtMost, true) => Comparison::AtLeast,
        };
        (comparison, view.outer(literal.value))
    }

    /// A literal of one of the problem's variables, hidden or not.
    pub fn condition(&self, Literal { var, sense, value }: Literal) -> Option<Condition> {
        let expr = self.expr(var.into())?;
        Some(match sense {
            Sense::Equal => expr.equals(value),
            Sense::Different => expr.differs_from(value),
            Sense::AtMost => expr.at_most(value),
            Sense::AtLeast => expr.at_least(value),
        })
    }

    /// What a literal says, unless it only serves the search's bookkeeping.
    pub fn statement(&self, literal: Literal) -> Option<String> {
        match self.meanings.get(&literal.var) {
            Some(meaning) if literal.allows(1) => Some(meaning.clone()),
            Some(meaning) => Some(format!("not ({meaning})")),
            None => {
                Some(Words::new(&self.problem.model).statement_of(&self.condition(literal)?.into()))
            }
        }
    }

    /// Also tells whether it has not been shown. One that `is_new` never has.
    pub fn nogood(&mut self, mut literals: Vec<Literal>, is_new: bool) -> (Nogood, bool) {
        literals.order();
        let key = self.hasher.hash_one(&literals);
        let known = self.numbers.get(&key).copied().filter(|_| !is_new);
        let number = known.unwrap_or_else(|| {
            if self.numbers.len() == MOST_NUMBERED {
                self.numbers.clear();
            }
            self.shown += 1;
            self.numbers.insert(key, self.shown);
            self.shown
        });
        let mut nogood = Nogood { number, conditions: Vec::new(), auxiliary: Vec::new() };
        for literal in literals {
            let Some(&var) = self.sharers(literal.var).first() else {
                nogood.auxiliary.extend(self.statement(literal));
                continue;
            };
            // The engine takes a value at either end for a bound.
            let (comparison, value) = self.restated(literal, var);
            let declared = &self.problem.model.domains()[var.index()];
            nogood.conditions.push(
                match comparison.allowed(value).intersection(declared).value() {
                    Some(only) => (var, Comparison::Equal, only),
                    None => (var, comparison, value),
                },
            );
        }
        (nogood, known.is_none())
    }
}
