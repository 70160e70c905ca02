//! What part of its share a method that only optimises has earned. Most models suit at most one of them.

use super::role::Role;
use crate::Engine;

/// However little it promises, it keeps this part.
const MIN_PART: f64 = 1.0 / 32.0;
/// The part while there is no solution to measure a raised bound against.
const PART_WITHOUT_SOLUTION: f64 = 0.25;
/// The part of a relaxation that has found the best solution, and of one that is too young to judge.
const PART_ON_TRIAL: f64 = 0.5;
/// About the steps that it takes to solve a relaxation of moderate size, and to dive in it.
const STEPS_TO_JUDGE: f64 = 2e7;
/// A relaxation that closes less of the gap is judged as soon as it is solved.
const MIN_CLOSED: f64 = 0.05;
/// Neighbourhoods keep this part once they stop improving, as a poor solution may be hard to leave.
const MIN_PART_TO_IMPROVE: f64 = 0.2;
/// Costs are integers, so a bound that moves by less has said nothing new.
const MIN_MOVE: f64 = 0.5;

/// How a method stands at the end of a turn.
pub(super) struct Standing {
    pub spent: u64,
    /// Its own, if it has a relaxation or cores.
    pub bound: Option<f64>,
    pub has_branched: bool,
    /// The cost of the best solution, and who found it.
    pub best: Option<(i64, Engine)>,
}

pub(super) struct Promise {
    role: Role,
    /// The bound that propagation alone gives.
    first_bound: f64,
    /// What shows its progress: its bound or, if it has none, the best cost.
    watched: f64,
    /// Its steps when that last moved.
    moved_at: f64,
}

impl Promise {
    pub fn new(role: Role, first_bound: i64) -> Self {
        Self { role, first_bound: first_bound as f64, watched: f64::INFINITY, moved_at: 0.0 }
    }

    pub fn part(&mut self, Standing { spent, bound, has_branched, best }: Standing) -> f64 {
        let (spent, first) = (spent as f64, self.first_bound);
        let watched = bound.or(best.map(|it| it.0 as f64)).unwrap_or(first);
        if (watched - self.watched).abs() > MIN_MOVE {
            (self.watched, self.moved_at) = (watched, spent);
        }
        let gain = bound.map_or(0.0, |bound| bound - first);
        let is_moving = self.moved_at > spent / 2.0;
        // The share of the gap that its bound closes.
        let closed = best.map(|it| (gain / (it.0 as f64 - first).max(1.0)).clamp(0.0, 1.0));
        let part = match (self.role, closed) {
            // The time to a first solution varies widely with the order, so a second order pays.
            (Role::Neighbourhoods(_), None) => 1.0,
            (_, None) if gain > MIN_MOVE => PART_WITHOUT_SOLUTION,
            (_, None) => 0.0,
            // Cores raise their bound step by step, so while they do, even a little promises much.
            (Role::Cores, Some(closed)) if is_moving => closed.sqrt(),
            (Role::Cores, Some(closed)) => closed * closed,
            // A relaxation must close nearly all of it to repay its slower nodes.
            (Role::Relaxation, Some(closed)) => (closed * closed) * (closed * closed),
            _ => ((self.moved_at + STEPS_TO_JUDGE / 2.0) / spent).max(MIN_PART_TO_IMPROVE),
        };
        let trial = match best {
            _ if self.role != Role::Relaxation => 0.0,
            Some((_, Engine::Relaxation)) => 1.0,
            // A bound that has lately risen is not the last word, and a dive has yet to follow it.
            _ if gain > MIN_MOVE && is_moving => (2.0 * STEPS_TO_JUDGE / spent).min(1.0),
            _ if has_branched && closed.is_none_or(|it| it < MIN_CLOSED) => 0.0,
            _ => ((STEPS_TO_JUDGE / spent) * (STEPS_TO_JUDGE / spent)).min(1.0),
        };
        part.max(PART_ON_TRIAL * trial).clamp(MIN_PART, 1.0)
    }
}
