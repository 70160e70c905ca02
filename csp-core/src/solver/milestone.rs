//! How an optimisation stands.

use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::Engine;

pub(super) type OnProgress<'a> = Box<dyn FnMut(&Milestone) -> ControlFlow<()> + 'a>;

/// What [`on_progress`](crate::Solver::on_progress) is told. It prints as a line of a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Milestone {
    /// The time since the question was asked.
    pub elapsed: Duration,
    /// That of the best solution so far.
    pub objective: Option<i64>,
    /// No solution is better than this.
    pub bound: i64,
    /// The method that has just found that solution. There is none if it was told of before.
    pub found_by: Option<Engine>,
    /// Of [several objectives](crate::Solver::minimize_in_order), the place of the one that this is about.
    pub rank: usize,
}

impl Milestone {
    /// How far the objective may still be from the optimum.
    pub fn gap(&self) -> Option<u64> {
        self.objective.map(|it| it.abs_diff(self.bound))
    }

    /// The gap as a share of the objective's magnitude, or of 1 if that is 0.
    pub fn relative_gap(&self) -> Option<f64> {
        Some(self.gap()? as f64 / self.objective?.unsigned_abs().max(1) as f64)
    }

    /// Whether there is a gap, and it is within one of these limits.
    pub(super) fn is_within(&self, gap_limit: u64, relative_gap_limit: f64) -> bool {
        self.gap().is_some_and(|gap| {
            gap > 0 && (gap <= gap_limit || self.relative_gap() <= Some(relative_gap_limit))
        })
    }
}

impl fmt::Display for Milestone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let best = self.objective.map_or("-".into(), |it| it.to_string());
        let gap = self.relative_gap().map_or("-".into(), |it| format!("{:.2}%", 100.0 * it));
        let (seconds, bound) = (self.elapsed.as_secs_f64(), self.bound);
        write!(f, "{seconds:7.2} s  best {best:>9}  bound {bound:>9}  gap {gap:>8}")?;
        if self.rank > 0 {
            write!(f, "  of objective {}", self.rank + 1)?;
        }
        self.found_by.map_or(Ok(()), |engine| write!(f, "  found by {engine}"))
    }
}
