//! When the next stage of tuning is due, and what the stages so far have cost.

use crate::method::Scheduler;

/// A search that ends within this many vector instructions is not worth tuning.
const WARM_UP: u64 = 1 << 21;
/// Tuning goes in stages, since another method may finish first and a better solution may shrink
/// the tree. Each may bring its cost to this many times the search so far, which then catches up.
pub(super) const STAGE_FACTOR: u64 = 8;
/// The two rivals for the lanes' work.
const SEARCH: usize = 0;
const TUNING: usize = 1;

/// How far the tuning of a plan has got. Work is in vector instructions.
#[derive(Clone)]
pub(super) struct Tuning {
    /// Tuning is charged all that it was allowed, so that stages stay few.
    scheduler: Scheduler,
    /// The work at which the search's turn ends.
    pub due: u64,
    /// What all stages have cost.
    pub work: f64,
    /// What the stages so far were allowed to cost.
    pub allowed: u64,
    /// The work that the whole search is expected to take on each thread.
    pub estimate: Option<f64>,
}

impl Default for Tuning {
    fn default() -> Self {
        let mut scheduler = Scheduler::new([1.0]);
        scheduler.push(1.0, WARM_UP);
        Self { due: scheduler.due(SEARCH), scheduler, work: 0.0, allowed: 0, estimate: None }
    }
}

impl Tuning {
    /// Counts tuning as having done so much in all.
    pub fn charge(&mut self, work: u64) {
        self.scheduler.set_work(TUNING, work);
        self.due = self.scheduler.due(SEARCH);
    }

    /// Lets the search go on for as long as if it had had this stage.
    pub fn skip_stage(&mut self, searched: u64) {
        self.charge(searched.saturating_mul(STAGE_FACTOR));
    }

    /// There are to be no more stages.
    pub fn end(&mut self) {
        self.scheduler.set_share(TUNING, 0.0);
        self.due = self.scheduler.due(SEARCH);
    }

    /// A better solution has made the estimate too high, so the next stage is brought forward.
    pub fn bring_forward(&mut self, searched: u64) {
        let soon = WARM_UP.max(searched + searched / 4);
        self.charge(self.scheduler.work(TUNING).min(soon));
    }

    /// What holds for another part of the space.
    pub fn inherited(&self) -> Self {
        let mut tuning = Self { allowed: 0, estimate: None, ..self.clone() };
        tuning.charge(WARM_UP);
        tuning
    }
}
