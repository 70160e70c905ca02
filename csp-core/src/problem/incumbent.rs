use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The best solution so far and the proved bound, shared by every search that minimises one cost.
pub(crate) struct Incumbent {
    cost: AtomicI64,
    floor: AtomicI64,
    /// By `Var`.
    values: Mutex<Vec<i64>>,
}

impl Incumbent {
    /// No solution costs less than `floor`.
    pub fn new(floor: i64) -> Self {
        Self { cost: i64::MAX.into(), floor: floor.into(), values: Mutex::default() }
    }

    pub fn cost(&self) -> Option<i64> {
        Some(self.cost.load(Relaxed)).filter(|&cost| cost != i64::MAX)
    }

    pub fn values(&self) -> MutexGuard<'_, Vec<i64>> {
        self.values.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps a solution if it is better, and tells whether it is.
    pub fn offer(&self, cost: i64, values: &[i64]) -> bool {
        let mut best = self.values();
        let is_better = cost < self.cost.fetch_min(cost, Relaxed);
        if is_better {
            values.clone_into(&mut best);
        }
        is_better
    }

    /// No solution costs less than this.
    pub fn floor(&self) -> i64 {
        self.floor.load(Relaxed).min(self.cost.load(Relaxed))
    }

    /// No solution that is better than the best so far costs less than `floor`.
    pub fn raise_floor(&self, floor: i64) {
        self.floor.fetch_max(floor, Relaxed);
    }
}
