//! The state that observers see, and the observers.

use std::sync::Arc;

use super::aliases::{Aliases, Edge};
use super::audience::Audience;
use super::ending::Coverage;
use super::observer::Observer;
use super::shadow::Shadow;
use super::step::{Objective, Wording};
use super::{Cause, Event, Step};
use crate::model::Words;
use crate::problem::Deduction;
use crate::problem::graph::Slot;
use crate::terms::Limits;
use crate::{Constraint, Domain, IntVar, Problem};

/// The number of the first of presolve's deductions as a derived cause: after any constraint's.
const FIRST_DEDUCTION: usize = 1 << 30;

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
        self.present(event, Wording(&|_| None), None);
    }

    pub fn fail(&mut self, cause: Cause<'_>, why: impl Fn(&[Domain]) -> Option<String> + Sync) {
        self.present(Event::Failure { cause }, Wording(&why), None);
    }

    fn present(&mut self, event: Event<'_>, why: Wording<'_>, settled: Option<&Constraint>) {
        let (depth, domains, model) =
            (self.shadow.depth(), &self.shadow.domains[..], &self.problem.model);
        let step = Step { event, depth, domains, model, objective: self.objective, why, settled };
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

    /// Shows that a helper has only these values left, unless that is one constraint's own affair.
    pub fn settle(&mut self, helper: Slot, left: &Domain, cause: Cause<'_>) {
        let Some(owner) = self.problem.owner(helper) else { return };
        if owner.is_shared || cause.constraints() != owner.id.as_slice() {
            let expr = self.problem.expr_in(helper).clone();
            let settled = &left
                .value()
                .map_or_else(|| expr.clone().is_in(left), |it| expr.clone().equals(it))
                .into();
            let statement = &Words::new(&self.problem.model).statement_of(settled);
            self.present(
                Event::Auxiliary { statement, cause: Some(cause) },
                Wording(&|_| None),
                Some(settled),
            );
        }
    }

    /// Shows how presolve got from the declared domains to the compiled ones.
    pub fn replay_presolve(&mut self) {
        let problem = self.problem;
        for (place, Deduction { slot, allowed, origins }) in problem.deductions.iter().enumerate() {
            let scope = Vec::from_iter(problem.var_in(*slot));
            let cause = match origins[..] {
                [only] => Cause::Constraint(only),
                _ => Cause::Derived {
                    id: FIRST_DEDUCTION + place,
                    from: origins,
                    scope: &scope,
                    statement: None,
                },
            };
            match scope[..] {
                [var] => _ = self.prune_alone(var, allowed, cause),
                _ => self.settle(*slot, allowed, cause),
            }
        }
        let downward = self.aliases.downward.clone();
        self.pass_along(downward.iter().rev().map(|edge| edge.reversed()));
        self.pass_along(downward);
    }
}
