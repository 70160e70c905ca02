//! The tasks as rules about sets see them: at their least duration and demand, sorted four ways,
//! with time running forwards or backwards. Sums of times and energies need `i128`.

use std::mem::swap;

use super::Usage;
use crate::kernel::{Conflict, Store, View};

/// A task that runs for `duration` somewhere between `release` and `deadline`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub release: i128,
    pub deadline: i128,
    pub duration: i64,
    pub demand: i64,
    /// The task's place in order of release.
    pub leaf: usize,
    start: View,
}

impl Window {
    pub fn earliest_end(&self) -> i128 {
        self.release + i128::from(self.duration)
    }

    pub fn latest_start(&self) -> i128 {
        self.deadline - i128::from(self.duration)
    }

    pub fn energy(&self) -> i128 {
        i128::from(self.duration) * i128::from(self.demand)
    }

    pub fn is_fixed(&self) -> bool {
        self.earliest_end() == self.deadline
    }
}

#[derive(Default)]
pub(super) struct Windows {
    pub tasks: Vec<Window>,
    pub by_release: Vec<usize>,
    pub by_deadline: Vec<usize>,
    pub by_earliest_end: Vec<usize>,
    pub by_latest_start: Vec<usize>,
    is_mirrored: bool,
}

impl Windows {
    /// Reads the tasks that surely use the resource. It leaves out the fixed ones that come before
    /// or after all that can still move, which only the time-table need check.
    pub fn read(&mut self, usages: &[Usage], store: &mut Store) -> Result<(), Conflict> {
        if self.is_mirrored {
            self.mirror();
        }
        self.tasks.clear();
        let (mut first, mut last) = (i128::MAX, i128::MIN);
        for usage in usages {
            let (duration, demand) = (store.min(usage.duration), store.min(usage.demand));
            if duration > 0 && demand > 0 {
                let (start, release) = (usage.start, store.min(usage.start).into());
                let deadline = i128::from(store.max(start)) + i128::from(duration);
                let task = Window { release, deadline, duration, demand, leaf: 0, start };
                if !task.is_fixed() {
                    (first, last) = (first.min(release), last.max(deadline));
                }
                self.tasks.push(task);
            }
        }
        self.tasks.retain(|task| task.deadline > first && task.release < last);
        sort(&mut self.by_release, &self.tasks, |task| task.release, store)?;
        sort(&mut self.by_deadline, &self.tasks, |task| task.deadline, store)?;
        self.number_leaves();
        Ok(())
    }

    /// Brings the two orders up to date that [`read`](Self::read) does not.
    pub fn sort_by_cores(&mut self, store: &mut Store) -> Result<(), Conflict> {
        sort(&mut self.by_earliest_end, &self.tasks, Window::earliest_end, store)?;
        sort(&mut self.by_latest_start, &self.tasks, Window::latest_start, store)
    }

    /// Reverses time, so that a rule about releases becomes one about deadlines.
    pub fn mirror(&mut self) {
        self.is_mirrored = !self.is_mirrored;
        for task in &mut self.tasks {
            (task.release, task.deadline) = (-task.deadline, -task.release);
        }
        let Self { by_release, by_deadline, by_earliest_end, by_latest_start, .. } = self;
        for (one, other) in [(by_release, by_deadline), (by_earliest_end, by_latest_start)] {
            swap(one, other);
            one.reverse();
            other.reverse();
        }
        self.number_leaves();
    }

    fn number_leaves(&mut self) {
        for (leaf, &task) in self.by_release.iter().enumerate() {
            self.tasks[task].leaf = leaf;
        }
    }

    pub fn start_from(&self, task: &Window, time: i128, store: &mut Store) -> Result<(), Conflict> {
        let (start, time) = self.start_at(task, time);
        store.set_min(start, time)
    }

    pub fn end_by(&self, task: &Window, time: i128, store: &mut Store) -> Result<(), Conflict> {
        let (start, time) = self.start_at(task, time - i128::from(task.duration));
        store.set_max(start, time)
    }

    /// A view that rises with the task's start in the current direction, and its value if the task
    /// starts at `time`.
    fn start_at(&self, task: &Window, time: i128) -> (View, i64) {
        let (start, time) = if self.is_mirrored {
            (task.start.negative(), time + i128::from(task.duration))
        } else {
            (task.start, time)
        };
        (start, time.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }
}

/// The order of the last run is kept if it can be, since it is nearly right.
fn sort(
    order: &mut Vec<usize>,
    tasks: &[Window],
    key: impl Fn(&Window) -> i128,
    store: &mut Store,
) -> Result<(), Conflict> {
    order.retain(|&task| task < tasks.len());
    order.extend(order.len()..tasks.len());
    order.sort_unstable_by_key(|&task| key(&tasks[task]));
    store.spend(tasks.len())
}
