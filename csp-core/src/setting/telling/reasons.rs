//! Why a rule leads to a conclusion, in words.

use super::teller::Teller;
use super::wording::{Change, Supposed};
use crate::constraints::Rule;
use crate::setting::facts::Fact;
use crate::setting::reasoning::on_board;
use crate::terms::Sorting;
use crate::terms::words::all_of;
use crate::{Constraint, IntVar};

impl<'a> Teller<'a> {
    /// The constraints of a rule that have a variable that changes, or for a dead end all of them.
    fn acting(&self, rule: usize, changes: &[Change]) -> Vec<&'a Constraint> {
        let (ids, all) = (&self.reasoner.rules[rule].constraints, self.words.model.constraints());
        let is_changed = |var| changes.is_empty() || changes.iter().any(|it| it.var == var);
        ids.iter().map(|id| &all[id.index()]).filter(|it| it.scope().any(is_changed)).collect()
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
        let only =
            match (&self.reasoner.rules[rule].constraints[..], &self.acting(rule, changes)[..]) {
                ([id], _) => Some(&self.words.model.constraints()[id.index()]),
                (_, &[only]) => Some(only),
                _ => None,
            };
        let own_words = only.and_then(|it| self.own_words(it, premises, changes, left));
        let name = |var| self.words.variable(var);
        let state = premises.iter().map(|(var, left)| (name(*var), self.words.values(*var, left)));
        let state = grouped(state, |values, is_plural| {
            format!("{} {values}", if is_plural { "are" } else { "is" })
        });
        let conclusions = changes.iter().map(|it| match left.get(&on_board(it.var)) {
            Some(left) if left.len() == 1 => {
                (name(it.var), format!("must be {}", self.words.values(it.var, left)))
            }
            _ => (name(it.var), it.predicate(self.words, &self.reasoner.domains[it.var.index()])),
        });
        let conclusions = grouped(conclusions, |predicate, _| predicate);
        // A test of one variable is its own conclusion.
        let demand = || {
            let constraint = only.filter(|it| it.scope().count() > 1)?;
            Some(format!("{} must hold", self.words.statement_of(constraint)))
        };
        let cite = |state| match only {
            Some(only) => self.words.with_statement(state, only, &self.reasoner.rules[rule].name),
            None => state,
        };
        match (own_words, state, conclusions) {
            (Some(words), _, None) => words,
            (None, Some(state), None) => format!("this cannot hold when {state}"),
            (None, None, None) => "this cannot hold".to_owned(),
            (words, state, Some(conclusions)) => match words.or(state.map(cite)).or_else(demand) {
                Some(reason) => format!("{reason}, so {conclusions}"),
                None => conclusions,
            },
        }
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

/// `a and b are 1; c is 0`: what is said of several names is said once.
fn grouped(
    statements: impl Iterator<Item = (String, String)>,
    say: impl Fn(String, bool) -> String,
) -> Option<String> {
    let mut groups = Vec::<(Vec<String>, String)>::new();
    for (name, said) in statements {
        match groups.iter_mut().find(|group| group.1 == said) {
            Some(group) => group.0.push(name),
            None => groups.push((vec![name], said)),
        }
    }
    let clauses = groups.into_iter().map(|(names, said)| {
        let said = say(said, names.len() > 1);
        format!("{} {said}", all_of(names, |name| name))
    });
    Some(clauses.collect::<Vec<_>>().join("; ")).filter(|text| !text.is_empty())
}
