//! A linear constraint tied to a Boolean.

use smallvec::SmallVec;

use super::Linear;
use super::short::{AtMost, Different};
use super::sum::{Number, Sum};
use crate::kernel::{Change, Filter, Installer, Propagated, Rest, Store, View};
use crate::terms::{Link, Relation};

/// A condition that can be judged, and enforced either way.
pub(in crate::constraints) trait Reifiable: Send + 'static {
    /// Whether the condition is sure to hold or sure to fail.
    fn truth(&mut self, store: &mut Store) -> Option<bool>;

    fn enforce(&mut self, holds: bool, store: &mut Store) -> Propagated;
}

pub(in crate::constraints) struct Reified<C> {
    pub condition: C,
    pub literal: View,
    pub link: Link,
}

impl<C: Reifiable> Filter for Reified<C> {
    fn run(&mut self, store: &mut Store) -> Propagated {
        match store.value(self.literal) {
            Some(0) if self.link == Link::Implies => {}
            Some(value) => return self.condition.enforce(value == 1, store),
            None => match self.condition.truth(store) {
                None => return Ok(Rest::Fixpoint),
                Some(true) if self.link == Link::Implies => {}
                Some(truth) => store.fix(self.literal, truth.into())?,
            },
        }
        Ok(Rest::Entailed)
    }
}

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

    let store = &mut installer.store;
    let sides = (linear.as_views(store).map(|[x]| (x, View::constant(0))))
        .or_else(|| linear.as_views(store).map(|[x, y]| (x, y.negative())));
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

impl<N: Number> Reifiable for Sum<N> {
    fn truth(&mut self, store: &mut Store) -> Option<bool> {
        let survey = self.survey(store);
        Sum::truth(self, &survey)
    }

    fn enforce(&mut self, holds: bool, store: &mut Store) -> Propagated {
        let survey = self.survey(store);
        Sum::enforce(self, holds, &survey, store)
    }
}

impl Reifiable for AtMost {
    fn truth(&mut self, store: &mut Store) -> Option<bool> {
        let (x, y) = (store.bounds(self.0), store.bounds(self.1));
        (x.1 <= y.0 || x.0 > y.1).then_some(x.1 <= y.0)
    }

    fn enforce(&mut self, holds: bool, store: &mut Store) -> Propagated {
        let Self(x, y) = *self;
        if holds { self.run(store) } else { Self(View { offset: y.offset + 1, ..y }, x).run(store) }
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
}
