//! The ways in which a run between two restarts may search, and how they share the work.

use super::role::Role;
use crate::Restarts;
use crate::method::Scheduler;
use crate::problem::Goal;

/// The first run is so many times shorter, as the lookahead waits for it and gains most early on.
const FIRST_RUN_DIVISOR: u64 = 8;
/// A dive that meets so many conflicts has lost its way.
const DIVE_CONFLICTS: u64 = 10;
/// Branching on fractions builds a tree, which a restart throws away, so its runs are so many times longer.
const FRACTIONAL_FACTOR: u64 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// The atoms of recent conflicts.
    Activity,
    /// The caller's branching.
    Given,
    /// Most of the best solution is kept, and the rest searched.
    Neighbourhood,
    /// The objective is sent near its bound, so that a failure raises that.
    NearBound,
    /// The relaxation's fractional values, for the bound.
    Fractional,
    /// The same, for a solution.
    Dive,
    /// As many of the hinted values are kept as can be.
    Hint,
    /// By activity, with the values of the fullest assignment so far.
    Fullest,
}

use Style::{Activity, Dive, Fractional, Fullest, Given, Hint, NearBound, Neighbourhood};

/// Styles, each with its share of the work.
type Mix = &'static [(Style, u16)];

/// By variant: a mix, then one that improves solutions, then one that raises the bound.
const GENERAL: [Mix; 3] = [
    &[(Hint, 8), (Given, 4), (Activity, 8), (Neighbourhood, 4), (NearBound, 1), (Fullest, 16)],
    &[(Hint, 8), (Activity, 4), (Neighbourhood, 12), (Fullest, 4)],
    &[(Given, 1), (Activity, 8), (NearBound, 8)],
];
/// Where the caller's branching must be followed, and the others can only refute for it.
const STRICT: Mix = &[(Given, 8), (Activity, 8), (Neighbourhood, 2)];
/// Until there is a solution it is a second order of search, mostly by activity, as the general
/// learner then favours the fullest assignment. After that, all else gets next to nothing.
const NEIGHBOURHOODS: Mix = &[(Activity, 8), (Fullest, 1), (Neighbourhood, 1600)];

/// What the caller has said about the search.
#[derive(Clone, Copy)]
pub(super) struct Advice {
    pub has_branching: bool,
    pub is_strict: bool,
    pub has_hints: bool,
}

/// How far a search has come, which decides what styles are of use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Early,
    /// It has long had no solution.
    Stuck,
    /// It has a solution that may be improved.
    Improving,
}

pub(super) struct Styles {
    /// The first begins.
    mix: Vec<(Style, u16)>,
    scheduler: Scheduler,
    /// By place in the mix.
    runs: Vec<u64>,
    place: usize,
    restarts: Restarts,
}

impl Styles {
    pub fn new(goal: Goal, role: Role, advice: Advice, restarts: Restarts) -> Self {
        let mix: Mix = match role {
            Role::Relaxation => &[(Dive, 1), (Fractional, 8), (Activity, 2), (Neighbourhood, 2)],
            Role::Cores => &[(Activity, 1)],
            Role::Neighbourhoods(_) => NEIGHBOURHOODS,
            Role::General(variant) if !advice.is_strict => GENERAL[variant % GENERAL.len()],
            // An enumeration would need a witness for each of its solutions.
            Role::General(_) if goal == Goal::All => &[(Given, 1)],
            Role::General(_) => STRICT,
        };
        let applies = |&(style, _): &(Style, u16)| match style {
            Given => advice.has_branching,
            Hint => advice.has_hints,
            Fullest => goal != Goal::All,
            _ => true,
        };
        let mix = Vec::from_iter(mix.iter().copied().filter(applies));
        let (scheduler, runs) = (Scheduler::new(mix.iter().map(|_| 0.0)), vec![0; mix.len()]);
        let mut styles = Self { mix, scheduler, runs, place: 0, restarts };
        styles.admit(Stage::Early);
        styles
    }

    pub fn current(&self) -> Style {
        self.mix[self.place].0
    }

    pub fn has(&self, style: Style) -> bool {
        self.mix.iter().any(|it| it.0 == style)
    }

    /// How many conflicts the current run may have. A neighbourhood has its own limits.
    pub fn allowance(&self) -> u64 {
        let usual = self.restarts.allowance(self.runs[self.place]);
        match self.current() {
            Dive => DIVE_CONFLICTS,
            Fractional => FRACTIONAL_FACTOR * usual,
            Activity if self.runs.iter().all(|&it| it == 0) => usual.div_ceil(FIRST_RUN_DIVISOR),
            _ => usual,
        }
    }

    /// The run has used up its conflicts, in so many steps.
    pub fn end_run(&mut self, work: u64) {
        self.scheduler.add_work(self.place, work);
        self.runs[self.place] += 1;
    }

    fn admit(&mut self, stage: Stage) {
        for (place, &(style, share)) in self.mix.iter().enumerate() {
            let is_of_use = match style {
                Neighbourhood | NearBound => stage == Stage::Improving,
                Hint => stage != Stage::Improving,
                Fullest => stage == Stage::Stuck,
                _ => true,
            };
            if is_of_use {
                self.scheduler.admit(place, share.into());
            } else {
                self.scheduler.set_share(place, 0.0);
            }
        }
    }

    pub fn take_next(&mut self, stage: Stage) {
        self.admit(stage);
        self.place = self.scheduler.next().expect("a style");
    }
}
