//! Turns the engine's hook calls into steps in the model's own variables and constraints.

use std::sync::Arc;
use std::time::Instant;

use super::aliases::{Aliases, Edge};
use super::ending::Coverage;
use super::shadow::Shadow;
use super::source::Source;
use super::{Audience, Cause, Comparison, DecisionKind, Event, Objective, Observer, Step};
use crate::kernel::{self, Decision, Hook, Motive, Store, Var, View};
use crate::terms::Limits;
use crate::{Domain, IntVar, Problem};

pub(super) struct Tracer<'a> {
    stage: Stage<'a>,
    /// By compiled constraint, from its first run on.
    sources: Vec<Option<Box<Source>>>,
    /// By `Var`: the model's variables that are views of it.
    sharers: Vec<Vec<IntVar>>,
    givens: Vec<IntVar>,
    /// How many assumptions have been made since the search last began. The givens come first.
    assumed: usize,
    has_started: bool,
    run_began: Instant,
}

/// The state that observers see, and the observers.
struct Stage<'a> {
    problem: &'a Problem,
    observers: Vec<Box<dyn Observer + 'a>>,
    aliases: Aliases,
    /// It has one level more than the depth from the first decision on, which a reset undoes.
    shadow: Shadow,
    depth: usize,
    objective: Option<Objective>,
    coverage: Coverage,
    limits: Arc<Limits>,
}

/// A search can be left at any step, as when its iterator is dropped, so this is where it ends.
impl Drop for Stage<'_> {
    fn drop(&mut self) {
        self.dismiss();
    }
}

impl Stage<'_> {
    fn is_empty(&self) -> bool {
        self.observers.is_empty()
    }

    fn show(&mut self, event: Event<'_>) {
        let (depth, domains, model) = (self.depth, &self.shadow.domains[..], &self.problem.model);
        self.coverage.note(event, depth);
        self.observers.retain_mut(|observer| {
            observer.observe(&Step { event, depth, domains, model, objective: self.objective });
            !observer.is_done()
        });
    }

    /// Tells the observers how the search has ended, and lets them go.
    fn dismiss(&mut self) {
        let ending = self.coverage.ending(self.limits.reached.get().copied());
        self.observers.drain(..).for_each(|mut observer| observer.search_ended(ending));
    }

    /// Tells whether the variable lost anything.
    fn prune(&mut self, var: IntVar, allowed: &Domain, cause: Cause<'_>) -> bool {
        let removed = self.shadow.narrow(var, allowed);
        if !removed.is_empty() {
            self.show(Event::Pruning { var, removed: &removed, cause });
        }
        !removed.is_empty()
    }

    fn pass_along(&mut self, edges: impl IntoIterator<Item = Edge>) {
        for edge in edges {
            let allowed = edge.image(&self.shadow.domains[edge.from.index()]);
            self.prune(edge.to, &allowed, Cause::Constraint(edge.cause));
        }
    }

    /// Brings the variables that share a domain with `var` into line with it.
    fn spread(&mut self, var: IntVar) {
        self.pass_along(self.aliases.away_from(var));
    }

    /// Shows how presolve got from the declared domains to the compiled ones.
    fn replay_presolve(&mut self) {
        for deduction in &self.problem.deductions {
            self.prune(deduction.var, &deduction.allowed, Cause::Constraint(deduction.cause));
        }
        let downward = std::mem::take(&mut self.aliases.downward);
        self.pass_along(downward.iter().rev().map(|edge| edge.reversed()));
        self.pass_along(downward);
    }
}

impl<'a> Tracer<'a> {
    pub fn new(problem: &'a Problem, audience: Audience<'a>, limits: Arc<Limits>) -> Self {
        let mut sharers = vec![Vec::new(); problem.domains.len()];
        for (var, view) in problem.model.vars().zip(&problem.views) {
            sharers[view.var.index()].push(var);
        }
        let (aliases, shadow) = (Aliases::new(problem), Shadow::new(problem.model.domains()));
        Self {
            stage: Stage {
                problem,
                observers: audience.observers,
                aliases,
                shadow,
                depth: 0,
                objective: audience.objective,
                coverage: Coverage::new(audience.is_shard),
                limits,
            },
            sources: problem.all_constraints().map(|_| None).collect(),
            sharers,
            givens: audience.givens,
            assumed: 0,
            has_started: false,
            run_began: Instant::now(),
        }
    }

