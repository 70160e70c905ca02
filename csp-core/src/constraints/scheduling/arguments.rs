//! Reasons for the rules about sets of tasks. Three arguments cover them all.

use std::cmp::Reverse;

use super::usage::Usage;
use super::windows::Window;
use crate::kernel::{Literal, Reason, Var, View};
use crate::terms::Sorting;

/// The search for an argument is quadratic. With more tasks, it costs more than a reason is worth.
const MAX_TASKS: usize = 256;

/// The tasks that surely use the resource within a reason's domains.
pub(super) struct Scene {
    /// The latest release comes first.
    tasks: Vec<Window>,
    capacity: i128,
    is_mirrored: bool,
}

impl Scene {
    /// `suspect` is the start that was pushed, if one was.
    pub fn refute(
        usages: &[Usage],
        capacity: View,
        suspect: Option<Var>,
        reason: &mut Reason,
    ) -> Option<()> {
        let read = |&usage: &Usage| {
            let amounts = (reason.min(usage.duration), reason.min(usage.demand));
            Window::new(usage, reason.bounds(usage.start), amounts, reason.min(usage.presence) == 1)
        };
        let mut tasks: Vec<_> = usages.iter().filter_map(read).filter(|it| it.is_present).collect();
        if tasks.len() > MAX_TASKS {
            return None;
        }
        tasks.order_by_key(|task| Reverse(task.release));
        reason.cite_max(capacity);
        let mut scene = Self { tasks, capacity: reason.max(capacity).into(), is_mirrored: false };
        (scene.cite_overload(reason))
            .or_else(|| scene.cite_no_place(suspect?, reason))
            .or_else(|| scene.mirrored().cite_no_place(suspect?, reason))
    }

    fn mirrored(&mut self) -> &Self {
        self.is_mirrored = true;
        self.tasks.iter_mut().for_each(Window::mirror);
        self.tasks.order_by_key(|task| Reverse(task.release));
        self
    }

    /// The places of some tasks, each with their energy up to there.
    fn totals(
        &self,
        is_member: impl Fn(usize, &Window) -> bool,
    ) -> impl Iterator<Item = (usize, i128)> {
        let members =
            self.tasks.iter().enumerate().filter(move |&(place, task)| is_member(place, task));
        members.scan(0i128, |energy, (place, task)| {
            *energy = energy.saturating_add(task.energy());
            Some((place, *energy))
        })
    }

    /// Some tasks need more energy than lies between their first release and last deadline.
    fn cite_overload(&self, reason: &mut Reason) -> Option<()> {
        let overloads = self.tasks.iter().filter_map(|&Window { deadline, .. }| {
            self.totals(|_, task| task.deadline <= deadline).find_map(|(last, energy)| {
                let release = self.tasks[last].release;
                let is_over = energy > self.capacity * (deadline - release);
                is_over.then_some((deadline - release, deadline, last, energy))
            })
        });
        let (_, deadline, last, energy) = overloads.min()?;
        let release = self.tasks[last].release;
        let widened = deadline.max(release.saturating_add((energy - 1) / self.capacity.max(1)));
        for task in self.tasks[..=last].iter().filter(|task| task.deadline <= deadline) {
            self.cite(task, release, widened - i128::from(task.duration), reason);
        }
        Some(())
    }

    fn cite_no_place(&self, start: Var, reason: &mut Reason) -> Option<()> {
        let mut places =
            (0..self.tasks.len()).filter(|&it| self.tasks[it].usage.start.var == start);
        places.find_map(|late| {
            self.cite_predecessors(late, reason).or_else(|| self.cite_edge(late, reason))
        })
    }

    /// With room for one at a time, a task follows all that start before it can end. They take
    /// until after its latest start.
    fn cite_predecessors(&self, place: usize, reason: &mut Reason) -> Option<()> {
        let late = Some(&self.tasks[place]).filter(|_| self.capacity == 1)?;
        let precedes = |other: usize, task: &Window| {
            other != place && task.latest_start() < late.earliest_end()
        };
        let is_too_long = |&(last, work): &(usize, i128)| {
            self.tasks[last].release.saturating_add(work) > late.latest_start()
        };
        let (last, work) = self.totals(precedes).find(is_too_long)?;
        for (other, _) in self.totals(precedes).take_while(|it| it.0 <= last) {
            let release = late.latest_start() + 1 - work;
            self.cite(&self.tasks[other], release, late.earliest_end() - 1, reason);
        }
        self.cite(late, late.release, late.latest_start(), reason);
        Some(())
    }

    /// A task cannot end by some deadline along with the others that are due then. So it runs from
    /// its latest start until then, which leaves too little room for some of them.
    fn cite_edge(&self, place: usize, reason: &mut Reason) -> Option<()> {
        let late = &self.tasks[place];
        let is_due = |deadline| {
            move |other: usize, task: &Window| other != place && task.deadline <= deadline
        };
        let edges = self.tasks.iter().filter_map(|&Window { deadline, .. }| {
            let room = |release: i128| self.capacity * (deadline - release);
            let (squeezed, _) = self.totals(is_due(deadline)).find(|&(last, energy)| {
                let release = self.tasks[last].release;
                let overlap = (deadline - release.max(late.latest_start())).max(0);
                energy.saturating_add(overlap * i128::from(late.demand)) > room(release)
            })?;
            if late.earliest_end() > deadline {
                return Some((squeezed + 1, deadline, squeezed, None));
            }
            let (crowded, _) = self.totals(is_due(deadline)).find(|&(last, energy)| {
                energy.saturating_add(late.energy())
                    > room(self.tasks[last].release.min(late.release))
            })?;
            Some((squeezed.max(crowded) + 1, deadline, squeezed, Some(crowded)))
        });
        let (count, deadline, squeezed, crowded) = edges.min()?;
        let inner = self.tasks[squeezed].release;
        let outer = crowded.map_or(deadline + 1 - i128::from(late.duration), |last| {
            self.tasks[last].release.min(late.release)
        });
        for (other, _) in self.totals(is_due(deadline)).take_while(|it| it.0 < count) {
            let releases = [(Some(squeezed), inner), (crowded, outer)];
            let release = releases.iter().filter(|it| Some(other) <= it.0).map(|it| it.1).max()?;
            let task = &self.tasks[other];
            self.cite(task, release, deadline - i128::from(task.duration), reason);
        }
        self.cite(late, outer, late.latest_start().max(inner), reason);
        Some(())
    }

    /// Cites that a task is there, and starts between two times.
    fn cite(&self, task: &Window, earliest: i128, latest: i128, reason: &mut Reason) {
        let [(start, earliest), (_, latest)] =
            [earliest, latest].map(|time| task.start_at(time, self.is_mirrored));
        reason.cite(Literal::at_least(start, earliest));
        reason.cite(Literal::at_most(start, latest));
        task.usage.cite_amounts(task.duration, task.demand, reason);
    }
}
