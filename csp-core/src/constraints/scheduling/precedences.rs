//! Vilím's rules for tasks of which no two can overlap.

use super::edge_finding::{WALK, load};
use super::tree::{Load, Tree};
use super::windows::{Window, Windows};
use crate::kernel::{Conflict, Store};

/// The tasks that must have started before a time, which only moves forwards.
struct Started<'a> {
    windows: &'a Windows,
    tree: &'a mut Tree<Load>,
    count: usize,
}

impl<'a> Started<'a> {
    fn new(windows: &'a Windows, tree: &'a mut Tree<Load>) -> Self {
        tree.clear(windows.tasks.len());
        Self { windows, tree, count: 0 }
    }

    fn advance(&mut self, time: i128, store: &mut Store) -> Result<(), Conflict> {
        let Windows { tasks, by_latest_start, .. } = self.windows;
        let waiting = by_latest_start[self.count..].iter().map(|&task| &tasks[task]);
        for task in waiting.take_while(|task| task.latest_start() < time) {
            store.spend(WALK)?;
            if task.is_present {
                self.tree.set(task.leaf, load(task, 1));
            }
            self.count += 1;
        }
        Ok(())
    }

    /// The earliest end of these tasks, leaving out `task`, if it is present and that is after `time`.
    fn end_after(&self, time: i128, task: &Window) -> Option<i128> {
        let end = (task.is_present && self.tree.all().reach > time)
            .then(|| self.tree.without(task.leaf).reach);
        end.filter(|&end| end > time)
    }
}

/// Detectable precedences: a task follows all those that must start before it can end.
pub(super) fn follow_predecessors(
    windows: &Windows,
    tree: &mut Tree<Load>,
    store: &mut Store,
) -> Result<(), Conflict> {
    let mut started = Started::new(windows, tree);
    for task in windows.by_earliest_end.iter().map(|&task| &windows.tasks[task]) {
        started.advance(task.earliest_end(), store)?;
        if let Some(end) = started.end_after(task.release, task) {
            windows.start_from(task, end, store)?;
        }
    }
    Ok(())
}

/// Not-last: a task that cannot wait for all of some others ends before the last of them starts.
pub(super) fn rule_out_last(
    windows: &Windows,
    tree: &mut Tree<Load>,
    store: &mut Store,
) -> Result<(), Conflict> {
    let mut started = Started::new(windows, tree);
    for &place in &windows.by_deadline {
        let task = &windows.tasks[place];
        started.advance(task.deadline, store)?;
        let is_other = |&&other: &&usize| other != place && windows.tasks[other].is_present;
        if started.end_after(task.latest_start(), task).is_some()
            && let Some(&last) = windows.by_latest_start[..started.count].iter().rfind(is_other)
        {
            windows.end_by(task, windows.tasks[last].latest_start(), store)?;
        }
    }
    Ok(())
}
