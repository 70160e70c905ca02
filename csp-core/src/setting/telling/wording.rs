//! One line of an argument, with its premises and in words.

use std::collections::BTreeMap;

use super::claims::must_be;
use super::support::{Lines, has_found};
use super::teller::{Losses, Teller};
use crate::kernel::Var;
use crate::model::Words;
use crate::setting::facts::Fact;
use crate::setting::fewest::fewest;
use crate::setting::reasoning::{By, Strength, on_board};
use crate::setting::{Deduction, Technique};
use crate::terms::Sorting;
use crate::{Domain, IntVar};

/// What a trial has left so far of the variables that it has narrowed.
pub(super) type Supposed = BTreeMap<Var, Domain>;

/// A variable's values before and after a deduction.
pub(super) struct Change {
    pub var: IntVar,
    pub before: Domain,
    pub after: Domain,
}

impl Change {
    /// What is said of the variable, after its name.
    pub fn predicate(&self, words: Words, declared: &Domain) -> String {
        let values = |domain| words.values(self.var, domain);
        let lost = self.before.difference(&self.after);
        let is_short = lost.len() <= self.after.len().max(3);
        let is_named = words.phrases().is_symbolic(self.var, declared);
        match self.after.value().map(|value| words.value(self.var, value)) {
            Some(value) if self.before == *declared || !is_short || is_named => must_be(&value),
            Some(value) => format!("cannot be {}, which leaves {value}", values(&lost)),
            None if is_short => format!("cannot be {}", values(&lost)),
            None => format!("can only be {}", values(&self.after)),
        }
    }
}

fn plain(technique: Technique, conclusions: Vec<Fact>, sentence: String) -> Deduction {
    Deduction {
        technique,
        rule: None,
        constraints: Vec::new(),
        premises: Vec::new(),
        conclusions,
        supposition: None,
        consequences: Vec::new(),
        sentence,
    }
}

