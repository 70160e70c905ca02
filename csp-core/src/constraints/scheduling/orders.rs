//! A Boolean for each "this comes before that", for a search that learns. A nogood over these holds
//! wherever the two lie, and a decision on one settles much at once.

use smallvec::SmallVec;

use super::spacing::{Precedence, Spacing};
use crate::constraints::linear;
use crate::kernel::{Installer, Literal, Meaning, View};
use crate::terms::Link;

/// With more items than this, waking all the pairs of one costs more than their nogoods save.
pub(super) const MAX_ITEMS: usize = 64;

/// Keeps any two of the items apart.
pub(super) fn install(spacing: &Spacing, installer: &mut Installer) {
    for a in 0..spacing.items.len() {
        for b in 0..a {
            if installer.store.spend(256).is_ok() {
                separate(spacing, a, b, installer);
            }
        }
    }
}

fn separate(spacing: &Spacing, a: usize, b: usize, installer: &mut Installer) {
    let (store, axes) = (&installer.store, spacing.ways(a, b));
    let holds = |it: Precedence| {
        store.max(it.start).saturating_add(store.max(it.length)).saturating_add(it.gap)
            <= store.min(it.next)
    };
    if axes.clone().flatten().any(holds) {
        return;
    }
    let mut needs = spacing.needs(a, b).map(Literal::is_true).to_vec();
    needs.retain(|&need| store.truth(need) != Some(true));
    let is_either_or = needs.is_empty() && axes.clone().count() == 1;
    let mut all = SmallVec::<[Literal; 4]>::new();
    for ways in axes {
        let mut order = |it: Precedence| {
            View::from(installer.store.new_auxiliary(1, Meaning::Before(it.start, it.next)))
        };
        let first = order(ways[0]);
        let second =
            if is_either_or { View { negated: true, offset: 1, ..first } } else { order(ways[1]) };
        if !is_either_or {
            let orders = [first, second].map(Literal::is_true);
            installer.add_clause(orders.map(|order| !order));
            // Unless both take up room, neither comes first.
            for order in orders {
                needs.iter().for_each(|&need| installer.add_clause([!order, need]));
            }
            all.extend(orders);
        }
        linear::install_reified(&ways[0].inequality(), first, Link::Implies, installer);
        linear::install_reified(&ways[1].inequality(), second, Link::Implies, installer);
    }
    if !is_either_or {
        installer.add_clause(needs.iter().map(|&need| !need).chain(all));
    }
}
