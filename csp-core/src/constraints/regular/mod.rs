//! Words of a regular language.

mod bands;
mod cut;
mod edge;
mod graph;
mod layers;
mod relax;
mod residue;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::graph::Graph;
use self::layers::Layers;
use super::{Constraint, Global, Relaxer};
use crate::Domain;
use crate::Expr;
use crate::constraints::global::Transitions;
use crate::constraints::residue::Residue;
use crate::kernel::{Change, Installer, Priority, View};
use crate::terms::Phrases;

/// A finite automaton over integers, whose states are any numbers. It need not be deterministic.
///
/// Constraints that are given the same automaton share its memory.
///
/// ```
/// use csp_core::{Automaton, Model, regular};
///
/// let ones_come_last = Automaton::new(0, [(0, 0, 0), (0, 1, 1), (1, 1, 1)], [0, 1]);
/// let mut model = Model::new();
/// let [a, b, c, d] = model.bool_vars();
/// model.post(regular([a, b], &ones_come_last));
/// model.post(regular([c, d], &ones_come_last));
/// assert_eq!(model.compile()?.solutions().count(), 9);
/// # Ok::<(), csp_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Automaton(Arc<Graph>);

impl Automaton {
    /// Each transition is `(from, symbol, to)`. A word that needs a missing one is rejected.
    pub fn new(
        start: usize,
        transitions: impl IntoIterator<Item = (usize, i64, usize)>,
        accepting: impl IntoIterator<Item = usize>,
    ) -> Self {
        Self(Arc::new(Graph::new(start, transitions.into_iter().collect(), accepting)))
    }
}

/// `automaton` accepts the values of `word`.
///
/// ```
/// use csp_core::{Automaton, Model, regular};
///
/// // Never two night shifts in a row. The state is the last shift.
/// let rested = Automaton::new(0, [(0, 0, 0), (0, 1, 1), (1, 0, 0)], [0, 1]);
/// let mut model = Model::new();
/// let nights: [_; 7] = model.bool_vars();
/// model.post(regular(nights, &rested));
/// assert_eq!(model.compile()?.solutions().count(), 34);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn regular(
    word: impl IntoIterator<Item = impl Into<Expr>>,
    automaton: &Automaton,
) -> Constraint {
    Constraint::global(automaton.clone(), word)
}

impl Global for Automaton {
    fn kind(&self) -> &'static str {
        "regular"
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        Some(format!(
            "regular({}, an automaton of {} states)",
            words.array(operands),
            self.0.edges.len()
        ))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.0.accepts(values)
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Box::new(residue::Runs::new(Arc::clone(&self.0))))
    }

    fn automaton(&self) -> Option<&dyn Transitions> {
        Some(&*self.0)
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        relax::relax(&*self.0, views, relaxer);
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        if Layers::reserve(&self.0, views.len(), &mut installer.store).is_err() {
            return;
        }
        let inbox = installer.new_inbox(views.len());
        let filter = Layers::new(Arc::clone(&self.0), views, inbox, &mut installer.store);
        installer.add(Priority::Costly, filter).report(views, Change::Domain);
    }
}
