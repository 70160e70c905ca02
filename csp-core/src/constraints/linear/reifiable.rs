//! Propagators for a condition that must hold, or that is tied to a Boolean.

use crate::kernel::{Filter, Inequality, Literal, Propagated, Reason, Rest, Store, View};
use crate::terms::Link;

/// A condition that can be judged, and enforced either way.
pub(in crate::constraints) trait Reifiable: Send + 'static {
    /// Whether the condition is sure to hold or sure to fail.
    fn truth(&mut self, store: &mut Store) -> Option<bool>;

    fn enforce(&mut self, holds: bool, store: &mut Store) -> Propagated;

    /// [`Filter::explain`] for the condition or, unless it `holds`, for its negation.
    fn refute(&self, holds: bool, reason: &mut Reason) -> Option<()>;

    /// [`Filter::inequality`] likewise.
    fn inequality(&self, _holds: bool, _bound: Literal) -> Option<Inequality> {
        None
    }
}

/// A condition that must hold.
pub(super) struct Enforced<C>(pub C);

impl<C: Reifiable> Filter for Enforced<C> {
    fn run(&mut self, store: &mut Store) -> Propagated {
        self.0.enforce(true, store)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        self.0.refute(true, reason)
    }

    fn inequality(&self, bound: Literal, _: &Store) -> Option<Inequality> {
        self.0.inequality(true, bound)
    }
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

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let (holds, literal) = self.demand(reason.value(self.literal)?)?;
        reason.cite(literal);
        self.condition.refute(holds, reason)
    }

    fn inequality(&self, bound: Literal, store: &Store) -> Option<Inequality> {
        let (holds, literal) = self.demand(store.value(self.literal)?)?;
        let mut inequality = self.condition.inequality(holds, bound)?;
        inequality.conditions.push(literal);
        Some(inequality)
    }
}

impl<C> Reified<C> {
    /// Whether a value of the Boolean makes the condition hold or fail, and that value as a literal.
    fn demand(&self, value: i64) -> Option<(bool, Literal)> {
        let literal = Literal::is_true(self.literal);
        if value == 1 {
            Some((true, literal))
        } else {
            (self.link == Link::Iff).then_some((false, !literal))
        }
    }
}
