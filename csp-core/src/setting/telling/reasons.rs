//! Why a rule leads to a conclusion, in words.

use super::claims::{Claims, must_be};
use super::teller::Teller;
use super::wording::{Change, Supposed};
use crate::constraints::Rule;
use crate::model::MOST_CITED;
use crate::setting::facts::Fact;
use crate::setting::reasoning::on_board;
use crate::terms::Sorting;
use crate::terms::words::{MOST_LISTED, MOST_NAMED};
use crate::{Constraint, IntVar};

/// Two lines of a terminal, in characters.
const LONGEST_SENTENCE: usize = 180;
/// A list is cut to this at the least.
const FEWEST_NAMES: usize = 2;

impl Teller<'_> {
    /// What some variables have left.
    pub(super) fn state(&self, facts: &[Fact]) -> Claims {
        Claims::new(facts.iter().map(|(var, left)| {
            (self.words.variable(*var), format!("is {}", self.words.values(*var, left)))
        }))
    }

    /// A variable's name, and what a change says of it.
    pub(super) fn claim(&self, change: &Change) -> (String, String) {
        let declared = &self.reasoner.domains[change.var.index()];
        (self.words.variable(change.var), change.predicate(self.words, declared))
    }

    /// The constraints of a rule that have a variable that changes, or for a dead end all of them.
    fn acting(&self, rule: usize, changes: &[Change]) -> Vec<&Constraint> {
        let is_changed = |var| changes.is_empty() || changes.iter().any(|it| it.var == var);
        self.reasoner.rules[rule].says.iter().filter(|it| it.scope().any(is_changed)).collect()
    }

    /// The variables that a rule reads and that are declared with one value. Even an empty board
    /// has them, so no search for premises finds them.
    pub(super) fn clues(&self, rule: usize, changes: &[Change]) -> Vec<Fact> {
        let declared = |var: IntVar| &self.reasoner.domains[var.index()];
        let is_struck = |var: &IntVar| {
            let is_lost =
                |it: &Change, value| it.before.contains(value) && !it.after.contains(value);
            changes.iter().any(|it| declared(*var).iter().any(|value| is_lost(it, value)))
        };
        let mut clues = Vec::new();
        for constraint in self.acting(rule, changes) {
            let mut own: Vec<_> =
                constraint.scope().filter(|&it| declared(it).len() == 1).collect();
            if matches!(constraint.rule, Rule::AllDifferent) && own.iter().any(is_struck) {
                own.retain(is_struck);
            }
            clues.extend(own);
        }
        clues.order();
        clues.dedup();
        clues.into_iter().map(|var| (var, declared(var).clone())).collect()
    }

    /// In the constraint's own words if it has some, and else by its premises or by what it says.
    pub(super) fn reasoning(
        &mut self,
        rule: usize,
        premises: &[Fact],
        changes: &[Change],
        left: &Supposed,
    ) -> String {
        let only = match (&self.reasoner.rules[rule].says[..], &self.acting(rule, changes)[..]) {
            ([only], _) | (_, &[only]) => Some(only.clone()),
            _ => None,
        };
        let own_words = only.as_ref().and_then(|it| self.own_words(it, premises, changes, left));
        let formula = only.as_ref().filter(|it| self.is_worth_citing(it, rule));
        let (name, state) = (&self.reasoner.rules[rule].name, self.state(premises));
        let reason = |most| match (&own_words, state.in_words(most), formula) {
            (Some(words), ..) if most > FEWEST_NAMES => Some(words.clone()),
            (_, state, _) if changes.is_empty() => {
                state.map(|it| format!("this cannot hold when {it}"))
            }
            (_, Some(state), Some(formula)) if most == MOST_LISTED => {
                Some(self.words.with_statement(state, formula, name))
            }
            (_, None, Some(formula)) if most == MOST_LISTED => self.demand(formula),
            (_, state, _) => state,
        };
        let conclusions = self.conclusions(changes, left);
        fitted(reason, &conclusions, LONGEST_SENTENCE.saturating_sub(name.chars().count()))
    }

    fn conclusions(&self, changes: &[Change], left: &Supposed) -> Claims {
        Claims::new(changes.iter().map(|it| match left.get(&on_board(it.var)) {
            Some(left) if left.len() == 1 => {
                (self.words.variable(it.var), must_be(&self.words.values(it.var, left)))
            }
            _ => self.claim(it),
        }))
    }

    /// Arithmetic on names explains nothing, nor does the formula of a choice that its name puts in words.
    fn is_worth_citing(&self, constraint: &Constraint, rule: usize) -> bool {
        let is_symbolic = |var: IntVar| {
            self.words.phrases().is_symbolic(var, &self.reasoner.domains[var.index()])
        };
        let is_apart = self.words.model.is_apart(self.reasoner.rules[rule].constraints[0]);
        !(constraint.scope().any(is_symbolic) || (is_apart && constraint.kind() == "clause"))
    }

    /// The reason where there is no premise. A test of one variable is its own conclusion.
    fn demand(&self, constraint: &Constraint) -> Option<String> {
        constraint.scope().nth(1)?;
        let statement = self.words.statement_of(constraint);
        (statement.chars().count() <= MOST_CITED).then(|| format!("{statement} must hold"))
    }

    fn own_words(
        &mut self,
        constraint: &Constraint,
        premises: &[Fact],
        changes: &[Change],
        left: &Supposed,
    ) -> Option<String> {
        premises.iter().for_each(|(var, left)| self.scratch[var.index()].clone_from(left));
        let why = self.words.why(&self.scratch);
        let reason = |change: &Change| {
            // The rule may rule out more than the argument needs, and that calls for no reason.
            let needed = self.scratch[change.var.index()]
                .difference(&change.before.difference(&change.after));
            let left = left.get(&on_board(change.var))?;
            why.prunes(constraint, change.var, if left.len() == 1 { left } else { &needed })
        };
        // Premises are shorter for several changes, but cannot cite a number among the operands.
        let has_numbers = matches!(constraint.rule, Rule::AllDifferent)
            && constraint.operands.iter().any(|it| it.terms.is_empty());
        let words = match changes {
            [] => why.fails(constraint),
            [_, _, ..] if matches!(constraint.rule, Rule::Global(_)) => {
                let reasons = changes.iter().map(&reason).collect::<Option<Vec<_>>>();
                let is_one = |all: &[String]| all.iter().all(|it| *it == all[0]);
                reasons.map(|all| all[0].clone() + if is_one(&all) { "" } else { ", for one" })
            }
            [_, _, ..] if !has_numbers => None,
            _ => changes.iter().map(reason).collect::<Option<Vec<_>>>().map(|mut reasons| {
                reasons.dedup();
                reasons.join("; ")
            }),
        };
        for (var, _) in premises {
            self.scratch[var.index()].clone_from(&self.reasoner.domains[var.index()]);
        }
        words
    }
}

/// The fullest sentence that fits in so many characters. The `reason` is asked for with at most so
/// many names. Its premises are there to be seen, so it is cut short first.
fn fitted(reason: impl Fn(usize) -> Option<String>, conclusions: &Claims, room: usize) -> String {
    let join = |reason: Option<String>, most| match (reason, conclusions.in_words(most)) {
        (Some(reason), Some(conclusions)) => format!("{reason}, so {conclusions}"),
        (reason, conclusions) => reason.or(conclusions).unwrap_or("this cannot hold".to_owned()),
    };
    let reasoned = [MOST_LISTED, MOST_NAMED, FEWEST_NAMES].map(|it| join(reason(it), MOST_LISTED));
    let bare = [MOST_LISTED, MOST_NAMED].into_iter().map(|most| join(None, most));
    let fits = |text: &String| text.chars().count() <= room;
    reasoned.into_iter().chain(bare).find(fits).unwrap_or_else(|| join(None, 1))
}
