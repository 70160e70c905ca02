//! What the learning search decides next, and when it starts afresh.
//!
//! Between two restarts it keeps to one style. Left to itself, it shares its work among them.

use std::sync::Arc;

use fastrand::Rng;

use super::deducer::Deducer;
use super::guide::{Guide, Loyalty};
use super::neighbourhood::Neighbourhood;
use super::styles::{Style, Styles};
use super::targets::Targets;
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

/// A solution that a free run found and may not report. The targets hold it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Witness {
    None,
    /// It has this cost, and there may be a better one.
    Costing(i64),
    /// It is as good as the one that is wanted.
    Final,
}

pub(super) struct Chooser {
    guide: Option<Guide>,
    styles: Styles,
    run_began: u64,
    /// The conflicts of this run.
    conflicts: u64,
    targets: Targets,
    witness: Witness,
    has_solution: bool,
    follows_solutions: bool,
    objective: Option<(View, Arc<Incumbent>)>,
    stride: Stride,
    /// For the runs that follow a strict branching.
    strict_stride: Stride,
    /// The values that this run wants of the objective at most: to beat the witness, and to gain more.
    aims: [Option<i64>; 2],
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
        let restarts = if goal == Goal::All { Restarts::Never } else { query.restarts };
        let brancher = is_given.then(|| Brancher::new(problem, query, goal, cursors.0[0], network));
        let neighbourhood = goal.objective().map(|it| Neighbourhood::new(problem, query, it));
        Self {
            guide: brancher.map(|brancher| Guide::new(brancher, is_strict, restarts)),
            styles: Styles::new(query, goal, is_given, is_strict),
            run_began: 0,
            conflicts: 0,
            targets: Targets::new(&query.hints, &network.store),
            witness: Witness::None,
            has_solution: false,
            follows_solutions: query.solution_guided,
            objective: goal.objective().zip(query.incumbent.clone()),
            stride: Stride::after(CREEPING),
            strict_stride: Stride::after(CREEPING_IF_STEERED),
            aims: [None; 2],
            neighbourhood: neighbourhood.unwrap_or_default(),
            vars: problem.domains.len() as u32,
            cursors,
            rng: Rng::with_seed(query.seed.wrapping_add(query.variant as u64)),
        }
    }

    /// The next decision after so many, unless every variable is fixed.
    pub fn choose(&mut self, deducer: &mut Deducer, depth: u32) -> Option<Decision> {
        self.guide.iter_mut().for_each(|guide| guide.arrive(depth));
        let decision = (self.pursue_aim(deducer.store()))
            .or_else(|| self.follow(deducer, depth))
            .or_else(|| self.keep(&mut deducer.network.store));
        if decision.is_some() {
            return decision;
        }
        if let Some(atom) = deducer.activity.best(&deducer.atoms) {
            let literal = deducer.atoms.literal(atom);
            let is_wanted = self.targets.of(literal.var).is_none_or(|value| literal.allows(value));
            return Some(if is_wanted { literal } else { !literal }.into());
        }
        self.any(&mut deducer.network.store)
    }

    fn pursue_aim(&self, store: &Store) -> Option<Decision> {
        let &(objective, _) = self.objective.as_ref().filter(|_| self.aims != [None; 2])?;
        let (min, max) = store.bounds(objective);
        let aim = self.aims.into_iter().flatten().find(|aim| (min..max).contains(aim))?;
        Some(Decision::new(objective, Comparison::AtMost, aim))
    }

    fn loyalty(&self) -> Loyalty {
        match (self.styles.current, self.witness) {
            (Style::Given, _) => Loyalty::Full,
            (_, Witness::Final) => Loyalty::AlongWitness,
            _ => Loyalty::None,
        }
    }

    fn follow(&mut self, deducer: &mut Deducer, depth: u32) -> Option<Decision> {
        let place = (depth, self.loyalty());
        self.guide.as_mut()?.choose(&mut deducer.network, place, |var| self.targets.of(var))
    }

    /// A step towards the best solution, for a variable that the neighbourhood keeps.
    fn keep(&mut self, store: &mut Store) -> Option<Decision> {
        let cursor = self.cursors.0[1];
        let mut rest = self.neighbourhood.kept.iter().enumerate().skip(store.cell(cursor) as usize);
        let found = rest.find_map(|(place, &var)| Some((place, self.targets.step(var, store)?)));
        if !self.neighbourhood.kept.is_empty() {
            store.set_cell(cursor, found.map_or(self.neighbourhood.kept.len(), |it| it.0) as i64);
        }
        found.map(|(_, decision)| decision)
    }

    /// For when no conflict has a say: the first open variable, with the objective last.
    fn any(&mut self, store: &mut Store) -> Option<Decision> {
        let (cursor, objective) = (self.cursors.0[2], self.objective.as_ref().map(|it| it.0));
        let is_open = |&var: &Var| !store.is_fixed(var) && objective.is_none_or(|it| it.var != var);
        let view = match (store.cell(cursor) as u32..self.vars).map(Var).find(is_open) {
            Some(var) => {
                store.set_cell(cursor, var.0.into());
                if let Some(decision) = self.targets.step(var, store) {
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
        self.conflicts += 1;
        if let Some(guide) = &mut self.guide {
            guide.note_conflict(vars);
        }
    }

    /// Ends the run if it is time to, and then tells how many of its decisions the next one keeps.
    pub fn end_run(&mut self, spent: u64) -> Option<u32> {
        let is_asked_for = self.guide.as_mut().is_some_and(Guide::take_restart);
        if !is_asked_for && self.conflicts < self.styles.allowance() {
            return None;
        }
        self.styles.end_run(spent - self.run_began);
        self.styles.take_next(self.has_solution && self.witness != Witness::Final);
        self.stride.note_setback();
        self.strict_stride.note_setback();
        let guide = self.guide.as_ref().filter(|_| !is_asked_for && self.aims == [None; 2]);
        Some(guide.map_or(0, |guide| guide.shared_depth(self.loyalty())))
    }

    /// Takes in a better solution, its own or another search's.
    pub fn note_best(&mut self, cost: i64, store: &Store) {
        let Some((objective, incumbent)) = &self.objective else { return };
        if let Some(guide) = self.guide.as_mut().filter(|_| self.follows_solutions) {
            let values = incumbent.values();
            (0..).zip(&*values).for_each(|(var, &value)| guide.brancher.hint(Var(var), value));
        }
        self.strict_stride.note_improvement(cost, self.conflicts);
        match self.witness {
            Witness::Costing(own) if own < cost => return,
            Witness::Final => return,
            _ if store.bounds(*objective) == (cost, cost) => self.targets.take_from(store),
            _ => self.targets.take(&incumbent.values()),
        }
        (self.witness, self.has_solution) = (Witness::None, true);
        self.stride.note_improvement(cost, self.conflicts);
    }

    /// If the solution in the store may not be reported, takes it as the witness and tells how many
    /// decisions to keep.
    pub fn withhold(&mut self, store: &Store) -> Option<u32> {
        let guide = self.guide.as_mut().filter(|guide| guide.has_strayed())?;
        self.targets.take_from(store);
        match &self.objective {
            Some((objective, incumbent)) if self.witness != Witness::Final => {
                let cost = store.min(*objective);
                incumbent.keep_in_reserve(cost, (0..self.vars).map(|var| store.min(Var(var))));
                (self.witness, self.has_solution) = (Witness::Costing(cost), true);
                self.stride.note_improvement(cost, self.conflicts);
                Some(0)
            }
            _ => {
                self.witness = Witness::Final;
                Some(guide.take_witness())
            }
        }
    }

    /// Takes in that no solution costs less, and tells whether that proves the witness the best.
    pub fn note_floor(&mut self, floor: i64) -> bool {
        let is_proof = self.witness == Witness::Costing(floor);
        if is_proof {
            self.witness = Witness::Final;
            self.styles.take_next(false);
        }
        is_proof
    }

    /// Under other assumptions the witness need not hold.
    pub fn forget_witness(&mut self) {
        (self.witness, self.aims) = (Witness::None, [None; 2]);
    }

    /// Begins a run. After an improvement the style stays, since it is working.
    pub fn begin_run(&mut self, store: &mut Store) {
        (self.run_began, self.conflicts, self.aims) = (store.meter.spent(), 0, [None; 2]);
        self.neighbourhood.kept.clear();
        store.set_cell(self.cursors.0[1], 0);
        let may_improve = self.has_solution && self.witness != Witness::Final;
        let Some((objective, _)) = self.objective.as_ref().filter(|_| may_improve) else { return };
        let (min, mut max) = store.bounds(*objective);
        if self.styles.current == Style::Given && self.guide.as_ref().is_some_and(|it| it.is_strict)
        {
            self.aims[1] = self.strict_stride.aim(min, max);
            return;
        } else if let Witness::Costing(cost) = self.witness {
            (self.aims[0], max) = (Some(cost - 1), (cost - 1).clamp(min, max));
        }
        self.aims[1] = match self.styles.current {
            Style::Probe => Some(min + (max.abs_diff(min) >> self.rng.u32(1..=4)) as i64),
            _ => self.stride.aim(min, max),
        };
        if self.styles.current == Style::Neighbourhood {
            self.neighbourhood.draw(&mut self.rng);
        }
    }
}
