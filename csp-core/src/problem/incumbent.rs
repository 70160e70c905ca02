use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The best solution so far and the proved bound, shared by every search that minimises one cost.
pub(crate) struct Incumbent {
    cost: AtomicI64,
    floor: AtomicI64,
    /// By `Var`.
    values: Mutex<Vec<i64>>,
    /// A solution that the caller's branching has not led to, with its cost.
    reserve: Mutex<Option<(i64, Vec<i64>)>>,
}

impl Incumbent {
    /// No solution costs less than `floor`.
    pub fn new(floor: i64) -> Self {
        let (values, reserve) = Default::default();
        Self { cost: i64::MAX.into(), floor: floor.into(), values, reserve }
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

    /// Keeps a solution for when a limit ends the search before it has reported one as good.
    pub fn keep_in_reserve(&self, cost: i64, values: impl Iterator<Item = i64>) {
        let mut reserve = self.reserve.lock().unwrap_or_else(PoisonError::into_inner);
        if reserve.as_ref().is_none_or(|kept| cost < kept.0) {
            *reserve = Some((cost, values.collect()));
        }
    }

    pub fn offer_reserve(&self) {
        let reserve = self.reserve.lock().unwrap_or_else(PoisonError::into_inner).take();
        reserve.inspect(|(cost, values)| _ = self.offer(*cost, values));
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
