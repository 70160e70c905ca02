//! Cuts the inferences behind a failure down to those that it needs, and puts them in words.

use super::blame::{Inference, Rule};
use super::effort::{Effort, Patience};
use super::{Chain, Deduction};
use crate::model::Words;
use crate::terms::words::values;
use crate::{ConstraintId, Domain, IntVar, Model};

/// Trimming takes quadratic time, so a longer chain stays as it is.
const MOST_TRIMMED: usize = 200;
/// A longer one would explain nothing to anybody.
const LONGEST: usize = 2_000;

/// The value that `why_not` asks about, and the constraint that imposes it.
#[derive(Clone, Copy)]
pub(super) struct Supposition {
    pub id: ConstraintId,
    pub var: IntVar,
    pub value: i64,
}

pub(super) struct Replayer<'a> {
    pub words: Words<'a>,
    pub supposition: Option<Supposition>,
    pub patience: Patience<'a>,
    pub effort: Effort,
}

/// An inference, and what it leaves of its variable: nothing, at the dead end.
#[derive(Clone)]
struct Link {
    inference: Inference,
    left: Domain,
}

impl Replayer<'_> {
    pub fn chain(&self, inferences: Vec<Inference>) -> Option<Chain> {
        if inferences.len() > LONGEST {
            return None;
        }
        let mut links = self.replay(&[], inferences.iter())?;
        self.single_out(&mut links);
        // From the end, since a step that goes frees the steps that it needed.
        let mut place = if links.len() <= MOST_TRIMMED { links.len() - 1 } else { 0 };
        while place > 0 && !self.patience.is_spent() {
            place -= 1;
            let later = links[place + 1..].iter().map(|link| &link.inference);
            if let Some(shorter) = self.replay(&links[..place], later) {
                links = shorter;
            }
        }

        let mut domains = self.words.model.domains().to_vec();
        let deductions = links.iter().map(|link| {
            let deduction = self.deduction(link, &domains);
            link.apply(&mut domains);
            deduction
        });
        Some(Chain { deductions: deductions.collect() })
    }

    /// Where one of a derived rule's constraints does its work alone, names only that one.
    fn single_out(&self, links: &mut [Link]) {
        let mut domains = self.words.model.domains().to_vec();
        for link in links {
            let Inference { rule, var } = &link.inference;
            let suffices = |single: &Rule| {
                let place = var.map(|var| single.scope.binary_search(&var));
                match place {
                    None => self.propagate(single, &domains) == Some(None),
                    Some(Err(_)) => false,
                    Some(Ok(place)) => (self.propagate(single, &domains).flatten())
                        .is_some_and(|left| left[place] == link.left),
                }
            };
            if rule.constraints.len() > 1 && !self.patience.is_spent() {
                let mut singles =
                    rule.constraints.iter().map(|&id| Rule::new(self.words.model, &[id]));
                if let Some(single) = singles.find(suffices) {
                    link.inference.rule = single.into();
                }
            }
            link.apply(&mut domains);
        }
    }

    /// Extends some links by making each inference afresh, if that reaches a dead end.
    fn replay<'i>(
        &self,
        start: &[Link],
        inferences: impl Iterator<Item = &'i Inference>,
    ) -> Option<Vec<Link>> {
        let mut domains = self.words.model.domains().to_vec();
        let mut links = start.to_vec();
        links.iter().for_each(|link| link.apply(&mut domains));
        for inference in inferences {
            let Inference { rule, var } = inference;
            let Some(narrowed) = self.propagate(rule, &domains)? else {
                let inference = Inference { var: None, ..inference.clone() };
                links.push(Link { inference, left: Domain::default() });
                return Some(links);
            };
            let left = &narrowed[rule.scope.binary_search(&(*var)?).ok()?];
            if *left != domains[(*var)?.index()] {
                let link = Link { inference: inference.clone(), left: left.clone() };
                link.apply(&mut domains);
                links.push(link);
            }
        }
        None
    }

    /// What a rule alone leaves of each variable in its scope, or `Some(None)` if it fails.
    fn propagate(&self, rule: &Rule, domains: &[Domain]) -> Option<Option<Vec<Domain>>> {
        // A model of only these variables keeps the cost apart from the size of the whole.
        let mut part = Model::new();
        let vars: Vec<_> =
            rule.scope.iter().map(|var| part.int_var(&domains[var.index()])).collect();
        for id in &rule.constraints {
            let mut constraint = self.words.model.constraints()[id.index()].clone();
            for (_, var) in constraint.operands.iter_mut().flat_map(|expr| &mut expr.terms) {
                *var = vars[rule.scope.binary_search(var).ok()?];
            }
            part.post(constraint);
        }
        // A failure empties every domain, so this shows it even for a rule without variables.
        let witness = part.constant(0);
        let problem = self.effort.compile(&part, &Vec::from_iter(part.constraint_ids())).ok()?;
        let left = self.patience.solver(&problem).propagate().value;
        Some(
            (!left[witness].is_empty())
                .then(|| vars.iter().map(|&var| left[var].clone()).collect()),
        )
    }

    fn deduction(&self, link: &Link, domains: &[Domain]) -> Deduction {
        let Inference { rule, var } = &link.inference;
        let supposed = self.supposition.filter(|it| rule.constraints == [it.id]);
        let sentence = match supposed {
            Some(Supposition { var, value, .. }) if link.left.is_empty() => {
                let (name, left) = (self.words.variable(var), values(&domains[var.index()]));
                format!("{name} can only be {left}, so it cannot be {value}.")
            }
            Some(it) => format!("Suppose {} is {}.", self.words.variable(it.var), it.value),
            None => {
                let names = self.words.constraints(&rule.constraints);
                let together = if rule.constraints.len() > 1 { ", taken together" } else { "" };
                format!("{names}{together}: {}.", self.reasoning(link, domains))
            }
        };
        Deduction {
            constraints: if supposed.is_some() { Vec::new() } else { rule.constraints.clone() },
            vars: rule.scope.clone(),
            narrows: var.map(|var| (var, link.left.clone())),
            sentence,
        }
    }

    fn reasoning(&self, link: &Link, domains: &[Domain]) -> String {
        let Link { inference: Inference { rule, var }, left } = link;
        let why = self.words.why(domains);
        let only = rule.constraints.first().copied().filter(|_| rule.constraints.len() == 1);
        let only = only.map(|id| &self.words.model.constraints()[id.index()]);
        let state = || why.state(rule.scope.iter().copied().filter(|it| Some(*it) != *var));
        let Some(var) = *var else {
            return only.and_then(|it| why.fails(it)).unwrap_or_else(|| match state() {
                Some(state) => format!("this cannot hold when {state}"),
                None => "this cannot hold".to_owned(),
            });
        };
        let (name, removed) = (self.words.variable(var), domains[var.index()].difference(left));
        let conclusion = match left.value() {
            Some(value) => format!("{name} must be {value}"),
            None if removed.len() < left.len().min(4) => {
                format!("{name} cannot be {}", values(&removed))
            }
            None => format!("{name} can only be {}", values(left)),
        };
        match only.and_then(|it| why.prunes(it, var, left)).or_else(state) {
            Some(reason) => format!("{reason}, so {conclusion}"),
            None => conclusion,
        }
    }
}

impl Link {
    fn apply(&self, domains: &mut [Domain]) {
        if let Some(var) = self.inference.var {
            domains[var.index()] = self.left.clone();
        }
    }
}
