//! A Boolean for each "this task comes before that one", for a search that learns. A nogood over
//! these holds wherever in time the tasks lie, and a decision on one settles much at once.

use super::usage::Usage;
use crate::constraints::linear::{self, Linear};
use crate::kernel::{Installer, Literal, Meaning, View};
use crate::terms::{Link, Relation, Terms};

/// With more tasks than this, waking all the pairs of a task costs more than their nogoods save.
pub(super) const MAX_TASKS: usize = 64;

/// Keeps any two of the tasks from overlapping.
pub(super) fn install(tasks: &[Usage], installer: &mut Installer) {
    for (place, a) in tasks.iter().enumerate() {
        for b in &tasks[..place] {
            if installer.store.spend(256).is_ok() {
                separate(a, b, installer);
            }
        }
    }
}

fn separate(a: &Usage, b: &Usage, installer: &mut Installer) {
    let store = &installer.store;
    let is_before = |a: &Usage, b: &Usage| {
        store.max(a.start).saturating_add(store.max(a.duration)) <= store.min(b.start)
    };
    if is_before(a, b) || is_before(b, a) {
        return;
    }
    let mut needs = [a.presence, a.duration, b.presence, b.duration].map(Literal::is_true).to_vec();
    needs.retain(|&need| store.truth(need) != Some(true));
    let first = View::from(installer.store.new_auxiliary(1, Meaning::Before(a.start, b.start)));
    let mut second = View { negated: true, offset: 1, ..first };
    if !needs.is_empty() {
        // Unless both run, neither comes first.
        second = installer.store.new_auxiliary(1, Meaning::Before(b.start, a.start)).into();
        let orders = [first, second].map(Literal::is_true);
        installer.add_clause(needs.iter().map(|&need| !need).chain(orders));
        installer.add_clause(orders.map(|order| !order));
        for order in orders {
            needs.iter().for_each(|&need| installer.add_clause([!order, need]));
        }
    }
    linear::install_reified(&precedence(a, b), first, Link::Implies, installer);
    linear::install_reified(&precedence(b, a), second, Link::Implies, installer);
}

/// `a` ends by the time that `b` starts.
fn precedence(a: &Usage, b: &Usage) -> Linear {
    let views = [a.start, a.duration, b.start.negative()];
    let open = views.iter().filter(|view| view.var != crate::kernel::Var::ZERO);
    let terms = open.map(|view| (if view.negated { -1 } else { 1 }, view.var));
    let sum = Terms::new(terms.collect(), views.iter().map(|view| i128::from(view.offset)).sum());
    let terms = sum.terms.iter().map(|&(coefficient, var)| (coefficient as i64, var));
    Linear::new(terms.collect(), Relation::AtMost, -sum.constant)
}
