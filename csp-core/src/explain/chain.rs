//! Puts the inferences behind a failure in words.

use super::{Chain, Deduction};
use crate::model::Words;
use crate::trace::Inference;
use crate::{ConstraintId, Domain, IntVar};

/// A longer one would explain nothing to anybody.
const LONGEST: usize = 2_000;

/// The value that `why_not` asks about, and the constraint that imposes it.
#[derive(Clone, Copy)]
pub(super) struct Supposition {
    pub id: ConstraintId,
    pub var: IntVar,
    pub value: i64,
}

pub(super) fn tell(
    inferences: Vec<Inference>,
    words: Words,
    supposition: Option<Supposition>,
) -> Option<Chain> {
    if inferences.len() > LONGEST {
        return None;
    }
    let mut domains = words.model.domains().to_vec();
    let deductions = inferences.into_iter().map(|inference| {
        let supposed = supposition.filter(|it| inference.constraints == [it.id]);
        let sentence = match supposed {
            Some(Supposition { var, value, .. }) if inference.narrows.is_none() => {
                let (name, left) = (words.variable(var), words.values(var, &domains[var.index()]));
                format!("{name} can only be {left}, so it cannot be {}.", words.value(var, value))
            }
            Some(it) => {
                format!("Suppose {} is {}.", words.variable(it.var), words.value(it.var, it.value))
            }
            None => {
                let names = words.constraints(&inference.constraints);
                let together =
                    if inference.constraints.len() > 1 { ", taken together" } else { "" };
                format!("{names}{together}: {}.", reasoning(&inference, words, &domains))
            }
        };
        let Inference { constraints, narrows, .. } = inference;
        narrows.iter().for_each(|(var, left)| domains[var.index()].clone_from(left));
        let vars = words.model.scope_of(&constraints);
        let constraints = if supposed.is_some() { Vec::new() } else { constraints };
        Deduction { constraints, vars, narrows, sentence }
    });
    Some(Chain { deductions: deductions.collect() })
}

/// In the constraint's own words if it has some, and else by the variables that its reason cites.
fn reasoning(inference: &Inference, words: Words, domains: &[Domain]) -> String {
    let Inference { constraints, premises, narrows } = inference;
    let why = words.why(domains);
    let only = (constraints.len() == 1).then(|| &words.model.constraints()[constraints[0].index()]);
    let is_premise = |var: &IntVar| {
        let is_cited =
            premises.contains(var) && domains[var.index()] != words.model.domains()[var.index()];
        // No reason cites a variable that was declared with one value.
        narrows.as_ref().is_none_or(|it| it.0 != *var)
            && (is_cited || words.model.domains()[var.index()].len() == 1)
    };
    let state = || why.state(words.model.scope_of(constraints).into_iter().filter(is_premise));
    let Some((var, left)) = narrows else {
        return only.and_then(|it| why.fails(it)).unwrap_or_else(|| match state() {
            Some(state) => format!("this cannot hold when {state}"),
            None => "this cannot hold".to_owned(),
        });
    };
    let (name, removed) = (words.variable(*var), domains[var.index()].difference(left));
    let conclusion = match left.value() {
        Some(value) => format!("{name} must be {}", words.value(*var, value)),
        None if removed.len() < left.len().min(4) => {
            format!("{name} cannot be {}", words.values(*var, &removed))
        }
        None => format!("{name} can only be {}", words.values(*var, left)),
    };
    let cite = |state| match only {
        Some(only) => words.with_statement(state, only, &words.constraint(constraints[0])),
        None => state,
    };
    match only.and_then(|it| why.prunes(it, *var, left)).or_else(|| state().map(cite)) {
        Some(reason) => format!("{reason}, so {conclusion}"),
        None => conclusion,
    }
}
