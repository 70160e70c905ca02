//! Two lists of operands in which the same values occur.

use std::sync::Arc;

use super::value_set::ValueSet;
use crate::Expr;
use crate::constraints::Global;
use crate::constraints::backoff::add_implied;
use crate::constraints::scene::Scene;
use crate::kernel::{Change, Filter, Installer, Literal, Propagated, Reason, Rest, Store, View};
use crate::terms::Phrases;

/// Each of the `values` occurs among the first operands just if it does among the rest.
pub(crate) struct SameValues {
    pub values: ValueSet,
    /// How many are the first.
    pub left: usize,
}

impl Global for SameValues {
    fn kind(&self) -> &'static str {
        "all_different"
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        let (left, right) = operands.split_at(self.left);
        Some(format!("the same values in {} and in {}", words.array(left), words.array(right)))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let (left, right) = values.split_at(self.left);
        self.values.iter().all(|value| left.contains(&value) == right.contains(&value))
    }

    fn obstacle(&self, scene: &Scene) -> Option<String> {
        let (left, right) = scene.views.split_at(self.left);
        let is_unmatched = |value: &i64, own: &[View], other: &[View]| {
            own.iter().any(|&it| scene.store.value(it) == Some(*value))
                && !other.iter().any(|&it| scene.store.contains(it, *value))
        };
        let value = self
            .values
            .iter()
            .find(|it| is_unmatched(it, left, right) || is_unmatched(it, right, left))?;
        Some(format!(
            "{value} could not go where they overlap, which is its only place in one of them"
        ))
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let filter = SameFilter { rule: self, views: views.into() };
        add_implied(filter, 8 * views.len() as u64, 0, installer).watch(views, Change::Domain);
    }
}

struct SameFilter {
    rule: Arc<SameValues>,
    views: Box<[View]>,
}

impl Filter for SameFilter {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let SameValues { values: ValueSet { least: base, bits: values }, left } = *self.rule;
        let (left, right) = self.views.split_at(left);
        let present = [left, right]
            .map(|side| side.iter().fold(0, |all, &view| all | store.bits(view, base)) & values);
        for (side, lost) in [(left, present[0] & !present[1]), (right, present[1] & !present[0])] {
            if lost != 0 {
                side.iter().try_for_each(|&view| store.remove_bits(view, base, lost))?;
            }
        }
        Ok(Rest::Fixpoint)
    }

    /// One side has a value that the other lacks.
    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let SameValues { values, left } = *self.rule;
        let (left, right) = self.views.split_at(left);
        let pairs = [(left, right), (right, left)];
        let mut candidates = pairs.iter().flat_map(|it| it.0.iter().map(|&view| (view, it.1)));
        let subject = reason.subject();
        candidates.find_map(|(view, others)| {
            let value = reason.value(view).filter(|_| subject.is_none_or(|it| it == view.var))?;
            (values.bit(value) != 0).then_some(())?;
            reason.attempt(|reason| {
                reason.cite(Literal::equal(view, value));
                others.iter().try_for_each(|&other| reason.cite_lacking(other, [value]))
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Harness, Strength};
    use crate::{Consistency, Constraint};

    #[test]
    fn a_value_that_one_side_lacks_leaves_the_other() {
        Harness { own_reasons: 95, ..Harness::new(Strength::Checking) }.check(|draw| {
            let (base, values) = (draw.rng.i64(-3..=3), draw.rng.u64(1..16));
            let operands = draw.operands(2..=5, base..=base + 3);
            let values = ValueSet { least: base, bits: values };
            let rule = SameValues { values, left: draw.rng.usize(1..operands.len()) };
            Constraint::global(rule, operands).with_consistency(Consistency::Domain)
        });
    }
}
