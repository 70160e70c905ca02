use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::terms::Engine;

/// The best solution so far and the proved bound, shared by every search that minimises one cost.
pub(crate) struct Incumbent {
    cost: AtomicI64,
    floor: AtomicI64,
    /// By `Var`, with the method that found them.
    best: Mutex<(Vec<i64>, Engine)>,
    /// A solution that learning found apart from the caller's branching, with its cost.
    reserve: Mutex<Option<(i64, Vec<i64>)>>,
}

impl Incumbent {
    /// No solution costs less than `floor`.
    pub fn new(floor: i64) -> Self {
        let (best, reserve) = Default::default();
        Self { cost: i64::MAX.into(), floor: floor.into(), best, reserve }
    }

    pub fn cost(&self) -> Option<i64> {
        Some(self.cost.load(Relaxed)).filter(|&cost| cost != i64::MAX)
    }

    pub fn best(&self) -> MutexGuard<'_, (Vec<i64>, Engine)> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps a solution if it is better, and tells whether it is.
    pub fn offer(&self, cost: i64, values: &[i64], finder: Engine) -> bool {
        let mut best = self.best();
        let is_better = cost < self.cost.fetch_min(cost, Relaxed);
        if is_better {
            values.clone_into(&mut best.0);
            best.1 = finder;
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
        reserve.inspect(|(cost, values)| _ = self.offer(*cost, values, Engine::Learning));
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
