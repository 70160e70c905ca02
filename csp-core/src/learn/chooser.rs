//! What the learning search decides next, and when it starts afresh.
//!
//! Between two restarts it keeps to one style. Left to itself, it shares its work among them.

use std::sync::Arc;

use super::advisor::{Advisor, Branching};
use super::deducer::Deducer;
use super::furthest::Furthest;
use super::guide::{Following, Guide};
use super::neighbourhood::Neighbourhood;
use super::role::Role;
use super::styles::{Advice, Stage, Style, Styles};
use super::targets::Targets;
use crate::branching::{Brancher, ObjectiveStep, decide};
use crate::kernel::{Cell, Comparison, Decision, Literal, Store, Var, View};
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
    neighbourhood: Option<Neighbourhood>,
    /// Whether the last decision was to keep something of the best solution.
    is_keeping: bool,
    hints: Vec<Literal>,
    furthest: Furthest,
    /// With no solution after so many steps, it is stuck.
    patience: u64,
    /// All of the problem's, in the order in which they are taken when no conflict has a say.
    vars: Vec<Var>,
    cursors: Cursors,
    rng: Rng,
}

impl Chooser {
    pub fn new(
        problem: &Problem,
        query: &Query,
        (goal, role): (Goal, Role),
        cursors: Cursors,
        deducer: &mut Deducer,
    ) -> Self {
        let (network, variant) = (&mut deducer.network, role.variant());
        network.touched = None;
        network.store.set_cell(cursors.neighbourhood, 0);
        network.store.set_cell(cursors.any, 0);
        let is_given = query.has_branching() && matches!(role, Role::General(_));
        let is_strict = is_given && !query.any_order && variant == 0;
        let restarts = if goal == Goal::All { Restarts::Never } else { query.restarts };
        let brancher =
            is_given.then(|| Brancher::new(problem, query, goal, cursors.guide, network));
        let hints = query.hints.iter().filter(|_| query.repairs_hints(problem, goal));
        let hints = Vec::from_iter(hints.map(|&(view, value)| Literal::equal(view, value)));
        let own_restarts = Restarts::Luby(problem.thresholds.restart_conflicts);
        let mut rng = Rng::with_seed(query.seed.wrapping_add(variant as u64));
        let vars = in_own_order(problem, variant, &mut rng);
        let neighbourhood =
            goal.objective().map(|it| Neighbourhood::new(problem, query, it, &mut network.store));
        Self {
            guide: brancher.map(|brancher| Guide::new(brancher, is_strict, restarts)),
            styles: Styles::new(
                goal,
                role,
                Advice { has_branching: is_given, is_strict, has_hints: !hints.is_empty() },
                own_restarts,
            ),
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
            neighbourhood,
            is_keeping: false,
            hints,
            furthest: Furthest::default(),
            patience: problem.thresholds.first_solution_delay,
            vars,
            cursors,
            rng,
        }
    }

