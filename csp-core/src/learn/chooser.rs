//! What the learning search decides next, and when it starts afresh.
//!
//! Between two restarts it keeps to one style. Left to itself, it shares its work among them.

use std::sync::Arc;

use fastrand::Rng;

use super::deducer::Deducer;
use super::neighbourhood::Neighbourhood;
use super::styles::{Style, Styles};
use crate::branching::{Brancher, Stride, decide};
use crate::kernel::{Cell, Comparison, Decision, Store, Var, View};
use crate::problem::{Goal, Incumbent, Query};
use crate::{Problem, Restarts, ValueChoice};

/// Improvements in a row that took hardly a conflict, after which the objective is taken to creep.
const CREEPING: u32 = 4;
/// The same where the caller has said how to search, and would be surprised sooner.
const CREEPING_IF_STEERED: u32 = 32;

/// Cursors into the lists of variables, which backtracking restores.
#[derive(Clone, Copy)]
pub(super) struct Cursors(pub [Cell; 3]);

pub(super) struct Chooser {
    brancher: Option<Brancher>,
    /// The caller's restarts, if its branching must be followed at all times.
    strict: Option<Restarts>,
    /// The level of the last decision that the caller's branching made.
    followed: u32,
    styles: Styles,
    run_began: u64,
    /// The conflicts of this run, and since the caller's last restart.
    conflicts: (u64, u64),
    given_restarts: u64,
    /// By variable: the value to try first.
    targets: Vec<Option<i64>>,
    has_solution: bool,
    follows_solutions: bool,
    objective: Option<(View, Arc<Incumbent>)>,
    stride: Stride,
    /// The value that this run wants of the objective at most.
    aim: Option<i64>,
    neighbourhood: Neighbourhood,
    vars: u32,
    cursors: Cursors,
    rng: Rng,
}

impl Chooser {
    pub fn new(
        problem: &Problem,
        query: &Query,
        goal: Goal,
        cursors: Cursors,
        deducer: &mut Deducer,
    ) -> Self {
        let network = &mut deducer.network;
        network.touched = None;
        cursors.0.iter().for_each(|&cell| network.store.set_cell(cell, 0));
        let is_given = !query.phases.is_empty() || query.default_choice != Default::default();
        let is_strict = is_given && !query.any_order && query.variant == 0;
        let mut targets = Vec::new();
        for &(view, value) in &query.hints {
            targets.resize(network.store.var_count(), None);
            targets[view.var.index()] = Some(view.inner(value));
        }
        let objective = goal.objective().zip(query.incumbent.clone());
        Self {
            brancher: is_given.then(|| Brancher::new(problem, query, goal, cursors.0[0], network)),
            strict: is_strict.then_some(if goal == Goal::All {
                Restarts::Never
            } else {
                query.restarts
            }),
            followed: 0,
            styles: Styles::new(query.variant, is_given, query.is_fickle),
            run_began: 0,
            conflicts: (0, 0),
            given_restarts: 0,
            targets,
            has_solution: false,
            follows_solutions: query.solution_guided,
            objective,
            stride: Stride::after(if is_strict { CREEPING_IF_STEERED } else { CREEPING }),
            aim: None,
            neighbourhood: goal
                .objective()
                .map(|it| Neighbourhood::new(problem, query, it))
                .unwrap_or_default(),
            vars: problem.domains.len() as u32,
            cursors,
            rng: Rng::with_seed(query.seed.wrapping_add(query.variant as u64)),
        }
    }

    /// The next decision, unless every variable is fixed.
    pub fn choose(&mut self, deducer: &mut Deducer) -> Option<Decision> {
        let level = deducer.store().level();
        self.followed = self.followed.min(level);
        if let Some(decision) = self.pursue_aim(deducer.store()).or_else(|| self.follow(deducer)) {
            self.followed = level + 1;
            return Some(decision);
        }
        if let Some(decision) = self.keep(&mut deducer.network.store) {
            return Some(decision);
        }
        if let Some(atom) = deducer.activity.best(&deducer.atoms) {
            let literal = deducer.atoms.literal(atom);
            let is_wanted = self.target(literal.var).is_none_or(|value| literal.allows(value));
            return Some(if is_wanted { literal } else { !literal }.into());
        }
        self.any(&mut deducer.network.store)
    }

    fn target(&self, var: Var) -> Option<i64> {
        self.targets.get(var.index()).copied().flatten()
    }

    fn pursue_aim(&self, store: &Store) -> Option<Decision> {
        let (aim, &(objective, _)) = self.aim.zip(self.objective.as_ref())?;
        let (min, max) = store.bounds(objective);
        (min..max).contains(&aim).then(|| Decision::new(objective, Comparison::AtMost, aim))
    }

    fn follow(&mut self, deducer: &mut Deducer) -> Option<Decision> {
        let brancher = self.brancher.as_mut().filter(|_| self.styles.current == Style::Given)?;
        brancher.choose_given(&mut deducer.network)
    }

