//! Membership in a constant set, tied to a Boolean.

use std::sync::Arc;

use super::clause::Cnf;
use super::linear::{Reifiable, Reified};
use super::{Affine, Global, Relaxer};
use crate::Domain;
use crate::constraints::parts::{Parts, compare};
use crate::constraints::residue::{Residue, Values};
use crate::kernel::{Change, Installer, Literal, Priority, Propagated, Reason, Rest, Store, View};
use crate::terms::{Link, Relation};

/// A set that no one literal describes becomes clauses, one for each value, up to so many values.
const MAX_LISTED_VALUES: u64 = 16;

/// The operands are the value and the Boolean.
pub(crate) struct Member {
    pub set: Domain,
    pub link: Link,
}

impl Global for Member {
    fn kind(&self) -> &'static str {
        "membership"
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.link.holds(values[1] == 1, self.set.contains(values[0]))
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        let set = (self.link == Link::Iff).then(|| self.set.clone())?;
        Some(Values::of_function(self, 1, move |it| Some(set.contains(it[0]).into())))
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        let is_member = if self.link == Link::Iff { views[1] } else { parts.helper(0..=1)? };
        parts.function([views[0]; 2], is_member, move |value, _| {
            Some(self.set.contains(value).into())
        })?;
        parts.require(compare([views[1]], Relation::AtMost, [is_member]))
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        let Some(values) = relaxer.afforded_values(views[0], 1) else {
            return;
        };
        let inside = values.into_iter().filter(|&it| self.set.contains(it));
        let lack = Affine::from(views[1])
            .plus(-1, Affine::total(inside.map(|it| Literal::equal(views[0], it))));
        relaxer
            .require(lack, if self.link == Link::Iff { Relation::Equal } else { Relation::AtMost });
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let (view, literal) = (views[0], views[1]);
        let condition = Membership { view, sides: [self.set.complement(), self.set.clone()] };
        if installer.learns() {
            let sides = [0, 1].map(|side| condition.clauses(side, &installer.store));
            if Cnf::post_reified(sides, literal, self.link, installer).is_some() {
                return;
            }
        }
        (installer.add(Priority::Linear, Reified { condition, literal, link: self.link }))
            .watch(&[view], Change::Domain)
            .watch(&[literal], Change::Fixed);
    }
}

struct Membership {
    view: View,
    /// The values outside the set, and those in it.
    sides: [Domain; 2],
}

impl Membership {
    /// Clauses that keep the value on one side, if a few do.
    fn clauses(&self, side: usize, store: &Store) -> Option<Cnf> {
        let (view, domain) = (self.view, store.domain(self.view));
        let (kept, lost) =
            (domain.intersection(&self.sides[side]), domain.difference(&self.sides[side]));
        let mut cnf = Cnf::default();
        match (kept.min().zip(kept.max()), lost.min().zip(lost.max())) {
            (None, _) => cnf.add([]),
            (_, None) => {}
            (Some(kept), Some(lost)) if kept.1 < lost.0 => {
                cnf.add([Literal::at_most(view, kept.1)])
            }
            (Some(kept), Some(lost)) if kept.0 > lost.1 => {
                cnf.add([Literal::at_least(view, kept.0)])
            }
            (Some((first, last)), _) if first == last => cnf.add([Literal::equal(view, first)]),
            (_, Some((first, last))) if first == last => cnf.add([Literal::different(view, first)]),
            _ if domain.len() > MAX_LISTED_VALUES => return None,
            _ => {
                lost.iter().for_each(|value| cnf.add([Literal::different(view, value)]));
                cnf.add(kept.iter().map(|value| Literal::equal(view, value)));
            }
        }
        Some(cnf)
    }
}

impl Reifiable for Membership {
    fn truth(&mut self, store: &mut Store) -> Option<bool> {
        let side = self.sides[1].contains(store.min(self.view));
        (!store.meets(self.view, &self.sides[usize::from(!side)])).then_some(side)
    }

    fn enforce(&mut self, holds: bool, store: &mut Store) -> Propagated {
        store.intersect(self.view, &self.sides[usize::from(holds)])?;
        Ok(Rest::Entailed)
    }

    fn refute(&self, holds: bool, reason: &mut Reason) -> Option<()> {
        let (view, (min, max)) = (self.view, reason.bounds(self.view));
        // One bound answers for all the ranges beyond it.
        let mut below = None;
        for (first, last) in self.sides[usize::from(holds)].ranges().map(|it| it.into_inner()) {
            if last < min {
                below = Some(last);
            } else if first > max {
                reason.cite(Literal::at_most(view, first - 1));
                break;
            } else if reason.first_from(view, first).is_some_and(|value| value <= last) {
                return None;
            } else {
                reason.cite_absent(view, first, last);
            }
        }
        if let Some(last) = below {
            reason.cite(Literal::at_least(view, last + 1));
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{Draw, Harness, Strength, check_clauses};

    #[test]
    fn is_domain_consistent() {
        let build = |draw: &mut Draw| {
            let values = draw.window(7);
            let operand = draw.operand(values.clone());
            // The test of a sum may be a comparison, which needs no hidden variable.
            if operand.terms.len() > 1 {
                draw.strength = Strength::Checking;
            }
            let inside = operand.is_in(draw.set(values));
            let condition = if draw.one_in(3) { !inside } else { inside };
            match draw.rng.u32(..5) {
                0 => condition.into(),
                1 | 2 => draw.literal().implies(condition),
                _ => draw.literal().iff(condition),
            }
        };
        Harness { own_reasons: 95, ..Harness::new(Strength::Domain) }.check(build);
        check_clauses(Strength::Domain, 50, build);
    }
}