    /// The next decision after so many, unless every variable is fixed.
    pub fn choose(
        &mut self,
        deducer: &mut Deducer,
        mut advisor: Option<&mut (dyn Advisor + '_)>,
        depth: u32,
    ) -> Option<Decision> {
        self.guide.iter_mut().for_each(|guide| guide.arrive(depth));
        let decision = (self.pursue_aim(deducer.store()))
            .or_else(|| self.follow(deducer, depth))
            .or_else(|| self.keep(&mut deducer.network.store));
        let passed = deducer.store().cell(self.cursors.neighbourhood) as usize;
        self.is_keeping =
            decision.is_some() && self.neighbourhood.as_ref().is_some_and(|it| passed < it.kept);
        let decision =
            decision.or_else(|| self.round(advisor.as_deref_mut()?, &mut deducer.network.store));
        if decision.is_some() {
            return decision;
        }
        // The value that this run prefers to the target.
        let leaning = |var| match self.styles.current {
            Style::Furthest if !self.has_solution => self.furthest.value(var),
            _ => advisor.as_ref()?.value(var),
        };
        if let Some(atom) = deducer.activity.best(&deducer.atoms) {
            let literal = deducer.atoms.literal(atom);
            let target = leaning(literal.var).or_else(|| self.targets.of(literal.var));
            let is_wanted = target.is_none_or(|value| literal.allows(value));
            return Some(if is_wanted { literal } else { !literal }.into());
        }
        let store = &mut deducer.network.store;
        let view = self.first_open(store)?;
        let mut targets = leaning(view.var).into_iter().chain(self.targets.of(view.var));
        match targets.find(|&it| {
            self.objective.as_ref().is_none_or(|it| it.0 != view) && store.contains(view.var, it)
        }) {
            Some(value) => Some(Decision::new(view.var, Comparison::Equal, value)),
            None => Some(least(view, store, &mut self.rng)),
        }
    }

    /// A step away from a fractional value of the relaxation.
    fn round(&self, advisor: &mut dyn Advisor, store: &mut Store) -> Option<Decision> {
        let branching = match self.styles.current {
            Style::Activity => return None,
            Style::Dive => Branching::Dive,
            _ => Branching::Pseudocosts,
        };
        advisor.choose(branching, &|var| self.targets.of(var), store).map(Into::into)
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

    /// The next of the hints, or of the neighbourhood's wishes, that is still open.
    fn keep(&mut self, store: &mut Store) -> Option<Decision> {
        let kept = match self.styles.current {
            Style::Neighbourhood => &self.neighbourhood.as_ref()?.wishes,
            Style::Hint if !self.has_solution => &self.hints,
            _ => return None,
        };
        let cursor = self.cursors.neighbourhood;
        let passed = store.cell(cursor) as usize;
        let more = kept.get(passed..)?.iter().take_while(|&&it| store.truth(it).is_some()).count();
        if more > 0 {
            store.set_cell(cursor, (passed + more) as i64);
        }
        kept.get(passed + more).map(|&literal| literal.into())
    }

    /// For when no conflict has a say: the first open variable, with the objective last.
    fn first_open(&self, store: &mut Store) -> Option<View> {
        let (cursor, objective) = (self.cursors.any, self.objective.as_ref().map(|it| it.0));
        let is_open = |&var: &Var| !store.is_fixed(var) && objective.is_none_or(|it| it.var != var);
        let passed = store.cell(cursor) as usize;
        let Some(more) = self.vars[passed..].iter().position(is_open) else {
            return objective.filter(|&it| !store.is_fixed(it));
        };
        store.set_cell(cursor, (passed + more) as i64);
        Some(self.vars[passed + more].into())
    }

    /// A conflict has come with these domains.
    pub fn note_failure(&mut self, store: &mut Store) {
        if self.styles.current == Style::Furthest {
            self.furthest.note_failure(store);
        }
    }

    /// The nogood of a conflict is about these variables.
    pub fn note_conflict(&mut self, vars: impl Iterator<Item = Var>) {
        self.conflicts += 1;
        self.neighbourhood.iter_mut().for_each(|it| it.note_conflict(self.is_keeping));
        if let Some(guide) = &mut self.guide {
            guide.note_conflict(vars);
        }
    }

    /// Ends the run if it is time to, and then tells how many of its decisions the next one keeps.
    pub fn end_run(&mut self, spent: u64) -> Option<u32> {
        let is_asked_for = self.guide.as_mut().is_some_and(Guide::take_restart);
        let is_spent = match &self.neighbourhood {
            Some(neighbourhood) if self.styles.current == Style::Neighbourhood => {
                neighbourhood.is_spent()
            }
            _ => self.conflicts >= self.styles.allowance(),
        };
        if !is_asked_for && !is_spent {
            return None;
        }
        self.styles.end_run(spent - self.run_began);
        self.styles.take_next(match self.has_solution {
            true if self.witness != Witness::Final => Stage::Improving,
            false if spent >= self.patience => Stage::Stuck,
            _ => Stage::Early,
        });
        self.step.note_setback();
        self.strict_step.note_setback();
        let guide = self.guide.as_ref().filter(|_| !is_asked_for && self.aims == Aims::default());
        Some(guide.map_or(0, |guide| guide.shared_depth(self.following())))
    }

    /// Takes in a better solution: its own, which is in the store, or another search's.
    pub fn note_best(&mut self, cost: i64, is_own: bool, store: &Store) {
        let Some((_, incumbent)) = &self.objective else { return };
        if let Some(guide) = self.guide.as_mut().filter(|_| self.follows_solutions) {
            let values = &incumbent.best().0;
            (0..).zip(values).for_each(|(var, &value)| guide.brancher.hint(Var(var), value));
        }
        self.strict_step.note_improvement(cost, self.conflicts);
        match self.witness {
            Witness::Costing(own) if own < cost => return,
            Witness::Final => return,
            _ if is_own => {
                self.targets.take_from(store);
                self.neighbourhood.iter_mut().for_each(|it| it.end_run(true, store));
            }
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
            self.styles.take_next(Stage::Early);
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
        self.neighbourhood.iter_mut().for_each(|it| it.end_run(false, store));
        store.set_cell(self.cursors.neighbourhood, 0);
        if self.styles.current == Style::Hint && !self.has_solution {
            // A wrong one that came early may have been in the way.
            self.rng.shuffle(&mut self.hints);
        }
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
        if let Some(neighbourhood) =
            self.neighbourhood.as_mut().filter(|_| self.styles.current == Style::Neighbourhood)
        {
            neighbourhood.draw(
                &self.targets.solution(self.vars.len()),
                &self.targets,
                store,
                &mut self.rng,
            );
        }
    }
}

/// A step towards the view's least value. A bound makes more general nogoods than a value.
fn least(view: View, store: &Store, rng: &mut Rng) -> Decision {
    let decision = decide(ValueChoice::Auto, view, store, rng);
    let is_least = decision.comparison == Comparison::Equal && decision.value == store.min(view);
    if is_least { Decision { comparison: Comparison::AtMost, ..decision } } else { decision }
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