    /// A step towards the best solution, for a variable that the neighbourhood keeps.
    fn keep(&mut self, store: &mut Store) -> Option<Decision> {
        let cursor = self.cursors.0[1];
        let mut rest = self.neighbourhood.kept.iter().enumerate().skip(store.cell(cursor) as usize);
        let found = rest.find_map(|(place, &var)| Some((place, self.towards_target(var, store)?)));
        if !self.neighbourhood.kept.is_empty() {
            store.set_cell(cursor, found.map_or(self.neighbourhood.kept.len(), |it| it.0) as i64);
        }
        found.map(|(_, decision)| decision)
    }

    fn towards_target(&self, var: Var, store: &Store) -> Option<Decision> {
        let value =
            self.target(var).filter(|&it| !store.is_fixed(var) && store.contains(var, it))?;
        Some(Decision::new(var, Comparison::Equal, value))
    }

    /// For when no conflict has a say: the first open variable, with the objective last.
    fn any(&mut self, store: &mut Store) -> Option<Decision> {
        let (cursor, objective) = (self.cursors.0[2], self.objective.as_ref().map(|it| it.0));
        let is_open = |&var: &Var| !store.is_fixed(var) && objective.is_none_or(|it| it.var != var);
        let view = match (store.cell(cursor) as u32..self.vars).map(Var).find(is_open) {
            Some(var) => {
                store.set_cell(cursor, var.0.into());
                if let Some(decision) = self.towards_target(var, store) {
                    return Some(decision);
                }
                var.into()
            }
            None => objective.filter(|&it| !store.is_fixed(it))?,
        };
        let decision = decide(ValueChoice::Auto, view, store, &mut self.rng);
        // A bound makes more general nogoods than a value.
        let is_least =
            decision.comparison == Comparison::Equal && decision.value == store.min(view);
        Some(if is_least {
            Decision { comparison: Comparison::AtMost, ..decision }
        } else {
            decision
        })
    }

    /// The nogood of a conflict is about these variables.
    pub fn note_conflict(&mut self, vars: impl Iterator<Item = Var>) {
        self.conflicts = (self.conflicts.0 + 1, self.conflicts.1 + 1);
        if let Some(brancher) = &mut self.brancher {
            brancher.note_failure(vars);
        }
    }

    /// If it is time to restart: the level to go back to, if that is above the lowest allowed.
    pub fn restart_level(&mut self) -> Option<u32> {
        if self
            .strict
            .is_some_and(|it| self.conflicts.1 >= it.allowance(self.given_restarts).max(1))
        {
            (self.conflicts.1, self.given_restarts) = (0, self.given_restarts + 1);
            return Some(0);
        }
        // Below the caller's own decisions, activity is free to start afresh.
        (self.conflicts.0 >= self.styles.allowance()).then_some(if self.strict.is_some() {
            self.followed
        } else {
            0
        })
    }

    /// Takes in a better solution, its own or another search's.
    pub fn note_best(&mut self, cost: i64, store: &Store) {
        let Some((objective, incumbent)) = &self.objective else { return };
        self.targets.clear();
        if store.bounds(*objective) == (cost, cost) {
            // Its own solution also has the variables that only this search knows.
            let vars = (0..store.var_count() as u32).map(Var);
            self.targets.extend(vars.map(|var| store.value(var)));
        } else {
            self.targets.extend(incumbent.values().iter().copied().map(Some));
        }
        if let Some(brancher) = self.brancher.as_mut().filter(|_| self.follows_solutions) {
            for (var, target) in (0..self.vars).map(Var).zip(&self.targets) {
                target.inspect(|&value| brancher.hint(var, value));
            }
        }
        self.has_solution = true;
        self.stride.note_improvement(cost, self.conflicts.0);
    }

    /// Begins a run. After an improvement the style stays, since it is working.
    pub fn begin_run(&mut self, has_improved: bool, store: &mut Store) {
        let spent = store.meter.spent();
        let work = spent - std::mem::replace(&mut self.run_began, spent);
        self.conflicts.0 = 0;
        if !has_improved {
            self.styles.end_run(work);
            self.stride.note_setback();
            if self.strict.is_none() {
                self.styles.take_next(self.has_solution);
            }
        }
        self.neighbourhood.kept.clear();
        store.set_cell(self.cursors.0[1], 0);
        let Some((objective, _)) = self.objective.as_ref().filter(|_| self.has_solution) else {
            return;
        };
        let (min, max) = store.bounds(*objective);
        self.aim = match self.styles.current {
            Style::Probe => Some(min + (max.abs_diff(min) >> self.rng.u32(1..=4)) as i64),
            _ => self.stride.aim(min, max),
        };
        if self.styles.current == Style::Neighbourhood {
            self.neighbourhood.draw(&mut self.rng);
        }
    }
}
