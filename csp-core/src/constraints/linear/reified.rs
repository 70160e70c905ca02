//! A linear constraint tied to a Boolean.

use smallvec::SmallVec;

use super::clauses;
use super::form::Linear;
use super::long::LongSum;
use super::reasons::cite_disjoint;
use super::reifiable::{Reifiable, Reified};
use super::short::{AtMost, Different};
use super::sum::Sum;
use crate::constraints::clause::Cnf;
use crate::kernel::{
    Change, Filter, Inequality, Installer, Literal, Propagated, Reason, Rest, Sense, Store, View,
};
use crate::terms::{Link, Relation};

pub(crate) fn install(linear: &Linear, literal: View, link: Link, installer: &mut Installer) {
    fn add<C: Reifiable>(
        reified: Reified<C>,
        linear: &Linear,
        event: Change,
        installer: &mut Installer,
    ) {
        let (literal, vars) = (reified.literal, linear.vars().collect::<SmallVec<[_; 8]>>());
        installer
            .add(linear.priority(), reified)
            .watch(&vars, event)
            .watch(&[literal], Change::Fixed);
    }

    let store = &installer.store;
    let sides = (linear.as_views(store).map(|[x]| (x, View::constant(0))))
        .or_else(|| linear.as_views(store).map(|[x, y]| (x, y.negative())));
    if installer.learns() {
        let mut cnfs = [&linear.negation(), linear].map(|side| clauses::of(side, store));
        if let (Some((x, y)), None) =
            (sides.filter(|_| linear.relation != Relation::AtMost), &cnfs[1])
        {
            cnfs = clauses::of_equality(x, y, store).map_or([None, None], |it| it.map(Some));
            cnfs.rotate_left(usize::from(linear.relation == Relation::Different));
        }
        if Cnf::post_reified(cnfs, literal, link, installer).is_some() {
            return;
        }
    }
    let store = &mut installer.store;
    match (sides, linear.relation) {
        (Some((x, y)), Relation::AtMost) => {
            add(
                Reified { condition: AtMost(x, y), literal, link },
                linear,
                Change::Bounds,
                installer,
            );
        }
        (Some((x, y)), relation) => {
            let condition = Equality { x, y, is_equal: relation == Relation::Equal };
            add(Reified { condition, literal, link }, linear, Change::Domain, installer);
        }
        (None, _)
            if linear.is_small(store) && linear.terms.len() >= installer.thresholds.long_sum =>
        {
            let reified = Reified { condition: LongSum::new(linear, installer), literal, link };
            installer
                .add(linear.priority(), reified)
                .report(&linear.vars().collect::<Vec<_>>(), Change::Bounds)
                .watch(&[literal], Change::Fixed);
        }
        (None, _) if linear.is_small(store) => {
            let condition = Sum::<i64>::new(linear, store);
            add(Reified { condition, literal, link }, linear, Change::Bounds, installer);
        }
        (None, _) => {
            let condition = Sum::<i128>::new(linear, store);
            add(Reified { condition, literal, link }, linear, Change::Bounds, installer);
        }
    }
}

impl AtMost {
    fn or_negation(&self, holds: bool) -> Self {
        let Self(x, y) = *self;
        if holds { Self(x, y) } else { Self(View { offset: y.offset + 1, ..y }, x) }
    }
}

impl Reifiable for AtMost {
    fn truth(&mut self, store: &mut Store) -> Option<bool> {
        let (x, y) = (store.bounds(self.0), store.bounds(self.1));
        (x.1 <= y.0 || x.0 > y.1).then_some(x.1 <= y.0)
    }

    fn enforce(&mut self, holds: bool, store: &mut Store) -> Propagated {
        self.or_negation(holds).run(store)
    }

    fn refute(&self, holds: bool, reason: &mut Reason) -> Option<()> {
        self.or_negation(holds).explain(reason)
    }

    fn inequality(&self, holds: bool, _: Literal) -> Option<Inequality> {
        Some(self.or_negation(holds).as_inequality())
    }
}

/// `x = y`, or `x ≠ y`.
struct Equality {
    x: View,
    y: View,
    is_equal: bool,
}

impl Reifiable for Equality {
    fn truth(&mut self, store: &mut Store) -> Option<bool> {
        let (x, y) = (store.bounds(self.x), store.bounds(self.y));
        let can_meet = match (x.0 == x.1, y.0 == y.1) {
            (true, true) => return Some((x == y) == self.is_equal),
            (false, true) => store.contains(self.x, y.0),
            (true, false) => store.contains(self.y, x.0),
            (false, false) => x.0 <= y.1 && y.0 <= x.1,
        };
        (!can_meet).then_some(!self.is_equal)
    }

    fn enforce(&mut self, holds: bool, store: &mut Store) -> Propagated {
        if holds == self.is_equal {
            store.equate(self.x, self.y)?;
            Ok(if store.is_fixed(self.x) { Rest::Entailed } else { Rest::Fixpoint })
        } else {
            Different(self.x, self.y).run(store)
        }
    }

    fn refute(&self, holds: bool, reason: &mut Reason) -> Option<()> {
        if holds == self.is_equal {
            cite_disjoint(self.x, self.y, reason)
        } else {
            Different(self.x, self.y).explain(reason)
        }
    }

    fn inequality(&self, holds: bool, bound: Literal) -> Option<Inequality> {
        let (moved, other) =
            if bound.var == self.x.var { (self.x, self.y) } else { (self.y, self.x) };
        let is_capped = moved.negated != (bound.sense == Sense::AtMost);
        (holds == self.is_equal).then(|| {
            if is_capped { AtMost(moved, other) } else { AtMost(other, moved) }.as_inequality()
        })
    }
}
