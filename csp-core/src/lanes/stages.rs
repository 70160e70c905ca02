//! When the next stage of tuning is due, and what the stages so far have cost.

use crate::method::Scheduler;

/// A search that ends within this many vector instructions is not worth tuning.
const WARM_UP: u64 = 1 << 21;
/// The two rivals for the lanes' work.
const SEARCH: usize = 0;
pub(super) const TUNING: usize = 1;

/// How far the tuning of a plan has got. Work is in vector instructions.
#[derive(Clone)]
pub(super) struct Tuning {
    /// Tuning is charged all that it was allowed, so that stages stay few.
    pub scheduler: Scheduler,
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
        Self { scheduler, work: 0.0, allowed: 0, estimate: None }
    }
}

impl Tuning {
    /// Whether the next stage is due after so much search.
    pub fn is_due(&mut self, searched: u64) -> bool {
        self.scheduler.set_work(SEARCH, searched);
        self.scheduler.next() == Some(TUNING)
    }

    /// There are to be no more stages.
    pub fn end(&mut self) {
        self.scheduler.set_share(TUNING, 0.0);
    }

    /// A better solution has made the estimate too high, so the next stage is brought forward.
    pub fn bring_forward(&mut self, searched: u64) {
        let soon = WARM_UP.max(searched + searched / 4);
        self.scheduler.set_work(TUNING, self.scheduler.work(TUNING).min(soon));
    }

    /// What holds for another part of the space.
    pub fn inherited(&self) -> Self {
        let mut scheduler = self.scheduler.clone();
        scheduler.set_work(TUNING, WARM_UP);
        Self { scheduler, work: self.work, ..Self::default() }
    }
}
