//! The state that observers see, and the observers.

use std::sync::Arc;

use super::aliases::{Aliases, Edge};
use super::ending::Coverage;
use super::shadow::Shadow;
use super::step::Wording;
use super::{Audience, Cause, Event, Objective, Observer, Step};
use crate::terms::Limits;
use crate::{Domain, IntVar, Problem};

pub(super) struct Stage<'a> {
    pub problem: &'a Problem,
    observers: Vec<Box<dyn Observer + 'a>>,
    pub aliases: Aliases,
    /// Of the search whose turn it is.
    pub shadow: Shadow,
    objective: Option<Objective>,
    pub coverage: Coverage,
    limits: Arc<Limits>,
}

/// A search can be left at any step, as when its iterator is dropped, so this is where it ends.
impl Drop for Stage<'_> {
    fn drop(&mut self) {
        self.dismiss();
    }
}

impl<'a> Stage<'a> {
    pub fn new(problem: &'a Problem, audience: Audience<'a>, limits: Arc<Limits>) -> Self {
        Self {
            problem,
            observers: audience.observers,
            aliases: Aliases::new(problem),
            shadow: Shadow::new(problem.model.domains()),
            objective: audience.objective,
            coverage: Coverage::new(audience.is_shard),
            limits,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.observers.is_empty()
    }

    pub fn show(&mut self, event: Event<'_>) {
        self.present(event, Wording(&|_| None));
    }

    pub fn fail(&mut self, cause: Cause<'_>, why: impl Fn(&[Domain]) -> Option<String> + Sync) {
        self.present(Event::Failure { cause }, Wording(&why));
    }

    fn present(&mut self, event: Event<'_>, why: Wording<'_>) {
        let (depth, domains, model) =
            (self.shadow.depth(), &self.shadow.domains[..], &self.problem.model);
        let step = Step { event, depth, domains, model, objective: self.objective, why };
        self.coverage.note(event, depth);
        self.observers.retain_mut(|observer| {
            observer.observe(&step);
            !observer.is_done()
        });
    }

    /// Tells the observers how the search has ended, and lets them go.
    pub fn dismiss(&mut self) {
        let ending = self.coverage.ending(self.limits.reached.get().copied());
        self.observers.drain(..).for_each(|mut observer| observer.search_ended(ending));
    }

    /// Leaves a variable only these values, and brings those that share its domain into line.
    pub fn prune(&mut self, var: IntVar, allowed: &Domain, cause: Cause<'_>) {
        if self.prune_alone(var, allowed, cause) {
            self.spread(var);
        }
    }

    /// Tells whether the variable lost anything.
    fn prune_alone(&mut self, var: IntVar, allowed: &Domain, cause: Cause<'_>) -> bool {
        let removed = self.shadow.narrow(var, allowed);
        if !removed.is_empty() {
            self.show(Event::Pruning { var, removed: &removed, cause });
        }
        !removed.is_empty()
    }

    fn pass_along(&mut self, edges: impl IntoIterator<Item = Edge>) {
        for edge in edges {
            let allowed = edge.image(&self.shadow.domains[edge.from.index()]);
            self.prune_alone(edge.to, &allowed, Cause::Constraint(edge.cause));
        }
    }

    /// Brings the variables that share a domain with `var` into line with it.
    pub fn spread(&mut self, var: IntVar) {
        self.pass_along(self.aliases.away_from(var));
    }

    /// Shows how presolve got from the declared domains to the compiled ones.
    pub fn replay_presolve(&mut self) {
        for deduction in &self.problem.deductions {
            self.prune_alone(deduction.var, &deduction.allowed, Cause::Constraint(deduction.cause));
        }
        let downward = self.aliases.downward.clone();
        self.pass_along(downward.iter().rev().map(|edge| edge.reversed()));
        self.pass_along(downward);
    }
}
