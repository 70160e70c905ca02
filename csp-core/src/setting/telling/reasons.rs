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
        let only = only.as_ref();
        let own_words = only.and_then(|it| self.own_words(it, premises, changes, left));
        let name = |var| self.words.variable(var);
        let state = premises.iter().map(|(var, left)| (name(*var), self.words.values(*var, left)));
        let state = Claims::new(state.map(|(name, values)| (name, format!("is {values}"))));
        let conclusions = Claims::new(changes.iter().map(|it| match left.get(&on_board(it.var)) {
            Some(left) if left.len() == 1 => {
                (name(it.var), must_be(&self.words.values(it.var, left)))
            }
            _ => (name(it.var), it.predicate(self.words, &self.reasoner.domains[it.var.index()])),
        }));
        // A test of one variable is its own conclusion, and arithmetic on names explains nothing.
        let is_numeric =
            |var| !self.words.phrases().is_symbolic(var, &self.reasoner.domains[var.index()]);
        let only = only.filter(|it| it.scope().all(is_numeric));
        // Nor does the formula of a choice that its name puts in words.
        let is_apart = self.words.model.is_apart(self.reasoner.rules[rule].constraints[0]);
        let only = only.filter(|it| !(is_apart && it.kind() == "clause"));
        let demand = || {
            let statement = self.words.statement_of(only.filter(|it| it.scope().count() > 1)?);
            (statement.chars().count() <= MOST_CITED).then(|| format!("{statement} must hold"))
        };
        let rule = &self.reasoner.rules[rule].name;
        let cite = |state| match only {
            Some(only) => self.words.with_statement(state, only, rule),
            None => state,
        };
        let reasons = |most| match (&own_words, state.in_words(most)) {
            (Some(words), _) if most > FEWEST_NAMES => Some(words.clone()),
            (_, Some(state)) if changes.is_empty() => {
                Some(format!("this cannot hold when {state}"))
            }
            (_, state) if most == MOST_LISTED => {
                state.map(cite).or_else(|| demand().filter(|_| !changes.is_empty()))
            }
            (_, state) => state,
        };
        let join = |reason: Option<String>, most| match (reason, conclusions.in_words(most)) {
            (Some(reason), Some(conclusions)) => format!("{reason}, so {conclusions}"),
            (reason, conclusions) => {
                reason.or(conclusions).unwrap_or("this cannot hold".to_owned())
            }
        };
        // The premises are there to be seen, so they are cut short first.
        let shorter =
            [MOST_LISTED, MOST_NAMED, FEWEST_NAMES].map(|most| (reasons(most), MOST_LISTED));
        let bare = [MOST_LISTED, MOST_NAMED].map(|most| (None, most));
        let fits = |text: &String| rule.chars().count() + text.chars().count() <= LONGEST_SENTENCE;
        let mut all = shorter.into_iter().chain(bare).map(|(reason, most)| join(reason, most));
        all.find(fits).unwrap_or_else(|| join(None, 1))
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
