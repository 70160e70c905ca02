//! What the learning search decides next, and when it starts afresh.
//!
//! Between two restarts it keeps to one style. Left to itself, it shares its work among them.

use std::sync::Arc;

use super::deducer::Deducer;
use super::guide::{Following, Guide};
use super::neighbourhood::Neighbourhood;
use super::styles::{Style, Styles};
use super::targets::Targets;
use crate::branching::{Brancher, ObjectiveStep, decide};
use crate::kernel::{Cell, Comparison, Decision, Store, Var, View};
use crate::problem::{Goal, Incumbent, Query};
use crate::terms::Rng;
use crate::{Problem, Restarts, ValueChoice};

/// Places in lists of variables, before which there is nothing left to do. Backtracking restores them.
#[derive(Clone, Copy)]
pub(super) struct Cursors {
    guide: Cell,
    neighbourhood: Cell,
    any: Cell,
}

impl Cursors {
    pub fn new(store: &mut Store) -> Self {
        Self { guide: store.new_cell(0), neighbourhood: store.new_cell(0), any: store.new_cell(0) }
    }
}

/// The values that a run wants of the objective at most.
#[derive(Clone, Copy, Default, PartialEq)]
struct Aims {
    to_beat_witness: Option<i64>,
    to_gain_more: Option<i64>,
}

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
    step: ObjectiveStep,
    /// For the runs that follow a strict branching.
    strict_step: ObjectiveStep,
    aims: Aims,
    neighbourhood: Neighbourhood,
    /// All of the problem's, in the order in which they are taken when no conflict has a say.
    vars: Vec<Var>,
    cursors: Cursors,
    rng: Rng,
}

