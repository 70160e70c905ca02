//! Overload checking and edge-finding. The tasks due by some deadline must fit before it. If they
//! would not with one more task, that task ends after them all, which pushes its start. If it
//! is optional and due by then too, it is absent.

use super::tree::{Load, Loads, Summary, Tree};
use super::windows::{Window, Windows};
use crate::kernel::{Conflict, Store};

/// The steps of one walk through a tree, roughly.
pub(super) const WALK: usize = 32;

pub(super) fn load(task: &Window, capacity: i128) -> Load {
    Load { energy: task.energy(), reach: capacity * task.release + task.energy() }
}

/// Fails if the tasks need more energy than lies between the first release and the last deadline.
/// Once that is ruled out, no sum in a tree can overflow.
pub(super) fn check_total(windows: &Windows, capacity: i128) -> Result<(), Conflict> {
    let Windows { tasks, by_release, by_deadline, .. } = windows;
    let ends = by_release.first().zip(by_deadline.last());
    let horizon = ends.map_or(0, |(&first, &last)| tasks[last].deadline - tasks[first].release);
    let energy =
        tasks.iter().filter(|it| it.is_present).map(Window::energy).fold(0, i128::saturating_add);
    if energy > capacity * horizon { Err(Conflict) } else { Ok(()) }
}

pub(super) fn find_edges(
    windows: &Windows,
    capacity: i128,
    tree: &mut Tree<Loads>,
    store: &mut Store,
) -> Result<(), Conflict> {
    let Windows { tasks, by_release, by_deadline, .. } = windows;
    tree.fill(by_release.iter().map(|&task| {
        let with_candidate = load(&tasks[task], capacity);
        Loads {
            members: if tasks[task].is_present { with_candidate } else { Load::EMPTY },
            with_candidate,
        }
    }));
    for last in by_deadline.iter().rev().map(|&task| &tasks[task]) {
        store.spend(WALK)?;
        let (room, reach) = (capacity * last.deadline, tree.all().members.reach);
        if reach > room {
            return Err(Conflict);
        }
        while tree.all().with_candidate.reach > room {
            let late = &tasks[by_release[tree.best_candidate()]];
            tree.set(late.leaf, Loads::EMPTY);
            if !late.is_present {
                store.fix(late.usage.presence, 0)?;
                continue;
            }
            let start = if capacity == 1 {
                reach
            } else {
                store.spend(tasks.len())?;
                start_after(windows, last.deadline, late, capacity)
            };
            windows.start_from(late, start, store)?;
        }
        let with_candidate = if last.is_present { load(last, capacity) } else { Load::EMPTY };
        tree.set(last.leaf, Loads { members: Load::EMPTY, with_candidate });
    }
    Ok(())
}

/// The earliest start of a task that is still running at `deadline`. Of the work that is due by
/// then, what does not fit beside the task must be done before it.
fn start_after(windows: &Windows, deadline: i128, late: &Window, capacity: i128) -> i128 {
    let demand = i128::from(late.demand);
    let tasks = windows.by_release.iter().rev().map(|&task| &windows.tasks[task]);
    let (mut energy, mut start) = (0, late.release);
    for task in tasks.filter(|task| task.is_present && task.deadline <= deadline) {
        energy += task.energy();
        let excess = energy - (capacity - demand) * (deadline - task.release);
        if excess > 0 {
            start = start.max(task.release + (excess - 1) / demand + 1);
        }
    }
    start
}
