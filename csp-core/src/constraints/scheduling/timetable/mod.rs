//! Time-tabling. A task whose latest start precedes its earliest end surely runs between the two.
//! These cores add up to a profile, and every task must fit on top of the others' cores.
//!
//! Ends saturate. That is harmless, because the load peaks where a task starts.

mod reasons;

use std::ops::Range;

use super::usage::Usage;
use crate::kernel::{Conflict, Filter, Propagated, Reason, Rest, Store, View};

/// A task as it was when the profile was built, at its least duration and demand.
struct Placed {
    views: Usage,
    earliest: i64,
    latest: i64,
    duration: i64,
    demand: i64,
    /// If not, it may yet be absent.
    is_present: bool,
}

impl Placed {
    fn core(&self) -> Range<i64> {
        let end = self.earliest.saturating_add(self.duration);
        self.latest..if self.is_present { end } else { self.latest }
    }

    /// When its core changes the load, and by how much.
    fn changes(&self) -> Option<[(i64, i64); 2]> {
        let core = self.core();
        (!core.is_empty()).then_some([(core.start, self.demand), (core.end, -self.demand)])
    }

    fn is_blocked_by(&self, step: &Step, capacity: i64) -> bool {
        step.load > capacity - self.demand && !self.core().contains(&step.time.start)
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
    /// In a run, the tasks with something left to decide. In a reason, all that are present.
    placed: Vec<Placed>,
    /// When the load changes, and by how much.
    changes: Vec<(i64, i64)>,
    /// The steps with a load, in order of time.
    profile: Vec<Step>,
}

impl Timetable {
    pub fn new(tasks: Box<[Usage]>, capacity: View) -> Self {
        Self { tasks, capacity, placed: Vec::new(), changes: Vec::new(), profile: Vec::new() }
    }

    /// The most that it will hold. Its lists double as they grow.
    pub fn bytes(&self) -> usize {
        let per_task = size_of::<Placed>() + 2 * (size_of::<(i64, i64)>() + size_of::<Step>());
        size_of_val(&self.tasks[..]) + per_task * self.tasks.len().next_power_of_two()
    }

    /// Makes each task fit the resource by itself, and notes its core.
    fn read_tasks(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.placed.clear();
        self.changes.clear();
        for &views in &self.tasks {
            store.set_min(views.duration, 0)?;
            store.set_min(views.demand, 0)?;
            if store.min(views.presence) == 0 {
                if store.min(views.duration) > 0
                    && store.min(views.demand) > store.max(self.capacity)
                {
                    store.fix(views.presence, 0)?;
                }
            } else if store.min(views.duration) > 0 {
                store.set_min(self.capacity, store.min(views.demand))?;
                store.set_max(views.demand, store.max(self.capacity))?;
            } else if store.min(views.demand) > store.max(self.capacity) {
                store.fix(views.duration, 0)?;
            }
            let (earliest, latest) = store.bounds(views.start);
            let (duration, longest) = store.bounds(views.duration);
            let (demand, greatest) = store.bounds(views.demand);
            if longest == 0 || greatest == 0 || store.max(views.presence) == 0 {
                continue;
            }
            let is_present = store.min(views.presence) == 1;
            let task = Placed { views, earliest, latest, duration, demand, is_present };
            self.changes.extend(task.changes().into_iter().flatten());
            if !is_present || (earliest, duration, demand) != (latest, longest, greatest) {
                self.placed.push(task);
            }
        }
        Ok(())
    }

    /// Tells the highest load, or else a time at which it is too high.
    fn build_profile(&mut self, capacity: i64) -> Result<i64, i64> {
        // At one time, ends sort before starts, so the running total never overstates the load.
        self.changes.sort_unstable();
        self.profile.clear();
        let (mut load, mut peak) = (0, 0);
        for pair in self.changes.windows(2) {
            let (time, change) = (pair[0].0..pair[1].0, pair[0].1);
            if change > capacity - load {
                // Until the next core ends, the load only grows.
                let end = self.changes.iter().find(|it| it.0 > time.start && it.1 < 0);
                return Err(end.map_or(time.start, |end| time.start.midpoint(end.0 - 1)));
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

    /// The ends of the steps that the task meets and has no room on, as it moves from its earliest
    /// start to the first that fits. It must have a duration.
    fn pushes(&self, task: &Placed, capacity: i64) -> impl Iterator<Item = i64> {
        let (mut earliest, mut steps) = (task.earliest, self.after(task.earliest).iter());
        std::iter::from_fn(move || {
            let end = earliest.saturating_add(task.duration);
            let mut met = steps.by_ref().take_while(|step| step.time.start < end);
            earliest = met.find(|step| task.is_blocked_by(step, capacity))?.time.end;
            Some(earliest)
        })
    }

    /// Keeps the task off the steps that leave no room for it. It moves a step at a time, so that
    /// each move has a short reason.
    fn avoid_peaks(&self, task: &Placed, capacity: i64, store: &mut Store) -> Result<(), Conflict> {
        let Placed { views, mut earliest, mut latest, duration, .. } = *task;
        let blocks = |step: &Step| task.is_blocked_by(step, capacity);
        if duration > 0 {
            for end in self.pushes(task, capacity) {
                earliest = end;
                store.set_min(views.start, earliest)?;
            }
            for step in self.before(latest.saturating_add(duration)).iter().rev() {
                if step.time.end <= latest {
                    break;
                } else if blocks(step) {
                    latest = step.time.start.saturating_sub(duration);
                    store.set_max(views.start, latest)?;
                }
            }
        }
        if !store.is_fixed(views.duration)
            && let Some(wall) = self.after(latest).iter().find(|step| blocks(step))
        {
            store.set_max(views.duration, wall.time.start.saturating_sub(earliest).max(0))?;
        }
        Ok(())
    }

    /// Limits the task's demand to what the others leave during its core.
    fn limit_demand(
        &self,
        task: &Placed,
        capacity: i64,
        store: &mut Store,
    ) -> Result<(), Conflict> {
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
        let peak = self.build_profile(capacity).map_err(|_| Conflict)?;
        store.set_min(self.capacity, peak)?;
        for task in &self.placed {
            store.spend(self.profile.len())?;
            if !task.is_present {
                if task.duration > 0 && self.pushes(task, capacity).any(|end| end > task.latest) {
                    store.fix(task.views.presence, 0)?;
                }
                continue;
            }
            if task.demand > capacity - peak {
                self.avoid_peaks(task, capacity, store)?;
            }
            if !store.is_fixed(task.views.demand) {
                self.limit_demand(task, capacity, store)?;
            }
        }
        Ok(if self.placed.is_empty() { Rest::Entailed } else { Rest::Unsettled })
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        self.refute(reason)
    }
}
