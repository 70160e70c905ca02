//! Words for all-different, from the clashes and crowds that its reasons find.

use super::reasons::{CrowdedSet, any_clash};
use crate::constraints::{Scene, Why};
use crate::kernel::{Reason, View};
use crate::terms::Sorting;
use crate::terms::words::{all_of, values_with};
use crate::{Domain, Expr, IntVar};

/// Looking for a crowd takes quadratic time, and failures are put in words as the search goes.
const MOST_SURVEYED: usize = 256;

/// The places of operands that are more than the values that they have between them.
struct Crowd {
    members: Vec<usize>,
    room: Domain,
}

impl Scene<'_> {
    fn crowd(&self) -> Option<Crowd> {
        let views = Some(&self.views).filter(|views| views.len() <= MOST_SURVEYED)?;
        let (members, room) = CrowdedSet::default().find(
            views,
            &Domain::default(),
            &mut Reason::new(&self.store, None, &mut Vec::new()),
        )?;
        let mut members: Vec<_> = members.iter().map(|view| view.var.index()).collect();
        members.order();
        Some(Crowd { members, room: room.into_iter().collect() })
    }
}

impl Why<'_> {
    /// Values of the operands, by their names if every one is a variable or a number.
    fn among(&self, operands: &[Expr], domain: &Domain, word: &str) -> String {
        let is_bare = operands.iter().all(|it| it.as_var().is_some() || it.terms.is_empty());
        match operands.iter().find_map(Expr::as_var).filter(|_| is_bare) {
            Some(var) => self.words.values_with(var, domain, word),
            None => values_with(domain, word),
        }
    }

    pub(in crate::constraints) fn distinct_fails(&self, operands: &[Expr]) -> Option<String> {
        let scene = self.scene(operands, None)?;
        let name = |place: usize| self.words.expr(&operands[place]);
        let (any, each) = (
            |it: &Domain| self.among(operands, it, "or"),
            |it: &Domain| self.among(operands, it, "and"),
        );
        let is_number = |place: usize| operands[place].terms.is_empty();
        let mut facts = Vec::new();
        let reason = Reason::new(&scene.store, None, &mut facts);
        if let Some((value, mut pair)) = any_clash(&scene.views, &Domain::default(), &reason) {
            pair.order();
            let value = any(&[value].into());
            if let [one] =
                pair.iter().filter(|it| !is_number(it.var.index())).collect::<Vec<_>>()[..]
            {
                return Some(format!("{} would be {value}, which is taken", name(one.var.index())));
            }
            let names = all_of(pair, |view: View| name(view.var.index()));
            return Some(format!("{names} would both be {value}"));
        }
        let crowd = scene.crowd()?;
        if let Some(all) = self.permuted(operands) {
            let has_place =
                |&value: &i64| scene.views.iter().any(|&it| scene.store.contains(it, value));
            if let Some(value) = all.iter().find(|value| !has_place(value)) {
                let places = (0..operands.len()).filter(|&it| !is_number(it));
                return Some(format!(
                    "none of {} can be {}",
                    all_of(places, name),
                    any(&[value].into())
                ));
            } else if let Some((rest, places)) = crowd.outside(&all, None) {
                return Some(format!("{} can only go in {}", each(&rest), all_of(places, name)));
            }
        }
        let (count, names) = (crowd.members.len(), all_of(crowd.members, name));
        Some(format!("{names} need {count} different values, but can only be {}", any(&crowd.room)))
    }

    pub(in crate::constraints) fn distinct_prunes(
        &self,
        operands: &[Expr],
        var: IntVar,
        left: &Domain,
    ) -> Option<String> {
        let own = operands.iter().position(|expr| expr.as_var() == Some(var))?;
        let name = |place: usize| self.words.expr(&operands[place]);
        let each = |it: &Domain| self.among(operands, it, "and");
        let mut lost = self.domains[var.index()].difference(left);
        let (scene, mut reasons) = (self.scene(operands, None)?, Vec::new());
        for (place, &view) in scene.views.iter().enumerate() {
            if let Some(value) = scene.store.value(view).filter(|&value| lost.contains(value)) {
                reasons.push(match operands[place].terms.is_empty() {
                    true => format!("{} is taken", each(&[value].into())),
                    false => format!("{} is {}", name(place), each(&[value].into())),
                });
                lost = lost.difference(&[value].into());
            }
        }
        if !lost.is_empty() {
            let crowd = self.scene(operands, Some((var, &lost)))?.crowd()?;
            let others: Vec<_> = crowd.members.iter().copied().filter(|&it| it != own).collect();
            if others.len() == crowd.members.len() {
                return None;
            }
            reasons.push(
                match self.permuted(operands).and_then(|all| crowd.outside(&all, Some(own))) {
                    Some((rest, places)) => {
                        format!("{} can only go in {}", each(&rest), all_of(places, name))
                    }
                    None => format!("{} use up {}", all_of(others, name), each(&crowd.room)),
                },
            );
        }
        Some(all_of(reasons, |reason| reason))
    }

    /// The values that the operands were declared with, if each must be taken by one of them.
    fn permuted(&self, operands: &[Expr]) -> Option<Domain> {
        let declared = |operand| Self::moved(operand, |var| &self.declared[var.index()]);
        let domains: Vec<_> = operands.iter().map(declared).collect::<Option<_>>()?;
        let all = Domain::from_ranges(domains.iter().flat_map(Domain::ranges));
        (all.len() == operands.len() as u64).then_some(all)
    }
}

impl Crowd {
    /// The other values of a permutation, and the places that are left for them, with `own`. They
    /// tell the same, and are given if they are the fewer.
    fn outside(&self, all: &Domain, own: Option<usize>) -> Option<(Domain, Vec<usize>)> {
        let is_outside = |place: &usize| Some(*place) == own || !self.members.contains(place);
        let places: Vec<_> = (0..all.len() as usize).filter(is_outside).collect();
        (places.len() + 1 < self.members.len()).then(|| (all.difference(&self.room), places))
    }
}
