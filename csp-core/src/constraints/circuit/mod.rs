//! One tour through every node.

mod connected;
mod parts;
mod paths;
mod relax;
mod residue;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::connected::Connected;
use self::paths::Paths;
pub(super) use self::relax::relax;
pub(super) use self::residue::Ends;
use super::backoff::add_strong;
use super::{Constraint, Global, Relaxer, all_different};
use crate::constraints::parts::Parts;
use crate::constraints::residue::Residue;
use crate::kernel::{Change, Installer, Priority, View};
use crate::{Domain, Expr};

/// Going from each node `i`, counted from 0, to `successors[i]` visits all nodes in one cycle.
/// A lone node is its own successor.
///
/// A [`Consistency`](crate::Consistency) applies to the successors being all different.
///
/// ```
/// use csp_core::{Model, circuit};
///
/// let mut model = Model::new();
/// let next_town: [_; 5] = model.int_vars(0..5);
/// model.post(circuit(next_town));
/// assert_eq!(model.compile()?.solutions().count(), 24);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn circuit(successors: impl IntoIterator<Item = impl Into<Expr>>) -> Constraint {
    Constraint::global(Circuit, successors)
}

struct Circuit;

impl Global for Circuit {
    fn kind(&self) -> &'static str {
        "circuit"
    }

    fn is_satisfied(&self, next: &[i64]) -> bool {
        let mut node = 0;
        (1..=next.len()).all(|steps| {
            node = next[node as usize];
            (0..next.len() as i64).contains(&node) && (node == 0) == (steps == next.len())
        })
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Ends::of_tour(false))
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        parts::circuit(views, parts)
    }

    fn is_tour(&self) -> bool {
        true
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        relax(views, relaxer);
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        // This one runs first, so the others see only successors that are nodes.
        let paths = Paths::new(views, &mut installer.store);
        installer.add(Priority::Linear, paths).watch(views, Change::Fixed);
        all_different::install(views, installer);
        add_strong(Connected::new(views), views, installer);
    }
}
