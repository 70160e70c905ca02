//! Reasons from the profile. Each names as little time as it can, mostly one moment, so that it
//! holds wherever else in their windows the tasks may lie.

use std::ops::RangeInclusive;

use super::{Placed, Timetable};
use crate::kernel::{Literal, Reason};
use crate::terms::Sorting;

impl Timetable {
    pub(super) fn refute(&mut self, reason: &mut Reason) -> Option<()> {
        let capacity = reason.max(self.capacity);
        if capacity < 0 {
            reason.cite(Literal::at_most(self.capacity, -1));
            return Some(());
        }
        self.placed.clear();
        for &views in &self.tasks {
            let (duration, demand) = (reason.min(views.duration), reason.min(views.demand));
            for (view, min) in [(views.duration, duration), (views.demand, demand)] {
                if min < 0 && reason.max(view) < 0 {
                    reason.cite(Literal::at_most(view, -1));
                    return Some(());
                }
            }
            if duration > 0 && demand > 0 && reason.min(views.presence) == 1 {
                let (earliest, latest) = reason.bounds(views.start);
                let task = Placed { views, earliest, latest, duration, demand, is_present: true };
                if demand > capacity {
                    views.cite_amounts(duration.min(1), demand, reason);
                    reason.cite(Literal::at_most(self.capacity, demand - 1));
                    return Some(());
                }
                self.placed.push(task);
            }
        }
        self.changes.clear();
        self.changes.extend(self.placed.iter().filter_map(Placed::changes).flatten());
        if let Err(time) = self.build_profile(capacity) {
            return self.cite_load(time..=time, 0, capacity, reason);
        }
        let subject = reason.subject();
        let mut suspects =
            self.placed.iter().filter(|task| subject.is_none_or(|it| task.views.has(it)));
        suspects.find_map(|task| reason.attempt(|reason| self.cite_no_room(task, capacity, reason)))
    }

    /// Cites why the task meets too much load wherever it starts.
    fn cite_no_room(&self, task: &Placed, capacity: i64, reason: &mut Reason) -> Option<()> {
        let mut from = task.earliest;
        loop {
            let end = from.saturating_add(task.duration);
            let met = self.after(from).iter().take_while(|step| step.time.start < end);
            let step = met.filter(|step| task.is_blocked_by(step, capacity)).last()?;
            // Every start from `first + 1 - duration` to `last` overlaps these times.
            let first = end.min(step.time.end).min(task.latest.max(step.time.start) + 1) - 1;
            let last = task.latest.clamp(first, step.time.end - 1);
            self.cite_load(first..=last, task.demand, capacity, reason)?;
            if from == task.earliest {
                let earliest = (first + 1).saturating_sub(task.duration);
                reason.cite(Literal::at_least(task.views.start, earliest));
            }
            if last >= task.latest {
                reason.cite(Literal::at_most(task.views.start, last));
                task.views.cite_amounts(task.duration, task.demand, reason);
                return Some(());
            }
            from = last + 1;
        }
    }

    /// Cites why the cores leave no room for a further `demand` throughout some times.
    fn cite_load(
        &self,
        times: RangeInclusive<i64>,
        demand: i64,
        capacity: i64,
        reason: &mut Reason,
    ) -> Option<()> {
        let (first, last) = times.into_inner();
        let covers = |task: &&Placed| task.latest <= first && last < task.core().end;
        let mut running: smallvec::SmallVec<[_; 16]> = self.placed.iter().filter(covers).collect();
        running.order_by_key(|task| task.demand);
        let mut load =
            running.iter().fold(i128::from(demand), |sum, it| sum + i128::from(it.demand));
        for task in running {
            if load - i128::from(task.demand) > capacity.into() {
                load -= i128::from(task.demand);
            } else {
                let earliest = last.saturating_add(1).saturating_sub(task.duration);
                reason.cite(Literal::at_least(task.views.start, earliest));
                reason.cite(Literal::at_most(task.views.start, first));
                task.views.cite_amounts(task.duration, task.demand, reason);
            }
        }
        let most = i64::try_from(load - 1).unwrap_or(i64::MAX);
        (most >= capacity).then(|| reason.cite(Literal::at_most(self.capacity, most)))
    }
}