impl Teller<'_> {
    fn var(&self, var: Var) -> IntVar {
        self.words.model.lineage().var(var.0)
    }

    pub(super) fn current(&self, var: Var, entry: usize, supposed: &Supposed) -> Domain {
        supposed.get(&var).cloned().unwrap_or_else(|| self.granted(var, self.entries[entry].within))
    }

    fn changes(&self, entry: usize, losses: &Losses, supposed: &Supposed) -> Vec<Change> {
        let changes = losses.iter().map(|(&var, lost)| {
            let before = self.current(var, entry, supposed);
            Change { var: self.var(var), after: before.difference(lost), before }
        });
        changes.filter(|change| change.after != change.before).collect()
    }

    /// A line with all those of its trial, unless it tells the player nothing new.
    pub(super) fn deduction(
        &mut self,
        entry: usize,
        losses: &Losses,
        lines: &Lines,
        supposed: &Supposed,
    ) -> Option<Deduction> {
        if let By::Reader(reader) = self.entries[entry].by {
            return self.by_rule(entry, reader, losses, supposed);
        }
        let change = self.changes(entry, losses, supposed).into_iter().next()?;
        let (name, var) = (self.words.variable(change.var), on_board(change.var));
        let conclusions = vec![(change.var, change.after.clone())];
        let trial = match self.entries[entry].by {
            By::Trial(dead_end) => self.entries[dead_end].within,
            _ => None,
        };
        let Some((start, By::Supposition { value, .. })) =
            trial.map(|it| (it, self.entries[it].by))
        else {
            let left = self.words.values(change.var, &change.after);
            let sentence =
                format!("No short argument is left. A search shows that {name} is {left}.");
            return Some(plain(Technique::Search, conclusions, sentence));
        };

        let (mut supposed, mut consequences) = (supposed.clone(), Vec::<Deduction>::new());
        supposed.insert(var, [value].into());
        let first = supposed.clone();
        for (&entry, losses) in lines.range(start + 1..entry) {
            if self.entries[entry].within == trial
                && let Some(next) = self.deduction(entry, losses, lines, &supposed)
            {
                supposed.extend(next.conclusions.iter().map(|it| (on_board(it.0), it.1.clone())));
                consequences.push(next);
            }
        }
        if self.reasoner.is_expert {
            consequences = self.shortened(consequences, start, first);
        }
        let is_nested = consequences.iter().any(|it| it.supposition.is_some());
        let technique = if is_nested { Technique::Cases } else { Technique::Trial };
        let predicate = change.predicate(self.words, &self.reasoner.domains[var.index()]);
        let sentence = format!(
            "{name} {predicate}. For suppose that it is {}:",
            self.words.value(change.var, value)
        );
        let supposition = Some((change.var, value));
        Some(Deduction { supposition, consequences, ..plain(technique, conclusions, sentence) })
    }

    fn by_rule(
        &mut self,
        entry: usize,
        id: usize,
        losses: &Losses,
        supposed: &Supposed,
    ) -> Option<Deduction> {
        let mut changes = self.changes(entry, losses, supposed);
        if changes.is_empty() && !losses.is_empty() {
            return None;
        }
        let losses: Losses =
            changes.iter().map(|it| (on_board(it.var), it.before.difference(&it.after))).collect();
        let reader = &self.reasoner.readers[id];
        let (strength, rule) = (reader.strength, reader.rule);
        let mut facts: Vec<_> = (reader.vars.iter())
            .filter(|var| strength != Strength::Place || !losses.contains_key(*var))
            .map(|&var| (var, self.current(var, entry, supposed)))
            .filter(|(var, left)| *left != self.reasoner.domains[var.index()])
            .collect();
        // A value is easier to take in than a set of them.
        facts.order_by_key(|fact| fact.1.len() > 1);
        let facts: Vec<_> = facts.iter().map(|(var, left)| (*var, left)).collect();
        let mut needed = fewest(&facts, |facts| {
            let premises = facts.iter().copied();
            self.reasoner.consult(id, premises, |it, viable| has_found(it, viable, &losses))
        });
        needed.order_by_key(|fact| fact.0);
        let (left, homeless) = self.reasoner.consult(id, needed.iter().copied(), |it, viable| {
            let left = it.vars.iter().enumerate().filter(|_| viable);
            (left.map(|(place, &var)| (var, it.left(place))).collect::<Supposed>(), it.homeless())
        });
        if self.entries[entry].within.is_none() && strength == Strength::Simple {
            self.add_by_products(&left, &mut changes);
        }

        let mut premises: Vec<_> = needed.iter().map(|it| (self.var(it.0), it.1.clone())).collect();
        if strength != Strength::Place {
            premises.extend(self.clues(rule, &changes));
            premises.order_by_key(|fact| fact.0);
        }
        let reasoning = match (&changes[..], strength) {
            ([], Strength::Place) if !homeless.is_empty() => {
                format!(
                    "there is no place for {}",
                    self.words.values(self.var(self.reasoner.readers[id].vars[0]), &homeless)
                )
            }
            ([change], Strength::Place) => {
                let (name, value) =
                    (self.words.variable(change.var), self.words.values(change.var, &change.after));
                format!("{value} has no other place, so {name} must be {value}")
            }
            _ => self.reasoning(rule, &premises, &changes, &left),
        };
        let rule = &self.reasoner.rules[rule];
        let conclusions = changes.into_iter().map(|it| (it.var, it.after)).collect();
        Some(Deduction {
            rule: Some(rule.name.clone()),
            constraints: rule.constraints.clone(),
            premises,
            ..plain(self.technique(entry), conclusions, format!("{}: {reasoning}.", rule.name))
        })
    }

    /// Whatever else of the answer the same premises fix, a player sees at the same time.
    fn add_by_products(&self, left: &Supposed, changes: &mut Vec<Change>) {
        for (&var, left) in left.iter().filter(|(_, left)| left.len() == 1) {
            let (var, before) = (self.var(var), &self.known[var.index()]);
            if before.len() > 1 && self.is_answer(var) {
                changes.retain(|change| change.var != var);
                changes.push(Change { var, before: before.clone(), after: left.clone() });
            }
        }
        changes.order_by_key(|change| change.var.index());
    }
}
