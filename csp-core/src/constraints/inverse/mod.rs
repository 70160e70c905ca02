//! Two permutations that undo each other.

mod channel;
mod parts;
mod residue;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::channel::Channel;
use super::linear::{self, Linear};
use super::{Constraint, Global, Operands, Relaxer, Tallies, all_different, exprs};
use crate::constraints::parts::Parts;
use crate::constraints::residue::Residue;
use crate::kernel::{Change, Installer, Literal, Priority, View};
use crate::terms::Phrases;
use crate::{Consistency, Domain, Expr};

/// Clauses are quicker than the propagator, but take some hundred bytes for each value.
const MAX_CLAUSES: u64 = 1 << 17;

/// `forward[i] = j` exactly when `backward[j] = i`, counting from 0. With arrays of different
/// lengths there is no solution.
///
/// It offers [`Consistency::Domain`].
///
/// ```
/// use csp_core::{Model, inverse};
///
/// let mut model = Model::new();
/// let guest_in_seat: [_; 3] = model.int_vars(0..3);
/// model.post(inverse([2, 0, 1], guest_in_seat));
/// let solution = model.compile()?.solutions().next().unwrap();
/// assert_eq!(guest_in_seat.map(|guest| solution[guest]), [1, 2, 0]);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn inverse(
    forward: impl IntoIterator<Item = impl Into<Expr>>,
    backward: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    let forward: Vec<_> = exprs(forward).collect();
    let length = forward.len();
    Constraint::global(Inverse { length }, forward.into_iter().chain(exprs(backward)))
}

struct Inverse {
    length: usize,
}

impl Global for Inverse {
    fn kind(&self) -> &'static str {
        "inverse"
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        Some(words.applied_to_lists(self.kind(), operands.split_at(self.length)))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let (forward, backward) = values.split_at(self.length);
        let leads_back = |(i, &j)| usize::try_from(j).is_ok_and(|j| backward.get(j) == Some(&i));
        backward.len() == self.length && (0..).zip(forward).all(leads_back)
    }

    /// A side that nothing else cares about only makes the other a permutation.
    fn tallies(&self, &Operands { count, free, .. }: &Operands) -> Option<Tallies> {
        let values = Domain::from(0..self.length as i64);
        let is_free = |place| free(place).is_some_and(|it| values.difference(&it).is_empty());
        let (forward, backward) = (0..self.length, self.length..count);
        let sides = [(forward.clone(), backward.clone()), (backward, forward)];
        let (items, _) = sides.into_iter().find(|it| it.1.clone().all(is_free))?;
        let totals = values.iter().map(|value| (value, 1)).collect();
        (count == 2 * self.length).then_some(Tallies { totals, items })
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Box::new(residue::Promises { length: self.length }))
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        parts::inverse(&views[..self.length], &views[self.length..], parts)
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        let (forward, backward) = views.split_at(self.length);
        let all = all_different::relax(forward, &Domain::default(), relaxer);
        for ((index, &view), values) in (0..).zip(forward).zip(all.unwrap_or_default()) {
            for (value, &partner) in values
                .into_iter()
                .filter_map(|it| Some((it, backward.get(usize::try_from(it).ok()?)?)))
            {
                relaxer.equal(Literal::equal(view, value), Literal::equal(partner, index));
            }
        }
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let (forward, backward) = views.split_at(self.length);
        if forward.len() != backward.len() {
            return linear::install(&Linear::FALSE, installer);
        }
        let sizes = views.iter().map(|&view| installer.store.size(view));
        if installer.learns() && sizes.fold(0, u64::saturating_add) <= MAX_CLAUSES {
            add_clauses(forward, backward, installer);
            add_clauses(backward, forward, installer);
        } else {
            // Only a limit can get in the way, and then the network is never run.
            let Ok(channel) = Channel::new(forward, backward, &mut installer.store) else { return };
            installer.add(Priority::Linear, channel).watch(views, Change::Domain);
        }
        if installer.consistency == Consistency::Domain {
            all_different::install(forward, installer);
        }
    }
}

/// `side[i] = j` implies `others[j] = i`.
fn add_clauses(side: &[View], others: &[View], installer: &mut Installer) {
    for (index, &view) in (0..).zip(side) {
        for value in installer.store.values(view).collect::<Vec<_>>() {
            let partner = usize::try_from(value).ok().and_then(|place| others.get(place));
            let answer = partner.map(|&partner| Literal::equal(partner, index));
            installer.add_clause(answer.into_iter().chain([Literal::different(view, value)]));
        }
    }
}
