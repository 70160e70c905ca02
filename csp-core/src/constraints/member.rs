//! Membership in a constant set, tied to a Boolean.

use std::sync::Arc;

use super::Global;
use super::linear::{Reifiable, Reified};
use crate::Domain;
use crate::kernel::{Change, Installer, Priority, Propagated, Rest, Store, View};
use crate::terms::Link;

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

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let (view, literal) = (views[0], views[1]);
        let condition = Membership { view, sides: [self.set.complement(), self.set.clone()] };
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

impl Reifiable for Membership {
    fn truth(&mut self, store: &mut Store) -> Option<bool> {
        let side = self.sides[1].contains(store.min(self.view));
        (!store.meets(self.view, &self.sides[usize::from(!side)])).then_some(side)
    }

    fn enforce(&mut self, holds: bool, store: &mut Store) -> Propagated {
        store.intersect(self.view, &self.sides[usize::from(holds)])?;
        Ok(Rest::Entailed)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{Strength, check};

    #[test]
    fn is_domain_consistent() {
        check(Strength::Domain, |draw| {
            let values = draw.window(7);
            let inside = draw.operand(values.clone()).is_in(draw.set(values));
            let condition = if draw.one_in(3) { !inside } else { inside };
            match draw.rng.u32(..5) {
                0 => condition.into(),
                1 | 2 => draw.literal().implies(condition),
                _ => draw.literal().iff(condition),
            }
        });
    }
}
