//! Narrows domains, so that they get a fitting representation and overflow is judged on the values
//! that can really occur.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::helpers::Flat;
use crate::Domain;
use crate::constraints::Rule;
use crate::problem::Deduction;
use crate::problem::graph::{Graph, Origins, Slot, Statement, Sum, allowed_by, range, room};
use crate::terms::{Relation, Sorting};

/// Only a variable with a wider span than this has its bounds inferred from sums. The store
/// keeps the holes of a narrower one as bits, which is several times faster.
const WIDE: u64 = 1 << 13;
/// How often a domain may narrow by less than half, so that bounds cannot chase each other round
/// a loop.
const SMALL_STEPS: u8 = 8;
/// A statement with more operands waits for the shorter ones, so that it runs seldom.
const LONG: usize = 16;
/// Narrowing copies the domain, so doing it to a ragged one again and again would be quadratic.
const MAX_RANGES: usize = 256;

/// No domain becomes empty: a statement that would empty one stays, and fails at the root.
pub(super) struct Narrowing<'a> {
    pub domains: &'a mut [Domain],
    pub deductions: &'a mut Vec<Deduction>,
    pub may_narrow: &'a dyn Fn(Slot) -> bool,
}

impl Narrowing<'_> {
    /// Tells whether the domain now lies within `allowed`.
    fn restrict(&mut self, slot: Slot, allowed: Domain, origins: &Origins) -> bool {
        let domain = &mut self.domains[slot.index()];
        if !(self.may_narrow)(slot) || domain.ranges().nth(MAX_RANGES).is_some() {
            return false;
        }
        let narrowed = domain.intersection(&allowed);
        if narrowed.is_empty() {
            return false;
        }
        if narrowed != *domain {
            *domain = narrowed;
            self.deductions.push(Deduction { slot, allowed, origins: origins.clone() });
        }
        true
    }

    /// Moves a test of one slot into its domain, and tells whether it did.
    pub fn fold(&mut self, statement: &Statement) -> bool {
        let (Rule::Holds(test), [sum]) = (&statement.rule, &statement.operands[..]) else {
            return false;
        };
        let [(_, slot)] = sum.terms[..] else { return false };
        let allowed = allowed_by(sum, test, &self.domains[slot.index()]);
        allowed.is_some_and(|allowed| self.restrict(slot, allowed, &statement.origins))
    }

    fn span(&self, slot: Slot) -> u64 {
        let (min, max) = self.domains[slot.index()].bounds();
        max.abs_diff(min)
    }

    fn room(&self, sum: &Sum, is_wanted: impl Fn(Slot) -> bool) -> Vec<(Slot, Domain)> {
        room(sum, self.domains, is_wanted).into_iter().map(|it| (it.0, it.1.into())).collect()
    }

    /// The bounds that a statement gives, each of which still holds after the others are applied.
    fn consequences(
        &self,
        (statement, defined): &(Statement, Option<Slot>),
        graph: &Graph,
    ) -> Vec<(Slot, Domain)> {
        let is_wide = |slot| self.span(slot) > WIDE;
        let mut found = Vec::new();
        if let Some((slot, node)) = defined.and_then(|slot| Some((slot, graph.node(slot)?))) {
            found.push((slot, node.range(self.domains).into()));
        }
        match (&statement.rule, &statement.operands[..], statement.comparison()) {
            // A variable that stands for an expression must not cut it short.
            (Rule::Defines, [var, sum], _) => {
                found.push((var.terms[0].1, range(sum, self.domains).into()));
            }
            (.., Some((sum, relation @ (Relation::AtMost | Relation::Equal)))) => {
                found.extend(self.room(sum, is_wide));
                if relation == Relation::Equal {
                    found.extend(self.room(&sum.clone().negated(), is_wide));
                }
            }
            _ => {}
        }
        found
    }

    /// Bounds each helper by its operands, and each wide variable by the sums that it is in.
    pub fn infer(&mut self, statements: &[(Statement, Option<Slot>)], graph: &Graph) {
        let (mut watchers, mut pending) = (Vec::new(), BTreeSet::new());
        for (place, (statement, defined)) in statements.iter().enumerate() {
            let is_linear =
                statement.comparison().is_some() || matches!(statement.rule, Rule::Defines);
            let wide = statement.slots().filter(|&slot| self.span(slot) > WIDE);
            if defined.is_some() || (is_linear && wide.clone().next().is_some()) {
                let entry =
                    (usize::from(statement.slots().count() > LONG && defined.is_none()), place);
                watchers.extend(wide.map(|slot| (slot, entry)));
                pending.insert(entry);
            }
        }
        watchers.order();
        let mut small_steps = vec![0; if pending.is_empty() { 0 } else { self.domains.len() }];
        while let Some((_, place)) = pending.pop_first() {
            for (slot, allowed) in self.consequences(&statements[place], graph) {
                let (min, max) = self.domains[slot.index()].bounds();
                let (low, high) = (min.max(allowed.bounds().0), max.min(allowed.bounds().1));
                let closes = (min == i64::MIN && low > min) || (max == i64::MAX && high < max);
                let is_small = !closes && high.abs_diff(low) > max.abs_diff(min) / 2;
                let steps = &mut small_steps[slot.index()];
                if (low, high) == (min, max) || (is_small && *steps == SMALL_STEPS) {
                    continue;
                }
                *steps += u8::from(is_small);
                if self.restrict(slot, allowed, &statements[place].0.origins) {
                    let own = &watchers[watchers.partition_point(|it| it.0 < slot)..];
                    pending.extend(own.iter().take_while(|it| it.0 == slot).map(|it| it.1));
                }
            }
        }
    }

    /// Least values run up each long chain of inequalities, and then greatest values down it.
    pub fn follow_chains(&mut self, statements: &[(Statement, Option<Slot>)]) {
        let links = super::chains::links(statements.iter().map(|it| &it.0), self.domains.len());
        let upward = links.iter().map(|link| (link, -1));
        for (link, sign) in upward.chain(links.iter().rev().map(|link| (link, 1))) {
            let sum = &link.operands[0];
            let is_wanted = |slot| sum.terms.iter().any(|it| it.1 == slot && it.0.signum() == sign);
            for (slot, allowed) in self.room(sum, is_wanted) {
                self.restrict(slot, allowed, &link.origins);
            }
        }
    }
}

impl Flat {
    /// Cuts each helper down to the range of a variable. One that lies beyond it gives its statement.
    pub fn clip(&mut self) -> Option<&Statement> {
        let is_lost = |(_, defined): &&(Statement, Option<Slot>)| {
            let Some(domain) = defined.map(|slot| &mut self.domains[slot.index()]) else {
                return false;
            };
            *domain = domain.intersection(&(Domain::MIN..=Domain::MAX).into());
            domain.is_empty()
        };
        self.statements.iter().find(is_lost).map(|it| &it.0)
    }

    /// The first statement that needs a number beyond the range of a variable.
    pub fn overflowing(&self) -> Option<&Statement> {
        let overflows = |(statement, defined): &&(Statement, Option<Slot>)| {
            let sum = match (&statement.rule, defined) {
                (Rule::Defines, _) => Cow::Borrowed(&statement.operands[1]),
                (_, Some(slot)) => Cow::Owned(Sum::from(*slot)),
                _ => return false,
            };
            !range(&sum, &self.domains).is_within(Domain::MIN, Domain::MAX)
        };
        self.statements.iter().find(overflows).map(|it| &it.0)
    }
}
