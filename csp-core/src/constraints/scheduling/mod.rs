//! Tasks that share a resource. A time-table enforces the constraint; reasoning about sets of
//! tasks, which costs more, runs once that has nothing left to say.

mod apart;
mod arguments;
mod edge_finding;
mod orders;
mod precedences;
mod rectangles;
mod resource;
mod sets;
mod spacing;
#[cfg(test)]
mod tests;
mod timetable;
mod tree;
mod usage;
mod windows;

use std::sync::Arc;

pub use self::rectangles::{Rectangle, no_overlap};
use self::resource::Resource;
use super::Constraint;
use crate::{Condition, Domain, Expr};

/// Something that runs from `start` until just before `start + duration`.
///
/// ```
/// use csp_core::{Model, Task, disjunctive};
///
/// let mut model = Model::new();
/// let hours = model.int_var(1..=8);
/// let (meeting, lunch) = (Task::new(9, hours), Task::new(12, 1));
/// model.post(disjunctive([meeting, lunch]));
/// assert_eq!(model.compile()?.solutions().count(), 3);
/// # Ok::<(), csp_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Task {
    start: Expr,
    duration: Expr,
    presence: Option<Expr>,
}

impl Task {
    /// A task. No solution gives it a negative duration.
    pub fn new(start: impl Into<Expr>, duration: impl Into<Expr>) -> Self {
        Self { start: start.into(), duration: duration.into(), presence: None }
    }

    /// A task that runs only if `presence` is true. Otherwise it uses no resource, and its start is
    /// free. Even then, no solution gives it a negative duration or demand.
    ///
    /// ```
    /// use csp_core::{Model, Task, disjunctive};
    ///
    /// // A call of two hours fits into the morning only without the meeting.
    /// let mut model = Model::new();
    /// let (start, meets) = (model.int_var(9..=10), model.bool_var());
    /// model.post(disjunctive([Task::new(start, 2), Task::optional(10, 1, meets)]));
    /// assert_eq!(model.compile()?.solutions().count(), 2);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn optional(
        start: impl Into<Expr>,
        duration: impl Into<Expr>,
        presence: impl Into<Condition>,
    ) -> Self {
        Self { presence: Some(presence.into().into()), ..Self::new(start, duration) }
    }
}

/// No two of `tasks` run at the same time. A task of duration 0 never runs, so it fits anywhere.
///
/// ```
/// use csp_core::{Model, Task, disjunctive};
///
/// let mut model = Model::new();
/// let talks = [1, 2, 3].map(|hours| Task::new(model.int_var(0..=6 - hours), hours));
/// model.post(disjunctive(talks));
/// assert_eq!(model.compile()?.solutions().count(), 6);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn disjunctive(tasks: impl IntoIterator<Item = Task>) -> Constraint {
    shared("disjunctive", tasks.into_iter().map(|task| (task, 1)), 1, None)
}

/// Like [`disjunctive`], on a machine that takes time to change over. If task `j` runs after task
/// `i`, next or later, it starts at least `setups[i][j]` after that ends.
///
/// ```
/// use csp_core::{Model, Task, disjunctive_with_setups};
///
/// // Going from black to white paint takes two hours of cleaning, and the other way none.
/// let mut model = Model::new();
/// let [white, black] = model.int_vars(0..=2);
/// model.post(disjunctive_with_setups([Task::new(white, 1), Task::new(black, 1)], [[0, 0], [2, 0]]));
/// assert!(model.compile()?.solutions().all(|it| it[white] < it[black]));
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn disjunctive_with_setups(
    tasks: impl IntoIterator<Item = Task>,
    setups: impl IntoIterator<Item = impl AsRef<[i64]>>,
) -> Constraint {
    const KIND: &str = "disjunctive_with_setups";
    let (tasks, rows) = (Vec::from_iter(tasks), Vec::from_iter(setups));
    let (count, times) =
        (tasks.len(), Arc::<[i64]>::from_iter(rows.iter().flat_map(|it| it.as_ref()).copied()));
    if rows.len() != count || rows.iter().any(|row| row.as_ref().len() != count) {
        Constraint::malformed(
            KIND,
            format!("{count} tasks need {count} rows of {count} set-up times"),
        )
    } else if let Some(time) = times.iter().find(|it| !(0..=Domain::MAX).contains(it)) {
        Constraint::malformed(KIND, format!("the set-up time {time} is not from 0 to 2^62"))
    } else {
        shared(KIND, tasks.into_iter().map(|task| (task, 1)), 1, Some(times))
    }
}

/// At all times, the demands of the running tasks total at most `capacity`. Each item is a task
/// and its demand. Neither a demand nor the capacity is negative in any solution.
///
/// By default, edge-finding runs less often while it achieves nothing. With any other
/// [consistency](Constraint::with_consistency) it always runs.
///
/// ```
/// use csp_core::{Model, Task, cumulative};
///
/// // Three movers, and jobs of an hour that need one, two and three of them.
/// let mut model = Model::new();
/// let jobs = [1, 2, 3].map(|movers| (Task::new(model.int_var(9..=10), 1), movers));
/// model.post(cumulative(jobs, 3));
/// assert_eq!(model.compile()?.solutions().count(), 2);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn cumulative(
    tasks: impl IntoIterator<Item = (Task, impl Into<Expr>)>,
    capacity: impl Into<Expr>,
) -> Constraint {
    shared("cumulative", tasks, capacity, None)
}

fn shared(
    kind: &'static str,
    tasks: impl IntoIterator<Item = (Task, impl Into<Expr>)>,
    capacity: impl Into<Expr>,
    setups: Option<Arc<[i64]>>,
) -> Constraint {
    let (mut operands, mut presences) = (vec![capacity.into()], Vec::new());
    for (task, demand) in tasks {
        operands.extend([task.start, task.duration, demand.into()]);
        presences.push(task.presence);
    }
    let tasks = presences.len();
    if presences.iter().any(Option::is_some) {
        operands.extend(presences.into_iter().map(|it| it.unwrap_or(1.into())));
    }
    Constraint::global(Resource { kind, tasks, setups }, operands)
}
