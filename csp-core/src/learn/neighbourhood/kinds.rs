//! The kinds of neighbourhood, how much each frees, and which comes next.

use crate::method::Scheduler;

/// A run ends after so many conflicts among what it keeps, and the next of its kind frees more.
const MAX_KEPT_CONFLICTS: u64 = 10;
/// It also ends after so many in the freed part, and the next frees less.
const MAX_FREE_CONFLICTS: u64 = 40;
/// The share that a kind frees at first, and by what factor that then moves.
const FIRST_SIZE: f64 = 0.2;
const GROWTH: f64 = 1.15;
/// It stays between these, so that it can soon come back.
const SIZES: (f64, f64) = (1e-3, 0.9);
/// An improvement gives its kind so many more shares of the work, which fade by this factor in each run.
const REWARD: f64 = 2.0;
const FADING: f64 = 0.95;

/// What is freed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Scattered,
    Stretch,
    /// Around any variable, in the graph of the constraints.
    Near,
    /// The same around a part of the objective that is not at its least.
    Costly,
    Window,
    Values,
    Route,
    /// Tasks outside a window keep only their order.
    Schedule,
    /// Times may all move a little.
    Band,
}

const SHAPES: [Shape; 9] = {
    use Shape::*;
    [Scattered, Stretch, Near, Costly, Window, Values, Route, Schedule, Band]
};

/// Which variables are kept, outside the freed part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pool {
    All,
    /// Those of one group. Where the others follow from these, keeping them would leave nothing free.
    Group,
    /// The Booleans that are true. Keeping the false ones would leave a freed choice nowhere to go.
    Chosen,
}

#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub shape: Shape,
    pub pool: Pool,
    /// The share that it frees.
    pub size: f64,
    reward: f64,
}

/// A search of one neighbourhood.
#[derive(Clone, Copy, Default)]
struct Run {
    /// Of its kind.
    place: usize,
    began: u64,
    kept_conflicts: u64,
    free_conflicts: u64,
}

pub(in crate::learn) struct Kinds {
    all: Vec<Kind>,
    scheduler: Scheduler,
    /// The latest.
    run: Run,
    is_running: bool,
    has_improved: bool,
}

impl Kinds {
    pub(super) fn new(fits: &dyn Fn(Shape, Pool) -> bool) -> Self {
        let mut all = Vec::new();
        for shape in SHAPES {
            let pools =
                [Pool::All, Pool::Group, Pool::Chosen].into_iter().filter(|&it| fits(shape, it));
            all.extend(pools.map(|pool| Kind { shape, pool, size: FIRST_SIZE, reward: 0.0 }));
        }
        let scheduler = Scheduler::new(all.iter().map(|_| 1.0));
        Self { all, scheduler, run: Run::default(), is_running: false, has_improved: false }
    }

    /// Gives the kind to draw, or none if the last run improved, as the same neighbourhood then stays.
    pub(super) fn begin_run(&mut self, spent: u64) -> Option<Kind> {
        let stays = std::mem::take(&mut self.has_improved);
        let place = if stays { self.run.place } else { self.scheduler.next().expect("a kind") };
        (self.run, self.is_running) = (Run { place, began: spent, ..Run::default() }, true);
        (!stays).then_some(self.all[place])
    }

    /// A conflict followed a decision that keeps something, or another.
    pub fn note_conflict(&mut self, is_kept: bool) {
        self.run.kept_conflicts += u64::from(is_kept);
        self.run.free_conflicts += u64::from(!is_kept);
    }

    pub fn is_spent(&self) -> bool {
        self.run.kept_conflicts >= MAX_KEPT_CONFLICTS
            || self.run.free_conflicts >= MAX_FREE_CONFLICTS
    }

    /// Ends the run under way, if there is one.
    pub fn end_run(&mut self, has_improved: bool, spent: u64) {
        if !std::mem::take(&mut self.is_running) {
            return;
        }
        self.has_improved = has_improved;
        let (is_spent, Run { place, began, kept_conflicts, .. }) = (self.is_spent(), self.run);
        let Kind { size, reward, .. } = &mut self.all[place];
        *reward = *reward * FADING + if has_improved { REWARD } else { 0.0 };
        if is_spent {
            let is_small = kept_conflicts >= MAX_KEPT_CONFLICTS;
            *size = (*size * if is_small { GROWTH } else { 1.0 / GROWTH }).clamp(SIZES.0, SIZES.1);
        }
        self.scheduler.add_work(place, ((spent - began) as f64 / (1.0 + *reward)) as u64);
    }
}
