//! The trait of propagators, and what they tell the engine.

use super::{Conflict, Literal, Reason, Store, Var};

/// A propagator as the engine runs it. Each worker has its own, so fields may be scratch space;
/// what backtracking must restore goes in a [`Cell`](super::Cell).
pub(crate) trait Filter: Send {
    /// Removes values that are in no solution of the constraint. It must not loop towards a
    /// fixpoint for long: return [`Rest::Unsettled`] and the engine will, while watching limits.
    fn run(&mut self, store: &mut Store) -> Propagated;

    /// Cites why the constraint has no solution within the reason's domains: the less, the more
    /// search learns. It may be asked long after the run, and must not rely on its cells or on
    /// scratch space. With `None`, the engine cites the whole domains of all that it watches.
    fn explain(&mut self, _reason: &mut Reason) -> Option<()> {
        None
    }

    /// The linear inequality by which it moves this bound, if it has one. The engine adds these up
    /// when bounds chase each other round a loop.
    fn inequality(&self, _bound: Literal, _store: &Store) -> Option<Inequality> {
        None
    }
}

/// `Σ coefficient · var ≤ limit`, provided that the conditions hold, as they do now.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inequality {
    pub terms: Vec<(i128, Var)>,
    pub limit: i128,
    pub conditions: Vec<Literal>,
}

pub(crate) type Propagated = Result<Rest, Conflict>;

/// What a propagator knows after a run. If it watches one variable in two places and changed
/// anything, the engine takes every answer as `Unsettled`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rest {
    /// Its own changes may let it do more, so they wake it like any others.
    Unsettled,
    /// Running again now would change nothing.
    Fixpoint,
    /// It has nothing more to do until search backtracks.
    Entailed,
}

/// Cheap propagators reach their fixpoint before a dearer one runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Priority {
    /// A few variables and a few steps.
    Constant,
    /// One pass over the variables.
    Linear,
    /// Sorting, or a pass over the values.
    Costly,
    /// Graph algorithms and anything quadratic.
    Last,
}

impl Priority {
    pub(super) const COUNT: usize = 4;
}
