//! The harness must notice each kind of fault.

use std::sync::Arc;

use super::{Strength, check};
use crate::Constraint;
use crate::constraints::Global;
use crate::kernel::{Change, Filter, Installer, Priority, Propagated, Reason, Rest, Store, View};

type Run = fn(&mut Store, View, View) -> Propagated;

/// `x ≤ y`, by the given propagator.
struct AtMost(Run, Change);

impl Global for AtMost {
    fn kind(&self) -> &'static str {
        "at_most"
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        values[0] <= values[1]
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        installer.add(Priority::Constant, (self.0, views[0], views[1])).watch(views, self.1);
    }
}

impl Filter for (Run, View, View) {
    fn run(&mut self, store: &mut Store) -> Propagated {
        self.0(store, self.1, self.2)
    }
}

fn check_at_most(strength: Strength, event: Change, run: Run) {
    check(strength, |draw| Constraint::global(AtMost(run, event), draw.operands(2..=2, -3..=3)));
}

fn by_bounds(store: &mut Store, x: View, y: View) -> Propagated {
    store.set_max(x, store.max(y))?;
    one_way(store, x, y)
}

fn one_way(store: &mut Store, x: View, y: View) -> Propagated {
    store.set_min(y, store.min(x)).map(|()| Rest::Fixpoint)
}

#[test]
fn passes_a_right_propagator() {
    check_at_most(Strength::Domain, Change::Bounds, by_bounds);
}

#[test]
#[should_panic(expected = "lost")]
fn notices_a_lost_solution() {
    check_at_most(Strength::Checking, Change::Bounds, |store, x, y| {
        store.set_max(x, (store.max(y) - 1).max(store.min(x)))?;
        one_way(store, x, y)
    });
}

#[test]
#[should_panic(expected = "not entailed")]
fn notices_false_entailment() {
    check_at_most(Strength::Checking, Change::Bounds, |store, x, y| {
        by_bounds(store, x, y).map(|_| Rest::Entailed)
    });
}

#[test]
#[should_panic(expected = "not a fixpoint")]
fn notices_a_missing_watch() {
    check_at_most(Strength::Checking, Change::Fixed, by_bounds);
}

#[test]
#[should_panic(expected = "no support")]
fn notices_weak_bounds() {
    check_at_most(Strength::Bounds, Change::Bounds, one_way);
}

#[test]
#[should_panic(expected = "no support")]
fn notices_weak_domains() {
    check_at_most(Strength::Forward, Change::Bounds, one_way);
}

/// `x ≤ y`, with a reason that forgets `y`.
struct Forgetful(View, View);

impl Global for Forgetful {
    fn kind(&self) -> &'static str {
        "at_most"
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        values[0] <= values[1]
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        installer.add(Priority::Constant, Self(views[0], views[1])).watch(views, Change::Bounds);
    }
}

impl Filter for Forgetful {
    fn run(&mut self, store: &mut Store) -> Propagated {
        by_bounds(store, self.0, self.1)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        reason.cite_min(self.0);
        Some(())
    }
}

#[test]
#[should_panic(expected = "a false reason")]
fn notices_a_reason_that_lacks_a_fact() {
    let unset = View::constant(0);
    check(Strength::Checking, |draw| {
        Constraint::global(Forgetful(unset, unset), draw.operands(2..=2, -3..=3))
    });
}
