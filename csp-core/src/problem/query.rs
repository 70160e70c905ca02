//! A question, as the methods see it.

use std::sync::Arc;

use super::{Incumbent, Problem};
use crate::terms::{Decision, Var, View};
use crate::{Restarts, ValueChoice, VariableChoice};

/// What the solutions are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Each assignment of the projection, once. A restart would repeat some.
    All,
    /// Any one solution.
    One,
    /// Each solution has a lower value of this view than the last.
    Minimize(View),
}

impl Goal {
    pub fn objective(self) -> Option<View> {
        if let Self::Minimize(view) = self { Some(view) } else { None }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Query {
    pub givens: Vec<Decision>,
    pub hints: Vec<(View, i64)>,
    /// Sorted.
    pub projection: Option<Vec<Var>>,
    pub phases: Vec<(Vec<View>, VariableChoice, ValueChoice)>,
    pub default_choice: (VariableChoice, ValueChoice),
    /// Whether the branching is only advice.
    pub any_order: bool,
    pub restarts: Restarts,
    pub solution_guided: bool,
    pub seed: u64,
    /// The instruction set for the lanes, if not the best there is. Only tests choose.
    pub level: Option<fearless_simd::Level>,
    /// Whether the search will run to its end, so that thorough tuning pays.
    pub is_exhaustive: bool,
    pub threads: usize,
    /// When optimising, the best solution that any method has found.
    pub incumbent: Option<Arc<Incumbent>>,
}

impl Query {
    /// The variables that the question is about: the projection, or else all of the model's.
    pub fn chosen_vars(&self, problem: &Problem) -> Vec<Var> {
        self.projection.clone().unwrap_or_else(|| problem.own_vars().collect())
    }

    /// Whether the caller has said how to branch.
    pub fn has_branching(&self) -> bool {
        !self.phases.is_empty() || self.default_choice != Default::default()
    }

    /// Whether hinted variables should be decided before all others. Where every variable has a hint and
    /// any solution will do, each order of them follows the hints.
    pub fn repairs_hints(&self, problem: &Problem, goal: Goal) -> bool {
        let is_partial = self.hints.len() < problem.own_vars().len();
        !self.hints.is_empty()
            && (self.any_order || !self.has_branching())
            && (goal.objective().is_some() || (goal == Goal::One && is_partial))
    }

    /// Whether the caller has said how to branch, or which values to try first.
    pub fn is_steered(&self) -> bool {
        self.has_branching() || !self.hints.is_empty()
    }
}
