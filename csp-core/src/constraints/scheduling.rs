//! Tasks that share a resource.

use crate::Expr;
use crate::constraints::predicate::checked;
use crate::constraints::{Constraint, exprs};

/// Something that runs from `start` until just before `start + duration`.
#[derive(Clone, Debug)]
pub struct Task {
    start: Expr,
    duration: Expr,
}

impl Task {
    /// A task. No solution gives it a negative duration.
    pub fn new(start: impl Into<Expr>, duration: impl Into<Expr>) -> Self {
        Self { start: start.into(), duration: duration.into() }
    }
}

/// No two of `tasks` run at the same time. A task of duration 0 never runs, so it fits anywhere.
pub fn disjunctive(tasks: impl IntoIterator<Item = Task>) -> Constraint {
    cumulative(tasks.into_iter().map(|task| (task, 1)), 1)
}

/// At all times, the demands of the running tasks total at most `capacity`. Each item is a task
/// and its demand. Neither a demand nor the capacity is negative in any solution.
pub fn cumulative(
    tasks: impl IntoIterator<Item = (Task, impl Into<Expr>)>,
    capacity: impl Into<Expr>,
) -> Constraint {
    let tasks =
        tasks.into_iter().flat_map(|(task, demand)| [task.start, task.duration, demand.into()]);
    checked("cumulative", exprs([capacity]).chain(tasks), |v| {
        let load = |time: i64| -> i128 {
            let running =
                v[1..].chunks(3).filter(|it| it[0] <= time && time.abs_diff(it[0]) < it[1] as u64);
            running.map(|it| i128::from(it[2])).sum()
        };
        v[0] >= 0
            && v[1..].chunks(3).all(|it| it[1] >= 0 && it[2] >= 0 && load(it[0]) <= v[0].into())
    })
}
