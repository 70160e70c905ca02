//! Turns the engine's hook calls into steps in the model's own variables and constraints.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::literals::Literals;
use super::shadow::Shadow;
use super::source::Source;
use super::stage::Stage;
use super::{Audience, Cause, Comparison, DecisionKind, Event};
use crate::constraints::linear::Linear;
use crate::kernel::{self, Change, Decision, Hook, Literal, Motive, Store, Var, View};
use crate::terms::{Limits, Relation};
use crate::{Domain, Engine, IntVar, Problem};

pub(super) struct Tracer<'a> {
    stage: Stage<'a>,
    literals: Literals<'a>,
    /// By compiled constraint, from its first run on.
    sources: Vec<Option<Box<Source>>>,
    givens: Vec<IntVar>,
    /// How many assumptions have been made since the search last began. The givens come first.
    assumed: usize,
    /// Whose turn it is.
    search: (usize, Engine),
    /// The other searches that have had a turn.
    waiting: HashMap<usize, Shadow>,
    has_started: bool,
    /// What a failure would be put down to, unless it has been shown.
    suspect: Option<Cause<'static>>,
    /// Whether a nogood has just been learned.
    may_jump: bool,
    run_began: Instant,
}

impl<'a> Tracer<'a> {
    pub fn new(problem: &'a Problem, mut audience: Audience<'a>, limits: Arc<Limits>) -> Self {
        Self {
            givens: std::mem::take(&mut audience.givens),
            stage: Stage::new(problem, audience, limits),
            literals: Literals::new(problem),
            sources: problem.all_constraints().map(|_| None).collect(),
            assumed: 0,
            search: (0, Engine::Event),
            waiting: HashMap::new(),
            has_started: false,
            suspect: None,
            may_jump: false,
            run_began: Instant::now(),
        }
    }

    /// The model's variable that a decision is about, if there is one.
    fn subject(&mut self, view: View, reason: Motive) -> Option<IntVar> {
        if reason == Motive::Assumption {
            self.assumed += 1;
            if let Some(&given) = self.givens.get(self.assumed - 1) {
                return Some(given);
            }
        }
        let sharers = self.literals.sharers(view.var);
        let same = |var: &&IntVar| {
            let own = self.stage.problem.views[var.index()];
            own == view || (reason == Motive::Improvement && own == view.negative())
        };
        sharers.iter().find(same).or(sharers.first()).copied()
    }

    fn decide(&mut self, kind: DecisionKind, var: IntVar, decision: Decision) {
        let view = self.stage.problem.views[var.index()];
        let (comparison, value, allowed) = match (decision.comparison, decision.value) {
            (kernel::Comparison::Outside(last), first) => {
                (Comparison::NotIn, first, Domain::from(first..=last).complement())
            }
            // A given may be so far out that it has no literal.
            (kernel::Comparison::Equal, value) if view == decision.view => {
                (Comparison::Equal, value, [value].into())
            }
            _ => {
                let (comparison, value) = self.literals.restated(decision.literal(), var);
                (comparison, value, comparison.allowed(value))
            }
        };
        let removed = &self.stage.shadow.narrow(var, &allowed);
        self.stage.show(Event::Decision { kind, var, comparison, value, removed });
        self.suspect = Some(Cause::EmptyDomain);
        if !self.stage.shadow.domains[var.index()].is_empty() {
            self.stage.spread(var);
        }
    }

    fn show_switch(&mut self) {
        self.stage.show(Event::Switch { search: self.search.0, engine: self.search.1 });
    }

    /// Shows the domains from which a search starts for the first time.
    fn show_root(&mut self, store: &Store) {
        self.literals.name(store);
        let stage = &mut self.stage;
        if stage.shadow.domains.iter().any(Domain::is_empty) {
            // Presolve went on with made-up values, of which nothing is worth showing.
            stage.show(Event::Failure { cause: Cause::EmptyDomain });
            return stage.dismiss();
        }
        stage.replay_presolve();
        for (var, &view) in stage.problem.model.vars().zip(&stage.problem.views) {
            stage.prune(var, &store.domain(view), Cause::Earlier);
        }
    }
}

