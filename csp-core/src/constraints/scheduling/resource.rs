//! What a resource means, and which propagators it gets.

use std::sync::Arc;

use smallvec::SmallVec;

use super::sets::SetReasoning;
use super::spacing::Spacing;
use super::timetable::Timetable;
use super::usage::Usage;
use super::{apart, edge_finding, orders};
use crate::constraints::backoff::Backoff;
use crate::constraints::{Affine, Global, Relaxer};
use crate::kernel::{Change, Filter, Installer, Priority, Store, View};
use crate::terms::words::listed;
use crate::terms::{Phrases, Sorting};
use crate::{Consistency, Expr};

/// The operands are the capacity, then each task's start, duration and demand, and then, if any
/// task is optional, the presence of each.
pub(super) struct Resource {
    pub kind: &'static str,
    pub tasks: usize,
    /// See [`Spacing::gaps`].
    pub setups: Option<Arc<[i64]>>,
}

impl Resource {
    fn usages<T: Copy>(&self, operands: &[T], one: T) -> impl Iterator<Item = Usage<T>> {
        let (tasks, presences) = operands[1..].split_at(3 * self.tasks);
        let presences = presences.iter().copied().chain(std::iter::repeat(one));
        let tasks = tasks.as_chunks().0.iter().zip(presences);
        tasks.map(|(&[start, duration, demand], presence)| Usage {
            start,
            duration,
            demand,
            presence,
        })
    }
}

impl Global for Resource {
    fn kind(&self) -> &'static str {
        self.kind
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        let (one, places) = (Expr::from(1), Vec::from_iter(operands));
        let unless_one = |word, it: &Expr| match it.as_constant() {
            Some(1) => String::new(),
            _ => format!(" {word} {}", words.expr(it)),
        };
        let tasks = listed(Vec::from_iter(self.usages(&places, &one)), ", ", |task| {
            let (start, duration) = (words.expr(task.start), words.expr(task.duration));
            let (demand, presence) =
                (unless_one("using", task.demand), unless_one("if", task.presence));
            format!("from {start} for {duration}{demand}{presence}")
        });
        let setups = self.setups.iter().map(|it| {
            format!(
                ", [{}]",
                listed(it.chunks(self.tasks.max(1)), ", ", |row| format!(
                    "[{}]",
                    listed(row, ", ", i64::to_string)
                ))
            )
        });
        Some(format!(
            "{}([{tasks}]{}{})",
            self.kind,
            unless_one("within", &operands[0]),
            String::from_iter(setups)
        ))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let tasks = || self.usages(values, 1);
        // At one time, ends sort before starts.
        let mut changes: SmallVec<[_; 16]> = (tasks()
            .filter(|it| it.presence == 1 && it.duration > 0))
        .flat_map(|it| {
            let [start, duration, demand] = [it.start, it.duration, it.demand].map(i128::from);
            [(start, demand), (start + duration, -demand)]
        })
        .collect();
        changes.order();
        let running = || tasks().enumerate().filter(|it| it.1.presence == 1 && it.1.duration > 0);
        let leaves_time = |setups: &Arc<[i64]>| {
            running().all(|(a, first)| {
                let is_ready = |(b, next): (usize, Usage<i64>)| {
                    next.start <= first.start
                        || next.start.abs_diff(first.start)
                            >= first.duration as u64 + setups[a * self.tasks + b] as u64
                };
                running().all(is_ready)
            })
        };
        let mut load = 0;
        values[0] >= 0
            && self.setups.iter().all(leaves_time)
            && tasks().all(|task| task.duration >= 0 && task.demand >= 0)
            && changes.iter().all(|(_, change)| {
                load += change;
                load <= values[0].into()
            })
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        let (mut work, mut first, mut last) = (Affine::default(), i64::MAX, i64::MIN);
        for task in self.usages(views, View::constant(1)) {
            let [duration, demand] = [task.duration, task.demand].map(|it| relaxer.bounds(it).0);
            let starts = match relaxer.bounds(task.presence) {
                (0, 0) => None,
                (0, _) => relaxer.bounds_if(task.presence, task.start),
                _ => Some(relaxer.bounds(task.start)),
            };
            if let Some((earliest, latest)) = starts.filter(|_| duration > 0 && demand > 0) {
                let Some(end) = latest.checked_add(duration) else { return };
                (first, last) = (first.min(earliest), last.max(end));
                work.add(i128::from(duration) * i128::from(demand), &task.presence.into());
            }
        }
        if first < last {
            relaxer.load(work.plus(-i128::from(last.abs_diff(first)), views[0]));
        }
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let (capacity, one, store) = (views[0], View::constant(1), &installer.store);
        let all: Box<[_]> = self.usages(views, one).collect();
        let is_real = |task: &&Usage| task.amounts().iter().all(|&amount| store.max(amount) > 0);
        let tasks: Vec<_> = all.iter().filter(is_real).copied().collect();
        let large = exclusive(&tasks, store.max(capacity), store);

