//! Turns `b → c` into `b ↔ c` where nothing is lost by making `b` true.
//!
//! Flattened models define many Booleans one way only. Search never fixes those, so each needs a
//! row and each solution a witness. Once tightened they are functions of the other variables.

use std::collections::HashMap;

use super::distance::Fusion;
use crate::constraints::Form;
use crate::constraints::linear::Linear;
use crate::constraints::parts::{Part, Parts};
use crate::kernel::{Var, View};
use crate::terms::{Link, Relation};

/// A change is followed through so many Booleans that depend on each other.
const MAX_DEPTH: u32 = 32;

/// Gives the variables that may have lost a value, in ascending order. Each assignment of the
/// others that had a solution still has one.
pub(super) fn tighten(parts: &mut Parts, fusions: &[Fusion]) -> Vec<Var> {
    let one_way = |(place, part): (usize, &Part)| match part {
        Part::Form(Form::Reified { literal, link: Link::Implies, .. }) => Some((place, *literal)),
        _ => None,
    };
    let mut found: Vec<_> = parts.list.iter().enumerate().filter_map(one_way).collect();
    if found.is_empty() {
        return Vec::new();
    }
    let mut uses = vec![Vec::new(); parts.domains.len()];
    for (place, part) in parts.list.iter().enumerate() {
        part.vars().into_iter().for_each(|var| uses[var.index()].push(place));
    }
    let mut survey = Survey { parts, fusions, uses, verdicts: HashMap::new() };
    found.retain(|&(place, literal)| survey.may_become_true(literal, place, 0));
    let mut moved: Vec<_> = survey.verdicts.iter().filter(|it| *it.1).map(|it| it.0.0).collect();
    moved.sort_unstable();
    for (place, _) in found {
        if let Part::Form(Form::Reified { link, .. }) = &mut parts.list[place] {
            *link = Link::Iff;
        }
    }
    moved
}

struct Survey<'a> {
    parts: &'a Parts,
    fusions: &'a [Fusion],
    /// By `Var`: the places of the parts that it is in.
    uses: Vec<Vec<usize>>,
    /// By variable, whether it rises, and the place of its definition: whether it may move so.
    verdicts: HashMap<(Var, bool, usize), bool>,
}

impl Survey<'_> {
    /// Whether all parts but the literal's `definition` are sure to survive that.
    fn may_become_true(&mut self, literal: View, definition: usize, depth: u32) -> bool {
        let key @ (var, rises, _) = (literal.var, !literal.negated, definition);
        if let Some(&verdict) = self.verdicts.get(&key) {
            return verdict;
        }
        // A definition that leads back to itself finds this.
        self.verdicts.insert(key, false);
        let is_fused = |it: &Fusion| {
            [it.difference.var, it.difference.x, it.difference.y, it.distance.var].contains(&var)
        };
        let defines_itself = matches!(&self.parts.list[definition],
            Part::Form(Form::Reified { linear, .. }) if linear.terms.iter().any(|it| it.1 == var));
        let verdict = depth < MAX_DEPTH
            && self.parts.domains[var.index()].len() == 2
            && !defines_itself
            && !self.fusions.iter().any(is_fused)
            && (self.uses[var.index()].clone().into_iter())
                .all(|place| place == definition || self.survives(place, var, rises, depth));
        self.verdicts.insert(key, verdict);
        verdict
    }

    fn survives(&mut self, place: usize, var: Var, rises: bool, depth: u32) -> bool {
        match &self.parts.list[place] {
            Part::Form(Form::Linear(linear)) => is_helped(linear, var, rises) == Some(true),
            Part::Form(Form::Reified { linear, literal, link }) if literal.var != var => {
                let Some(is_helped) = is_helped(linear, var, rises) else { return false };
                if *link == Link::Implies {
                    return is_helped;
                }
                let follower = if is_helped {
                    *literal
                } else {
                    View { offset: 1 - literal.offset, ..literal.negative() }
                };
                !self.parts.contains(follower, 0)
                    || self.may_become_true(follower, place, depth + 1)
            }
            _ => false,
        }
    }
}

/// For an inequality, whether the move is towards satisfying it.
fn is_helped(linear: &Linear, var: Var, rises: bool) -> Option<bool> {
    let term = linear.terms.iter().find(|term| term.1 == var)?;
    (linear.relation == Relation::AtMost).then_some((term.0 < 0) == rises)
}
