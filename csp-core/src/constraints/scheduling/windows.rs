//! The tasks as rules about sets see them: at their least duration and demand, sorted four ways,
//! with time running forwards or backwards. Sums of times and energies need `i128`.

use std::cell::Cell;
use std::mem::swap;

use super::usage::Usage;
use crate::kernel::{Conflict, Store, Var, View};

/// A task that runs for `duration` somewhere between `release` and `deadline`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub release: i128,
    pub deadline: i128,
    pub duration: i64,
    pub demand: i64,
    /// The task's place in order of release.
    pub leaf: usize,
    /// If not, it may yet be absent.
    pub is_present: bool,
    pub usage: Usage,
}

impl Window {
    /// There is none unless the duration and the demand are positive.
    pub fn new(
        usage: Usage,
        starts: (i64, i64),
        (duration, demand): (i64, i64),
        is_present: bool,
    ) -> Option<Self> {
        let (release, deadline) = (starts.0.into(), i128::from(starts.1) + i128::from(duration));
        let window = Self { release, deadline, duration, demand, leaf: 0, is_present, usage };
        (duration > 0 && demand > 0).then_some(window)
    }

    pub fn mirror(&mut self) {
        (self.release, self.deadline) = (-self.deadline, -self.release);
    }

    /// A view that rises with the task's start in one direction of time, and its value if the task
    /// starts at `time`.
    pub fn start_at(&self, time: i128, is_mirrored: bool) -> (View, i64) {
        let (start, time) = if is_mirrored {
            (self.usage.start.negative(), time.saturating_add(self.duration.into()))
        } else {
            (self.usage.start, time)
        };
        (start, time.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }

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
        self.is_present && self.earliest_end() == self.deadline
    }
}

#[derive(Default)]
pub(super) struct Windows {
    pub tasks: Vec<Window>,
    pub by_release: Vec<usize>,
    pub by_deadline: Vec<usize>,
    pub by_earliest_end: Vec<usize>,
    pub by_latest_start: Vec<usize>,
    /// The start that was moved last, or that could not be.
    pub moved: Cell<Option<Var>>,
    is_mirrored: bool,
}

impl Windows {
    /// A window, and its place in each order.
    pub const BYTES_PER_TASK: usize = size_of::<Window>() + 4 * size_of::<usize>();

    /// Reads the tasks that use the resource if present. It leaves out the fixed ones that come before
    /// or after all that can still move, which only the time-table need check.
    pub fn read(&mut self, usages: &[Usage], store: &mut Store) -> Result<(), Conflict> {
        if self.is_mirrored {
            self.mirror();
        }
        self.tasks.clear();
        let (mut first, mut last) = (i128::MAX, i128::MIN);
        for &usage in usages.iter().filter(|usage| store.max(usage.presence) == 1) {
            let amounts = (store.min(usage.duration), store.min(usage.demand));
            let is_present = store.min(usage.presence) == 1;
            if let Some(task) = Window::new(usage, store.bounds(usage.start), amounts, is_present) {
                if !task.is_fixed() {
                    (first, last) = (first.min(task.release), last.max(task.deadline));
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
        self.tasks.iter_mut().for_each(Window::mirror);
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
        let (start, time) = task.start_at(time, self.is_mirrored);
        self.moved.set(Some(start.var));
        store.set_min(start, time)
    }

    pub fn end_by(&self, task: &Window, time: i128, store: &mut Store) -> Result<(), Conflict> {
        let (start, time) = task.start_at(time - i128::from(task.duration), self.is_mirrored);
        self.moved.set(Some(start.var));
        store.set_max(start, time)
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
