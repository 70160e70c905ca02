//! A clause of conditions.

mod residue;

use std::sync::Arc;

use super::{Affine, Global, Relaxer};
use crate::Domain;
use crate::constraints::parts::{Parts, compare};
use crate::constraints::residue::Residue;
use crate::kernel::{
    Change, Conflict, Filter, Installer, Literal, Priority, Propagated, Reason, Rest, Store, View,
};
use crate::terms::Relation::{AtMost, Different, Equal};
use crate::terms::Test;

/// Some operand passes its test.
pub(super) struct AnyOf {
    pub tests: Vec<Test>,
}

impl AnyOf {
    /// The tests, if each is a literal.
    fn literals(&self, views: &[View]) -> Option<Vec<Literal>> {
        let literals = self.tests.iter().zip(views).map(|(test, &view)| match test {
            Test::Compare(Equal) => Some(Literal::equal(view, 0)),
            Test::Compare(Different) => Some(Literal::different(view, 0)),
            Test::Compare(AtMost) => Some(Literal::at_most(view, 0)),
            Test::True => Some(Literal::is_true(view)),
            Test::In(_) => None,
        });
        literals.collect()
    }
}

impl Global for AnyOf {
    fn kind(&self) -> &'static str {
        "clause"
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.tests.iter().zip(values).any(|(test, &value)| test.passes(value.into()))
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Box::new(residue::AnyPassed(self.tests.clone())))
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        let passes = self.tests.iter().zip(views).map(|(test, &view)| match test {
            Test::True => Some(view),
            Test::Compare(relation) => parts.reify(compare([view], *relation, [])),
            _ => {
                let (is_member, set) = (parts.helper(0..=1)?, test.allowed());
                parts.function([view; 2], is_member, move |value, _| {
                    Some(set.contains(value).into())
                })?;
                Some(is_member)
            }
        });
        let literals: Vec<_> = passes.collect::<Option<_>>()?;
        parts.require(compare([View::constant(1)], AtMost, literals))
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        if let Some(literals) = self.literals(views) {
            relaxer.at_most(Affine::number(1), Affine::total(literals));
        }
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        if installer.learns()
            && let Some(literals) = self.literals(views)
        {
            return installer.add_clause(literals);
        }
        let options = views.iter().copied().zip(self.tests.iter().map(Test::allowed)).collect();
        installer.add(Priority::Linear, LastOption { options }).watch(views, Change::Domain);
    }
}

/// Enforces the only condition that can still hold.
struct LastOption {
    options: Box<[(View, Domain)]>,
}

impl Filter for LastOption {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let mut possible = self.options.iter().filter(|(view, set)| store.meets(*view, set));
        let (view, set) = possible.next().ok_or(Conflict)?;
        if possible.next().is_some() {
            let is_met = |(view, set): &(View, Domain)| {
                store.value(*view).is_some_and(|value| set.contains(value))
            };
            return Ok(if self.options.iter().any(is_met) {
                Rest::Entailed
            } else {
                Rest::Fixpoint
            });
        }
        store.intersect(*view, set).map(|()| Rest::Entailed)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        for (view, set) in &self.options {
            set.ranges().for_each(|range| reason.cite_absent(*view, *range.start(), *range.end()));
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use crate::clause;
    use crate::testing::{Draw, Harness, Strength};

    #[test]
    fn is_domain_consistent() {
        let condition = |draw: &mut Draw| {
            let operand = draw.operand(-2..=2);
            match draw.rng.u32(..5) {
                0 | 1 => operand.equals(draw.rng.i64(-2..=2)),
                2 => operand.differs_from(draw.rng.i64(-2..=2)),
                3 => operand.at_least(draw.rng.i64(-2..=2)),
                _ => operand.is_in(draw.set(-2..=2)),
            }
        };
        Harness { own_reasons: 25, ..Harness::new(Strength::Domain) }
            .check(|draw| clause(Vec::from_iter((0..draw.length(0..=4)).map(|_| condition(draw)))));
    }
}
