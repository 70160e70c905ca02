//! Tasks that share a resource. A time-table enforces the constraint; reasoning about sets of
//! tasks, which costs more, runs once that has nothing left to say.

mod edge_finding;
mod precedences;
mod sets;
#[cfg(test)]
mod tests;
mod timetable;
mod tree;
mod windows;

use std::sync::Arc;

use self::sets::SetReasoning;
use self::timetable::Timetable;
use super::backoff::Backoff;
use super::{Consistency, Constraint, Global, exprs};
use crate::Expr;
use crate::kernel::{Change, Filter, Installer, Priority, View};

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
}

impl Task {
    /// A task. No solution gives it a negative duration.
    pub fn new(start: impl Into<Expr>, duration: impl Into<Expr>) -> Self {
        Self { start: start.into(), duration: duration.into() }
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
    shared("disjunctive", tasks.into_iter().map(|task| (task, 1)), 1)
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
    shared("cumulative", tasks, capacity)
}

fn shared(
    kind: &'static str,
    tasks: impl IntoIterator<Item = (Task, impl Into<Expr>)>,
    capacity: impl Into<Expr>,
) -> Constraint {
    let tasks =
        tasks.into_iter().flat_map(|(task, demand)| [task.start, task.duration, demand.into()]);
    Constraint::global(Resource { kind }, exprs([capacity]).chain(tasks))
}

/// The operands are the capacity, then each task's start, duration and demand.
struct Resource {
    kind: &'static str,
}

#[derive(Clone, Copy)]
struct Usage<T = View> {
    start: T,
    duration: T,
    demand: T,
}

fn usages<T: Copy>(operands: &[T]) -> impl Iterator<Item = Usage<T>> {
    let (tasks, _) = operands[1..].as_chunks();
    tasks.iter().map(|&[start, duration, demand]| Usage { start, duration, demand })
}

impl Global for Resource {
    fn kind(&self) -> &'static str {
        self.kind
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let load = |time: i64| -> i128 {
            let started = usages(values).filter(|task| task.start <= time);
            let running = started.filter(|task| time.saturating_sub(task.start) < task.duration);
            running.map(|task| i128::from(task.demand)).sum()
        };
        let capacity = i128::from(values[0]);
        capacity >= 0
            && usages(values)
                .all(|task| task.duration >= 0 && task.demand >= 0 && load(task.start) <= capacity)
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let capacity = views[0];
        let timetable = Timetable::new(usages(views).collect(), capacity);
        installer.add(Priority::Costly, timetable).watch(views, Change::Bounds);

        let store = &installer.store;
        let is_real = |task: &Usage| store.max(task.duration) > 0 && store.max(task.demand) > 0;
        let tasks: Vec<_> = usages(views).filter(is_real).collect();
        // No two of the tasks that need more than half of the resource can overlap, and the
        // greatest of the others may not fit beside any of them either.
        let (demand, room) = (|task: &Usage| store.min(task.demand), store.max(capacity));
        let (mut large, small): (Vec<_>, Vec<_>) =
            tasks.iter().partition(|it| demand(it) > room / 2);
        let left_beside = large.iter().map(|task| room.saturating_sub(demand(task))).max();
        let next = small.into_iter().max_by_key(demand);
        large.extend(next.filter(|task| left_beside.is_some_and(|left| demand(task) > left)));
        let one = View::constant(1);
        large.iter_mut().for_each(|task| task.demand = one);
        if large.len() < tasks.len() {
            let filter = SetReasoning::cumulative(&tasks, capacity);
            let steps = (tasks.len() * edge_finding::WALK) as u64;
            match installer.consistency {
                Consistency::Auto => {
                    add_for(&tasks, capacity, Backoff::new(filter, steps), installer)
                }
                _ => add_for(&tasks, capacity, filter, installer),
            }
        }
        if large.len() > 1 {
            add_for(&large, one, SetReasoning::disjunctive(&large), installer);
        }
    }
}

fn add_for(tasks: &[Usage], capacity: View, filter: impl Filter + 'static, to: &mut Installer) {
    let watching = to.add(Priority::Last, filter).watch(&[capacity], Change::Bounds);
    tasks.iter().fold(watching, |watching, task| {
        watching.watch(&[task.start, task.duration, task.demand], Change::Bounds)
    });
}
