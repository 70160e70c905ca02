//! How much a depth-first search demands of its objective.

use std::sync::Arc;

use crate::branching::ObjectiveStep;
use crate::kernel::{Comparison, Decision, Store, View};
use crate::problem::{Incumbent, Query};

pub(super) struct Improvement {
    pub objective: View,
    incumbent: Arc<Incumbent>,
    /// There is none under a caller's branching, whose order a longer step would break.
    step: Option<ObjectiveStep>,
    /// The failures when the last solution was found.
    failures: u64,
    takes_step: bool,
    /// Whether search tries the values of its last solution first.
    pub follows_solutions: bool,
}

impl Improvement {
    pub fn new(objective: View, query: &Query) -> Option<Self> {
        Some(Self {
            objective,
            incumbent: query.incumbent.clone()?,
            step: query.phases.is_empty().then(ObjectiveStep::patient),
            failures: 0,
            takes_step: false,
            follows_solutions: query.solution_guided,
        })
    }

    /// What makes a solution better than the best so far, unless that holds already.
    #[inline]
    pub fn bound(&self, store: &Store) -> Option<Decision> {
        let cost = self.incumbent.cost().filter(|&cost| store.max(self.objective) >= cost)?;
        Some(Decision::new(self.objective, Comparison::AtMost, cost - 1))
    }

    /// Tells whether search should restart, to take a longer step from the top.
    pub fn note_solution(&mut self, store: &Store, failures: u64) -> bool {
        let Some(step) = &mut self.step else { return false };
        let effort = failures - std::mem::replace(&mut self.failures, failures);
        step.note_improvement(store.min(self.objective), effort);
        self.takes_step = step.is_creeping();
        self.takes_step
    }

    /// A choice to make before any other. `run` is the number of restarts, if this is the top.
    #[inline]
    pub fn choice(&mut self, run: Option<u64>, store: &Store) -> Option<Decision> {
        let (min, max) = store.bounds(self.objective);
        let takes_step = std::mem::take(&mut self.takes_step);
        let step = self.step.as_ref().filter(|_| takes_step).and_then(|step| step.aim(min, max));
        // Small steps from the best solution can lead nowhere, so every second run aims high.
        let aims_high = run.is_some_and(|run| !run.is_multiple_of(2))
            && self.follows_solutions
            && self.incumbent.cost().is_some();
        let aim = step.or(aims_high.then(|| min + (max.abs_diff(min) / 2) as i64));
        aim.filter(|&aim| aim < max)
            .map(|aim| Decision::new(self.objective, Comparison::AtMost, aim))
    }
}
