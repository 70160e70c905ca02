//! A constraint given by a closure.

use std::sync::Arc;

use super::{Constraint, Global};
use crate::Expr;
use crate::event::{Conflict, Event, Filter, Installer, Priority, Propagated, Rest, Store, View};

/// `holds` is true of the values of `items`. It must give the same answer for the same values.
///
/// ```
/// use csp_core::{Model, predicate};
///
/// let mut model = Model::new();
/// let sides = model.int_vars(1..=12);
/// model.post(predicate(sides, |[a, b, c]| a < b && a * a + b * b == c * c));
/// assert_eq!(model.compile()?.solutions().count(), 2);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn predicate<const N: usize>(
    items: [impl Into<Expr>; N],
    holds: impl Fn([i64; N]) -> bool + Send + Sync + 'static,
) -> Constraint {
    let holds = move |values: &[i64]| holds(std::array::from_fn(|place| values[place]));
    checked("predicate", items, holds)
}

/// A constraint that is propagated from its meaning alone.
pub(super) fn checked(
    kind: &'static str,
    items: impl IntoIterator<Item = impl Into<Expr>>,
    holds: impl Fn(&[i64]) -> bool + Send + Sync + 'static,
) -> Constraint {
    Constraint::global(Predicate { kind, holds }, items)
}

struct Predicate<F> {
    kind: &'static str,
    holds: F,
}

impl<F: Fn(&[i64]) -> bool + Send + Sync + 'static> Global for Predicate<F> {
    fn kind(&self) -> &'static str {
        self.kind
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        (self.holds)(values)
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let filter = Checker { global: self, views: views.into() };
        installer.add(Priority::Costly, filter).watch(views, Event::Fixed);
    }
}

struct Checker {
    global: Arc<dyn Global>,
    views: Box<[View]>,
}

impl Filter for Checker {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let values: Option<Vec<_>> = self.views.iter().map(|&view| store.value(view)).collect();
        match values.map(|values| self.global.is_satisfied(&values)) {
            Some(true) => Ok(Rest::Entailed),
            Some(false) => Err(Conflict),
            None => Ok(Rest::Fixpoint),
        }
    }
}
