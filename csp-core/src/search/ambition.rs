//! How much a depth-first search demands of its objective.

use std::sync::Arc;

use crate::kernel::{Comparison, Decision, Store, View};
use crate::problem::{Incumbent, Query};

/// After so many improvements the objective is creeping, and bisecting it is the faster way.
const CREEPING: u64 = 1024;

pub(super) struct Ambition {
    pub objective: View,
    incumbent: Arc<Incumbent>,
    /// Improvements to go until each is followed by a bisection, which phases rule out.
    until_creeping: u64,
    bisects_next: bool,
    follows_solutions: bool,
}

impl Ambition {
    pub fn new(objective: View, query: &Query) -> Option<Self> {
        Some(Self {
            objective,
            incumbent: query.incumbent.clone()?,
            until_creeping: if query.phases.is_empty() { CREEPING } else { u64::MAX },
            bisects_next: false,
            follows_solutions: query.solution_guided,
        })
    }

    /// What makes a solution better than the best so far, unless that holds already.
    #[inline]
    pub fn bound(&self, store: &Store) -> Option<Decision> {
        let cost = self.incumbent.cost().filter(|&cost| store.max(self.objective) >= cost)?;
        Some(Decision::new(self.objective, Comparison::AtMost, cost - 1))
    }

    /// Tells whether search should restart, to bisect from the top.
    pub fn note_solution(&mut self) -> bool {
        self.until_creeping = self.until_creeping.saturating_sub(1);
        self.bisects_next = self.until_creeping == 0;
        self.bisects_next
    }

    /// Whether search tries the values of its last solution first.
    pub fn follows_solutions(&self) -> bool {
        self.follows_solutions
    }

    /// A choice to make before any other. `run` is the number of restarts, if this is the top.
    #[inline]
    pub fn choice(&mut self, run: Option<u64>, store: &Store) -> Option<Decision> {
        // Small steps from the best solution can lead nowhere, so every second run aims high.
        let aims_high = run.is_some_and(|run| !run.is_multiple_of(2))
            && self.follows_solutions
            && self.incumbent.cost().is_some();
        let (min, max) = store.bounds(self.objective);
        let middle = min + (max.abs_diff(min) / 2) as i64;
        ((std::mem::take(&mut self.bisects_next) || aims_high) && min < max)
            .then(|| Decision::new(self.objective, Comparison::AtMost, middle))
    }
}