    /// The model's variable that a decision is about. Hidden variables are never branched on, since
    /// the model's own come first and determine them.
    fn subject(&mut self, view: View, reason: Motive) -> Option<IntVar> {
        if reason == Motive::Assumption {
            self.assumed += 1;
            if let Some(&given) = self.givens.get(self.assumed - 1) {
                return Some(given);
            }
        }
        let sharers = self.sharers.get(view.var.index())?;
        let same = |var: &&IntVar| {
            let own = self.stage.problem.views[var.index()];
            own == view || (reason == Motive::Improvement && own == view.negative())
        };
        sharers.iter().find(same).or(sharers.first()).copied()
    }
}

/// The same decision, said of another view of its variable.
fn restated(decision: Decision, view: View) -> (Comparison, i64) {
    let is_mirrored = decision.view.negated != view.negated;
    let (comparison, value) = match decision.comparison {
        kernel::Comparison::Equal => (Comparison::Equal, decision.value),
        kernel::Comparison::Different | kernel::Comparison::Outside(_) => {
            (Comparison::Different, decision.value)
        }
        kernel::Comparison::AtMost if is_mirrored => (Comparison::AtLeast, decision.value),
        kernel::Comparison::AtMost => (Comparison::AtMost, decision.value),
        kernel::Comparison::Above if is_mirrored => (Comparison::AtMost, decision.value + 1),
        kernel::Comparison::Above => (Comparison::AtLeast, decision.value + 1),
    };
    (comparison, if view == decision.view { value } else { view.outer(decision.view.inner(value)) })
}

impl Hook for Tracer<'_> {
    fn started(&mut self, _store: &Store) {
        let stage = &mut self.stage;
        (self.assumed, stage.depth) = (0, 0);
        stage.shadow.set_levels(0);
        if std::mem::replace(&mut self.has_started, true) {
            stage.show(Event::Reset);
        } else {
            stage.show(Event::Start);
            if stage.shadow.domains.iter().any(Domain::is_empty) {
                // Presolve went on with made-up values, of which nothing is worth showing.
                stage.show(Event::Failure { cause: Cause::EmptyDomain });
                stage.dismiss();
            } else {
                stage.replay_presolve();
            }
        }
    }

    fn deciding(&mut self, decision: Decision, reason: Motive, depth: usize) {
        if self.stage.is_empty() {
            return;
        }
        self.stage.depth = depth;
        self.stage.shadow.set_levels(depth + 1);
        let Some(var) = self.subject(decision.view, reason) else { return };
        let stage = &mut self.stage;
        let (comparison, value) = restated(decision, stage.problem.views[var.index()]);
        let allowed = comparison.allowed(value);
        let fails = stage.shadow.domains[var.index()].intersection(&allowed).is_empty();
        let kind = match reason {
            Motive::Choice => DecisionKind::Choice,
            Motive::Refutation => DecisionKind::Refutation,
            Motive::Assumption => DecisionKind::Assumption,
            Motive::Improvement if fails => {
                return stage.show(Event::Failure { cause: Cause::Objective });
            }
            Motive::Improvement => {
                stage.prune(var, &allowed, Cause::Objective);
                return stage.spread(var);
            }
        };
        let removed = &stage.shadow.narrow(var, &allowed);
        stage.show(Event::Decision { kind, var, comparison, value, removed });
        if fails {
            stage.show(Event::Failure { cause: Cause::EmptyDomain });
        } else {
            stage.spread(var);
        }
    }

    fn running(&mut self, _constraint: usize) {
        if !self.stage.is_empty() {
            self.run_began = Instant::now();
        }
    }

    fn ran(&mut self, id: usize, store: &Store, changes: &[(Var, kernel::Change)], failed: bool) {
        let stage = &mut self.stage;
        if stage.is_empty() {
            return;
        }
        let (problem, elapsed) = (stage.problem, self.run_began.elapsed());
        let source =
            self.sources[id].get_or_insert_with(|| Source::new(problem, &stage.aliases, id).into());
        let cause = source.cause();
        stage.show(Event::Run { cause, elapsed });
        // What a failing propagator removed on its way is left out: the failure says it all.
        if failed {
            return stage.show(Event::Failure { cause });
        }
        for var in changes.iter().filter_map(|&(changed, _)| source.subject(changed)) {
            if stage.prune(var, &store.domain(problem.views[var.index()]), cause) {
                stage.spread(var);
            }
        }
    }

    fn backtracked(&mut self, _store: &Store, depth: usize) {
        if !self.stage.is_empty() {
            self.stage.depth = depth;
            self.stage.shadow.set_levels(depth + 1);
            self.stage.show(Event::Backtrack);
        }
    }

    fn solved(&mut self, _store: &Store) {
        self.stage.show(Event::Solution);
    }
}