impl Hook for Tracer<'_> {
    fn switched(&mut self, search: usize, engine: Engine) {
        let last = std::mem::replace(&mut self.search, (search, engine)).0;
        if self.has_started && !self.stage.is_empty() {
            let fresh = || Shadow::new(self.stage.problem.model.domains());
            let shadow = self.waiting.remove(&search).unwrap_or_else(fresh);
            self.waiting.insert(last, std::mem::replace(&mut self.stage.shadow, shadow));
            self.show_switch();
        }
    }

    fn started(&mut self, store: &Store) {
        if self.stage.is_empty() {
            return;
        }
        self.assumed = 0;
        if !std::mem::replace(&mut self.has_started, true) {
            self.stage.show(Event::Start);
            if self.search != (0, Engine::Event) {
                self.show_switch();
            }
        }
        if self.stage.shadow.start() {
            self.show_root(store)
        } else {
            self.stage.show(Event::Reset)
        }
    }

    fn deciding(&mut self, decision: Decision, reason: Motive, depth: usize) {
        if self.stage.is_empty() {
            return;
        }
        self.stage.shadow.set_depth(depth);
        match (reason, self.subject(decision.view, reason)) {
            (Motive::Choice, Some(var)) => self.decide(DecisionKind::Choice, var, decision),
            (Motive::Refutation, Some(var)) => self.decide(DecisionKind::Refutation, var, decision),
            (Motive::Assumption, Some(var)) => self.decide(DecisionKind::Assumption, var, decision),
            (Motive::Improvement, Some(var)) => {
                self.suspect = Some(Cause::Objective);
                let (comparison, value) = self.literals.restated(decision.literal(), var);
                let allowed = comparison.allowed(value);
                if !self.stage.shadow.domains[var.index()].intersection(&allowed).is_empty() {
                    self.stage.prune(var, &allowed, Cause::Objective);
                }
            }
            (_, None) => {
                let statement = &self.literals.statement(decision.literal()).unwrap_or_default();
                let cause = match reason {
                    Motive::Choice => None,
                    Motive::Improvement => Some(Cause::Objective),
                    _ => Some(Cause::Explored),
                };
                self.suspect = Some(Cause::Objective);
                self.stage.show(Event::Auxiliary { statement, cause });
            }
        }
    }

    fn running(&mut self, _constraint: usize) {
        if !self.stage.is_empty() {
            self.run_began = Instant::now();
        }
    }

    fn ran(&mut self, id: usize, store: &Store, changes: &[(Var, Change)], failed: bool) {
        let stage = &mut self.stage;
        if stage.is_empty() {
            return;
        }
        let (problem, elapsed) = (stage.problem, self.run_began.elapsed());
        let source =
            self.sources[id].get_or_insert_with(|| Source::new(problem, &stage.aliases, id).into());
        let cause = source.cause();
        stage.show(Event::Run { cause, elapsed });
        self.suspect = (!failed).then_some(Cause::Loop);
        // What a failing propagator removed on its way is left out: the failure says it all.
        if failed {
            return stage.show(Event::Failure { cause });
        }
        for var in changes.iter().filter_map(|&(changed, _)| source.subject(changed)) {
            stage.prune(var, &store.domain(problem.views[var.index()]), cause);
        }
    }

    fn learned(&mut self, nogood: &dyn Fn() -> Vec<Literal>) {
        if !self.stage.is_empty() {
            let nogood = &self.literals.nogood(nogood(), true).0;
            self.stage.show(Event::Learned { nogood, is_new: true });
            self.may_jump = true;
        }
    }

    fn nogood_ran(&mut self, nogood: &dyn Fn() -> Vec<Literal>, store: &Store, failed: bool) {
        let stage = &mut self.stage;
        if stage.is_empty() {
            return;
        }
        let literals = nogood();
        let forced = !literals[0];
        let (nogood, is_unknown) = &self.literals.nogood(literals, false);
        if *is_unknown {
            stage.show(Event::Learned { nogood, is_new: false });
        }
        let cause = Cause::Nogood(nogood);
        stage.show(Event::Run { cause, elapsed: Duration::ZERO });
        self.suspect = (!failed).then_some(Cause::Loop);
        if failed {
            stage.show(Event::Failure { cause });
        } else if let Some(&var) = self.literals.sharers(forced.var).first() {
            stage.prune(var, &store.domain(stage.problem.views[var.index()]), cause);
        } else if let Some(statement) = &self.literals.statement(forced) {
            stage.show(Event::Auxiliary { statement, cause: Some(cause) });
        }
    }

    fn combined(&mut self, id: usize, terms: &[(i64, Var)], limit: i128, from: &[usize]) {
        let Stage { problem, aliases, .. } = &self.stage;
        let sum = Linear::new(terms.into(), Relation::AtMost, limit);
        self.sources.resize_with(self.sources.len().max(id + 1), || None);
        self.sources[id] = Some(Source::combined(problem, aliases, id, sum, from).into());
    }

    fn failed(&mut self) {
        self.suspect.take().into_iter().for_each(|cause| self.stage.show(Event::Failure { cause }));
    }

    fn restarting(&mut self) {
        self.stage.show(Event::Restart);
    }

    fn backtracked(&mut self, _store: &Store, depth: usize) {
        if !self.stage.is_empty() {
            let from = self.stage.shadow.depth();
            self.stage.shadow.set_depth(depth);
            let jumps = std::mem::take(&mut self.may_jump);
            self.stage.show(if jumps { Event::Jump { from } } else { Event::Backtrack });
        }
    }

    fn solved(&mut self, _store: &Store) {
        self.stage.show(Event::Solution);
    }

    fn repeated(&mut self) {
        self.stage.show(Event::Repeat);
    }

    fn excluding(&mut self) {
        self.suspect = Some(Cause::Found);
    }

    fn exhausted(&mut self) {
        self.stage.coverage.is_at_last_leaf = true;
    }
}
