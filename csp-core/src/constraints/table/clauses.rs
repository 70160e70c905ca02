//! Small tables as clauses, for a search that learns. Unit propagation keeps them domain-consistent.

use super::Rows;
use crate::kernel::{Installer, Literal, Meaning, View};
use crate::terms::Sorting;

/// With more literals than this, the clauses cost more to watch than the propagator to run.
const MAX_LITERALS: usize = 1 << 12;

fn is_small(cells: usize, views: &[View], installer: &Installer) -> bool {
    let sizes = views.iter().map(|&view| installer.store.size(view));
    installer.learns() && sizes.fold(cells as u64, u64::saturating_add) <= MAX_LITERALS as u64
}

/// Each value of one view needs one of its partners in the other. Tells whether it added that.
pub(in crate::constraints) fn add_pairs(
    pairs: impl Iterator<Item = [i64; 2]> + Clone,
    views: &[View],
    installer: &mut Installer,
) -> bool {
    if !installer.learns() || !is_small(2 * pairs.clone().count(), views, installer) {
        return false;
    }
    let pairs: Vec<_> = pairs.filter(|pair| is_live(pair, views, installer)).collect();
    for (own, other) in [(0, 1), (1, 0)] {
        let supports =
            pairs.iter().map(|pair| (pair[own], Literal::equal(views[other], pair[other])));
        add_supports(views[own], supports.collect(), installer);
    }
    true
}

/// Each row gets a Boolean that sets its values, and each value needs one of its rows. Search can
/// then learn about rows. Tells whether it added that.
pub(super) fn add_rows(rows: &Rows, views: &[View], installer: &mut Installer) -> bool {
    if views.len() == 2 {
        return add_pairs(rows.cells().chunks(2).map(|row| [row[0], row[1]]), views, installer);
    } else if views.len() < 2 || !is_small(rows.cells().len(), views, installer) {
        return false;
    }
    let live: Vec<_> =
        rows.cells().chunks(views.len()).filter(|row| is_live(row, views, installer)).collect();
    let meaning =
        |row: &&[i64]| Meaning::Row(views.iter().copied().zip(row.iter().copied()).collect());
    let picks =
        live.iter().map(|row| Literal::is_true(installer.store.new_auxiliary(1, meaning(row))));
    let picks: Vec<_> = picks.collect();
    for (place, &view) in views.iter().enumerate() {
        let supports: Vec<_> =
            live.iter().map(|row| row[place]).zip(picks.iter().copied()).collect();
        for &(value, pick) in &supports {
            installer.add_clause([!pick, Literal::equal(view, value)]);
        }
        add_supports(view, supports, installer);
    }
    // Under a guard that fails, the Booleans would be left open.
    let guards = std::mem::take(&mut installer.guards);
    for &guard in &guards {
        picks.iter().for_each(|&pick| installer.add_clause([!pick, guard]));
    }
    installer.guards = guards;
    true
}

fn is_live(row: &[i64], views: &[View], installer: &Installer) -> bool {
    row.iter().zip(views).all(|(&value, &view)| installer.store.contains(view, value))
}

/// Each value of the view needs one of the literals that are listed with it.
fn add_supports(view: View, mut supports: Vec<(i64, Literal)>, installer: &mut Installer) {
    supports.order();
    let mut rest = &supports[..];
    for value in installer.store.values(view).collect::<Vec<_>>() {
        let own;
        (own, rest) = rest.split_at(rest.partition_point(|it| it.0 <= value));
        installer.add_clause(own.iter().map(|it| it.1).chain([Literal::different(view, value)]));
    }
}