        let spaced = self.setups.clone().map(|setups| Spacing::of_tasks(&all, Some(setups)));
        let has_orders = installer.learns() && large.len() <= orders::MAX_ITEMS;
        let fits_alone = |task: &Usage| {
            store.min(task.duration).min(store.min(task.demand)) >= 0
                && store.max(task.demand) <= store.min(capacity)
        };
        let orders_suffice = has_orders
            && large.len() == tasks.len()
            && store.min(capacity) >= 0
            && all.iter().all(fits_alone);
        if !orders_suffice {
            let timetable = Timetable::new(all, capacity);
            let bytes = timetable.bytes();
            add(Priority::Costly, timetable, bytes, views, installer);
        }
        match (has_orders, spaced) {
            (true, Some(spacing)) => orders::install(&spacing, installer),
            (true, None) => orders::install(&Spacing::of_tasks(&large, None), installer),
            (false, Some(spacing)) => apart::install(spacing, installer),
            (false, None) => {}
        }
        let is_free = installer.consistency == Consistency::Auto;
        if large.len() < tasks.len() {
            add_sets(SetReasoning::cumulative(&tasks, capacity), is_free, installer);
        }
        if large.len() > 1 + usize::from(has_orders) {
            add_sets(SetReasoning::disjunctive(&large), is_free && has_orders, installer);
        }
    }
}

/// Tasks of which no two can overlap, each with a demand of 1: those that need more than half of
/// the room, and the greatest of the others if it fits beside none of them.
fn exclusive(tasks: &[Usage], room: i64, store: &Store) -> Vec<Usage> {
    let demand = |task: &Usage| store.min(task.demand);
    let (mut large, small): (Vec<_>, Vec<_>) = tasks.iter().partition(|it| demand(it) > room / 2);
    let left_beside = large.iter().map(|task| room.saturating_sub(demand(task))).max();
    let next = small.into_iter().max_by_key(demand);
    large.extend(next.filter(|task| left_beside.is_some_and(|left| demand(task) > left)));
    large.iter_mut().for_each(|task| task.demand = View::constant(1));
    large
}

fn add_sets(sets: SetReasoning, may_back_off: bool, installer: &mut Installer) {
    let (views, bytes) = (sets.operands(), sets.bytes());
    if may_back_off {
        let steps = (sets.len() * edge_finding::WALK) as u64;
        add(Priority::Last, Backoff::new(sets, steps), bytes, &views, installer);
    } else {
        add(Priority::Last, sets, bytes, &views, installer);
    }
}

/// Adds a filter that holds so many bytes. These cover its fixed operands, which most are.
fn add(
    priority: Priority,
    filter: impl Filter + 'static,
    bytes: usize,
    views: &[View],
    installer: &mut Installer,
) {
    if installer.store.reserve(bytes).is_ok() {
        let is_open = |view: &View| !installer.store.is_fixed(view.var);
        let open: Vec<_> = views.iter().copied().filter(is_open).collect();
        installer.add(priority, filter).watch(&open, Change::Bounds);
    }
}
