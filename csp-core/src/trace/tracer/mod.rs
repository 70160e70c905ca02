//! Turns the engine's hook calls into steps in the model's own variables and constraints.

mod decisions;

use std::sync::Arc;
use std::time::Duration;

use super::audience::Audience;
use super::clash::Clashes;
use super::literals::Literals;
use super::logger::Logger;
use super::shadow::Shadow;
use super::source::Source;
use super::stage::Stage;
use super::suspect::Suspect;
use super::{Cause, Event};
use crate::constraints::linear::Linear;
use crate::kernel::{Change, Decision, Hook, Literal, Motive, Store, Var};
use crate::model::Words;
use crate::terms::{Limits, Map, Relation, Stopwatch};
use crate::{Constraint, Domain, Engine, IntVar, Problem};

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
    waiting: Map<usize, Shadow>,
    has_started: bool,
    clashes: Clashes<'a>,
    /// There is none once the failure has been shown.
    suspect: Option<Suspect>,
    /// The latest bound on the objective.
    demand: Option<Constraint>,
    /// Whether a nogood has just been learned.
    may_jump: bool,
    run_began: Stopwatch,
}

impl<'a> Audience<'a> {
    /// The hook that serves the observers and the log, if there is anyone to serve.
    pub fn into_hook(
        mut self,
        problem: &'a Problem,
        limits: &Arc<Limits>,
    ) -> Option<Box<dyn Hook + 'a>> {
        if !self.is_unlogged && Logger::is_wanted() {
            self.observers.push(Box::new(Logger));
        }
        if self.observers.is_empty() {
            return None;
        }
        Some(Box::new(Tracer::new(problem, self, Arc::clone(limits))))
    }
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
            waiting: Map::default(),
            has_started: false,
            clashes: Clashes::new(&problem.model),
            suspect: None,
            demand: None,
            may_jump: false,
            run_began: Stopwatch::start(),
        }
    }

    fn show_switch(&mut self) {
        self.stage.show(Event::Switch { search: self.search.0, engine: self.search.1 });
    }

    /// Shows the domains from which a search starts for the first time.
    fn show_root(&mut self, store: &Store) {
        self.literals.name(store);
        let model = &self.stage.problem.model;
        if let Some(var) = model.vars().find(|var| model.domains()[var.index()].is_empty()) {
            // Presolve went on with made-up values, of which nothing is worth showing.
            self.suspect = Some(Suspect::Emptied(var, Domain::default()));
            self.failed();
            return self.stage.dismiss();
        }
        let stage = &mut self.stage;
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
            let shadow = self.waiting.swap_remove(&search).unwrap_or_else(fresh);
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
        if !self.stage.is_empty() {
            self.show_decision(decision, reason, depth);
        }
    }

    fn running(&mut self, _constraint: usize) {
        if !self.stage.is_empty() {
            self.run_began = Stopwatch::start();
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
        let suspect = self.suspect.take();
        // What a failing propagator removed on its way is left out: the failure says it all.
        if failed {
            let rule = match (cause, source.origin) {
                (_, Some(id)) => Some(&problem.model.constraints()[id.index()]),
                (Cause::Objective, _) => self.demand.as_ref(),
                _ => source.statement.as_ref().and(source.restated.as_ref()),
            };
            return stage
                .fail(cause, |domains| self.clashes.word(cause.constraints(), rule, domains));
        }
        let changed = || changes.iter().filter_map(|&(changed, _)| source.subject(changed));
        self.suspect = Some(Suspect::moved(suspect, changed()));
        for var in changed() {
            stage.prune(var, &store.domain(problem.views[var.index()]), cause);
        }
        for &(var, _) in changes {
            problem.slot_of(var).inspect(|&helper| stage.settle(helper, &store.domain(var), cause));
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
        if failed {
            let words = Words::new(&stage.problem.model);
            self.suspect = None;
            stage.fail(cause, |_| Some(words.nogood(nogood)).filter(|it| !it.is_empty()));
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
        if let Some(suspect) = self.suspect.take() {
            let words = Words::new(&self.stage.problem.model);
            self.stage.fail(suspect.cause(), |domains| suspect.why(words, &self.clashes, domains));
        }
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
        self.suspect = Some(Suspect::Found);
    }

    fn exhausted(&mut self) {
        self.stage.coverage.is_at_last_leaf = true;
    }
}
