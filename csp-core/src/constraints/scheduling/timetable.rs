//! Time-tabling. A task whose latest start precedes its earliest end surely runs between the two.
//! These cores add up to a profile, and every task must fit on top of the others' cores.
//!
//! Ends saturate. That is harmless, because the load peaks where a task starts.

use std::ops::Range;

use super::Usage;
use crate::kernel::{Conflict, Filter, Propagated, Rest, Store, View};

/// A task as it was when the profile was built, at its least duration and demand.
struct Open {
    views: Usage,
    earliest: i64,
    latest: i64,
    duration: i64,
    demand: i64,
}

impl Open {
    fn core(&self) -> Range<i64> {
        self.latest..self.earliest.saturating_add(self.duration)
    }
}

/// A stretch of time in which no core begins or ends.
struct Step {
    time: Range<i64>,
    load: i64,
}

pub(super) struct Timetable {
    tasks: Box<[Usage]>,
    capacity: View,
    /// The tasks with something left to decide.
    open: Vec<Open>,
    /// When the load changes, and by how much.
    changes: Vec<(i64, i64)>,
    /// The steps with a load, in order of time.
    profile: Vec<Step>,
}

impl Timetable {
    pub fn new(tasks: Box<[Usage]>, capacity: View) -> Self {
        Self { tasks, capacity, open: Vec::new(), changes: Vec::new(), profile: Vec::new() }
    }

    /// Makes each task fit the resource by itself, and notes its core.
    fn read_tasks(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.open.clear();
        self.changes.clear();
        for &views in &self.tasks {
            store.set_min(views.duration, 0)?;
            store.set_min(views.demand, 0)?;
            if store.min(views.duration) > 0 {
                store.set_min(self.capacity, store.min(views.demand))?;
                store.set_max(views.demand, store.max(self.capacity))?;
            } else if store.min(views.demand) > store.max(self.capacity) {
                store.fix(views.duration, 0)?;
            }
            let (earliest, latest) = store.bounds(views.start);
            let (duration, longest) = store.bounds(views.duration);
            let (demand, greatest) = store.bounds(views.demand);
            if longest == 0 || greatest == 0 {
                continue;
            }
            let task = Open { views, earliest, latest, duration, demand };
            if !task.core().is_empty() {
                self.changes.extend([(task.core().start, demand), (task.core().end, -demand)]);
            }
            if (earliest, duration, demand) != (latest, longest, greatest) {
                self.open.push(task);
            }
        }
        Ok(())
    }

    /// Tells the highest load.
    fn build_profile(&mut self, capacity: i64) -> Result<i64, Conflict> {
        // At one time, ends sort before starts, so the running total never overstates the load.
        self.changes.sort_unstable();
        self.profile.clear();
        let (mut load, mut peak) = (0, 0);
        for pair in self.changes.windows(2) {
            let (time, change) = (pair[0].0..pair[1].0, pair[0].1);
            if change > capacity - load {
                return Err(Conflict);
            }
            load += change;
            peak = peak.max(load);
            if load > 0 && !time.is_empty() {
                self.profile.push(Step { time, load });
            }
        }
        Ok(peak)
    }

    /// The steps that end after `time`.
    fn after(&self, time: i64) -> &[Step] {
        &self.profile[self.profile.partition_point(|step| step.time.end <= time)..]
    }

    /// The steps that begin before `time`.
    fn before(&self, time: i64) -> &[Step] {
        &self.profile[..self.profile.partition_point(|step| step.time.start < time)]
    }

    /// Keeps the task off the steps that leave no room for it.
    fn avoid_peaks(&self, task: &Open, capacity: i64, store: &mut Store) -> Result<(), Conflict> {
        let Open { views, mut earliest, mut latest, duration, demand } = *task;
        let core = task.core();
        let blocks =
            |step: &Step| step.load > capacity - demand && !core.contains(&step.time.start);
        if duration > 0 {
            for step in self.after(earliest) {
                if step.time.start >= earliest.saturating_add(duration) {
                    break;
                } else if blocks(step) {
                    earliest = step.time.end;
                }
            }
            for step in self.before(latest.saturating_add(duration)).iter().rev() {
                if step.time.end <= latest {
                    break;
                } else if blocks(step) {
                    latest = step.time.start.saturating_sub(duration);
                }
            }
            store.set_bounds(views.start, earliest, latest)?;
        }
        if !store.is_fixed(views.duration)
            && let Some(wall) = self.after(latest).iter().find(|step| blocks(step))
        {
            store.set_max(views.duration, wall.time.start.saturating_sub(earliest).max(0))?;
        }
        Ok(())
    }

    /// Limits the task's demand to what the others leave during its core.
    fn limit_demand(&self, task: &Open, capacity: i64, store: &mut Store) -> Result<(), Conflict> {
        let core = task.core();
        let steps =
            self.after(core.start).iter().take_while(|step| core.contains(&step.time.start));
        match steps.map(|step| step.load - task.demand).max() {
            Some(others) => store.set_max(task.views.demand, capacity - others),
            None => Ok(()),
        }
    }
}

impl Filter for Timetable {
    fn run(&mut self, store: &mut Store) -> Propagated {
        store.set_min(self.capacity, 0)?;
        self.read_tasks(store)?;
        let capacity = store.max(self.capacity);
        let peak = self.build_profile(capacity)?;
        store.set_min(self.capacity, peak)?;
        for task in &self.open {
            store.spend(self.profile.len())?;
            if task.demand > capacity - peak {
                self.avoid_peaks(task, capacity, store)?;
            }
            if !store.is_fixed(task.views.demand) {
                self.limit_demand(task, capacity, store)?;
            }
        }
        Ok(if self.open.is_empty() { Rest::Entailed } else { Rest::Unsettled })
    }
}
