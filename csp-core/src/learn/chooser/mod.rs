//! What the learning search decides next, and when it starts afresh.
//!
//! Between two restarts it keeps to one style. Left to itself, it shares its work among them.

mod decide;
mod runs;

use std::sync::Arc;

use super::deducer::Deducer;
use super::fullest::Fullest;
use super::guide::Guide;
use super::neighbourhood::Neighbourhood;
use super::role::Role;
use super::styles::{Advice, Style, Styles};
use super::targets::Targets;
use crate::branching::{Brancher, ObjectiveStep};
use crate::kernel::{Cell, Literal, Store, Var, View};
use crate::problem::{Goal, Incumbent, Query};
use crate::terms::Rng;
use crate::{Problem, Restarts};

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
    fullest: Fullest,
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
        let is_given = query.has_branching() && role.is_general();
        let is_strict = is_given && !query.any_order && variant == 0;
        let restarts = if goal == Goal::All { Restarts::Never } else { query.restarts };
        let brancher =
            is_given.then(|| Brancher::new(problem, query, goal, cursors.guide, network));
        let hints = query.hints.iter().filter(|_| query.repairs_hints(problem, goal));
        let hints = Vec::from_iter(hints.map(|&(view, value)| Literal::equal(view, value)));
        let own_restarts = Restarts::Luby(problem.thresholds.restart_conflicts);
        let mut rng = Rng::with_seed(query.seed.wrapping_add(variant as u64));
        let vars = in_own_order(problem, variant, &mut rng);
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
            neighbourhood: None,
            is_keeping: false,
            hints,
            fullest: Fullest::default(),
            patience: problem.thresholds.first_solution_delay,
            vars,
            cursors,
            rng,
        }
    }

    /// Sets neighbourhoods up once there is a solution, if a style needs them and there is room.
    pub fn prepare(&mut self, problem: &Problem, query: &Query, store: &mut Store) {
        if self.neighbourhood.is_none()
            && let Some((objective, incumbent)) = &self.objective
            && self.styles.has(Style::Neighbourhood)
            && (self.has_solution || incumbent.cost().is_some())
            && store.meter.can_reserve(Neighbourhood::bytes(problem))
            && store.reserve(Neighbourhood::bytes(problem)).is_ok()
        {
            self.neighbourhood = Some(Neighbourhood::new(problem, query, *objective, store));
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