impl Chooser {
    pub fn new(
        problem: &Problem,
        query: &Query,
        (goal, variant): (Goal, usize),
        cursors: Cursors,
        deducer: &mut Deducer,
    ) -> Self {
        let network = &mut deducer.network;
        network.touched = None;
        network.store.set_cell(cursors.neighbourhood, 0);
        network.store.set_cell(cursors.any, 0);
        let is_given = !query.phases.is_empty() || query.default_choice != Default::default();
        let is_strict = is_given && !query.any_order && variant == 0;
        let restarts = if goal == Goal::All { Restarts::Never } else { query.restarts };
        let brancher =
            is_given.then(|| Brancher::new(problem, query, goal, cursors.guide, network));
        let own_restarts = Restarts::Luby(problem.thresholds.restart_conflicts);
        let mut rng = Rng::with_seed(query.seed.wrapping_add(variant as u64));
        let vars = in_own_order(problem, variant, &mut rng);
        let neighbourhood = goal.objective().map(|it| Neighbourhood::new(problem, query, it));
        Self {
            guide: brancher.map(|brancher| Guide::new(brancher, is_strict, restarts)),
            styles: Styles::new((goal, variant), is_given, is_strict, own_restarts),
            run_began: 0,
            conflicts: 0,
            targets: Targets::new(&query.hints, &network.store),
            witness: Witness::None,
            has_solution: false,
            follows_solutions: query.solution_guided,
            objective: goal.objective().zip(query.incumbent.clone()),
            step: ObjectiveStep::eager(),
            strict_step: ObjectiveStep::patient(),
            aims: Aims::default(),
            neighbourhood: neighbourhood.unwrap_or_default(),
            vars,
            cursors,
            rng,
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
        let &(objective, _) = self.objective.as_ref().filter(|_| self.aims != Aims::default())?;
        let (min, max) = store.bounds(objective);
        let aim = [self.aims.to_beat_witness, self.aims.to_gain_more]
            .into_iter()
            .flatten()
            .find(|aim| (min..max).contains(aim))?;
        Some(Decision::new(objective, Comparison::AtMost, aim))
    }

    fn following(&self) -> Following {
        match (self.styles.current, self.witness) {
            (Style::Given, _) => Following::All,
            (_, Witness::Final) => Following::AlongWitness,
            _ => Following::None,
        }
    }

    fn follow(&mut self, deducer: &mut Deducer, depth: u32) -> Option<Decision> {
        let place = (depth, self.following());
        self.guide.as_mut()?.choose(&mut deducer.network, place, |var| self.targets.of(var))
    }

    /// A step towards the best solution, for a variable that the neighbourhood keeps.
    fn keep(&mut self, store: &mut Store) -> Option<Decision> {
        let cursor = self.cursors.neighbourhood;
        let mut rest = self.neighbourhood.kept.iter().enumerate().skip(store.cell(cursor) as usize);
        let found = rest.find_map(|(place, &var)| Some((place, self.targets.step(var, store)?)));
        if !self.neighbourhood.kept.is_empty() {
            store.set_cell(cursor, found.map_or(self.neighbourhood.kept.len(), |it| it.0) as i64);
        }
        found.map(|(_, decision)| decision)
    }

    /// For when no conflict has a say: the first open variable, with the objective last.
    fn any(&mut self, store: &mut Store) -> Option<Decision> {
        let (cursor, objective) = (self.cursors.any, self.objective.as_ref().map(|it| it.0));
        let is_open = |&var: &Var| !store.is_fixed(var) && objective.is_none_or(|it| it.var != var);
        let passed = store.cell(cursor) as usize;
        let view = match self.vars[passed..].iter().position(is_open) {
            Some(more) => {
                let var = self.vars[passed + more];
                store.set_cell(cursor, (passed + more) as i64);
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
        self.step.note_setback();
        self.strict_step.note_setback();
        let guide = self.guide.as_ref().filter(|_| !is_asked_for && self.aims == Aims::default());
        Some(guide.map_or(0, |guide| guide.shared_depth(self.following())))
    }

    /// Takes in a better solution, its own or another search's.
    pub fn note_best(&mut self, cost: i64, store: &Store) {
        let Some((objective, incumbent)) = &self.objective else { return };
        if let Some(guide) = self.guide.as_mut().filter(|_| self.follows_solutions) {
            let values = &incumbent.best().0;
            (0..).zip(values).for_each(|(var, &value)| guide.brancher.hint(Var(var), value));
        }
        self.strict_step.note_improvement(cost, self.conflicts);
        match self.witness {
            Witness::Costing(own) if own < cost => return,
            Witness::Final => return,
            _ if store.bounds(*objective) == (cost, cost) => self.targets.take_from(store),
            _ => self.targets.take(&incumbent.best().0),
        }
        (self.witness, self.has_solution) = (Witness::None, true);
        self.step.note_improvement(cost, self.conflicts);
    }

    /// If the solution in the store may not be reported, takes it as the witness and tells how many
    /// decisions to keep.
    pub fn withhold(&mut self, store: &Store) -> Option<u32> {
        let guide = self.guide.as_mut().filter(|guide| guide.has_strayed())?;
        self.targets.take_from(store);
        match &self.objective {
            Some((objective, incumbent)) if self.witness != Witness::Final => {
                let cost = store.min(*objective);
                incumbent.keep_in_reserve(
                    cost,
                    (0..self.vars.len() as u32).map(|var| store.min(Var(var))),
                );
                (self.witness, self.has_solution) = (Witness::Costing(cost), true);
                self.step.note_improvement(cost, self.conflicts);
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
        (self.witness, self.aims) = (Witness::None, Aims::default());
    }

    /// Begins a run. After an improvement the style stays, since it is working.
    pub fn begin_run(&mut self, store: &mut Store) {
        (self.run_began, self.conflicts, self.aims) = (store.meter.spent(), 0, Aims::default());
        self.neighbourhood.kept.clear();
        store.set_cell(self.cursors.neighbourhood, 0);
        let may_improve = self.has_solution && self.witness != Witness::Final;
        let Some((objective, _)) = self.objective.as_ref().filter(|_| may_improve) else { return };
        let (min, mut max) = store.bounds(*objective);
        if self.styles.current == Style::Given && self.guide.as_ref().is_some_and(|it| it.is_strict)
        {
            self.aims.to_gain_more = self.strict_step.aim(min, max);
            return;
        } else if let Witness::Costing(cost) = self.witness {
            (self.aims.to_beat_witness, max) = (Some(cost - 1), (cost - 1).clamp(min, max));
        }
        self.aims.to_gain_more = match self.styles.current {
            Style::NearBound => Some(min + (max.abs_diff(min) >> (1 + self.rng.below(4))) as i64),
            _ => self.step.aim(min, max),
        };
        if self.styles.current == Style::Neighbourhood {
            self.neighbourhood.draw(&mut self.rng);
        }
    }
}

/// Learners that begin elsewhere meet other conflicts. The model's own variables stay in a row, as
/// those that are declared together tend to belong together.
fn in_own_order(problem: &Problem, variant: usize, rng: &mut Rng) -> Vec<Var> {
    let mut vars = Vec::from_iter((0..problem.domains.len() as u32).map(Var));
    let own = &mut vars[1..=problem.own_vars().len()];
    if variant % 2 == 1 {
        own.reverse();
    }
    if variant > 1 && !own.is_empty() {
        own.rotate_left(rng.below(own.len() as u32) as usize);
    }
    vars
}
