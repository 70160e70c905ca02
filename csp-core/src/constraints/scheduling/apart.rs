//! Keeps items apart pair by pair: when one way is left, it must hold.

use super::spacing::{Precedence, Spacing};
use crate::constraints::known::Known;
use crate::kernel::{
    Change, Conflict, Filter, Inbox, Installer, Literal, Priority, Propagated, Reason, Rest, Store,
    View,
};

/// What looking at one pair takes.
const STEPS_PER_PAIR: usize = 8;

pub(super) fn install(spacing: Spacing, installer: &mut Installer) {
    let operands = spacing.items.iter().flat_map(|it| it.extents.iter().flatten().chain(&it.needs));
    let views = Vec::from_iter(operands.copied());
    if installer.store.reserve(2 * size_of_val(&views[..])).is_ok() && spacing.items.len() > 1 {
        let (stride, inbox) = (views.len() / spacing.items.len(), installer.new_inbox(views.len()));
        let filter = Apart { spacing, stride, inbox, changed: Vec::new(), latest: 0 };
        installer.add(Priority::Linear, filter).report(&views, Change::Bounds);
    }
}

struct Apart {
    spacing: Spacing,
    /// How many places each item has in the inbox.
    stride: usize,
    inbox: Inbox,
    changed: Vec<usize>,
    /// The item that was looked at last, which is where a failure is looked for first.
    latest: usize,
}

fn clamped(number: i128) -> i64 {
    number.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

impl Precedence {
    /// How far it is from failing.
    fn room(self, known: &impl Known) -> i128 {
        let [start, length, next] =
            [self.start, self.length, self.next.negative()].map(|it| i128::from(known.range(it).0));
        -next - start - length - i128::from(self.gap)
    }

    fn enforce(self, store: &mut Store) -> Result<(), Conflict> {
        let (room, views) = (self.room(store), [self.start, self.length, self.next.negative()]);
        let limits = views.map(|view| clamped(i128::from(store.min(view)) + room));
        views.into_iter().zip(limits).try_for_each(|(view, most)| store.set_max(view, most))
    }

    /// It must fail. As little as can be is cited of the start.
    fn cite_failure(self, reason: &mut Reason) {
        let least = i128::from(reason.min(self.start)) + self.room(reason) + 1;
        reason.cite(Literal::at_least(self.start, clamped(least)));
        reason.cite_min(self.length);
        reason.cite_max(self.next);
    }
}

impl Apart {
    fn separate(&self, a: usize, b: usize, store: &mut Store) -> Result<(), Conflict> {
        // Plain loops, as this is the hot spot and a flattened iterator is not inlined.
        let mut way = None;
        for pair in self.spacing.ways(a, b) {
            for other in pair {
                if other.room(store) >= 0 && way.replace(other).is_some() {
                    return Ok(());
                }
            }
        }
        let needs = self.spacing.needs(a, b);
        let mut open = needs.into_iter().filter(|&need: &View| store.min(need) <= 0);
        match (way, open.next(), open.next()) {
            (Some(way), None, _) => way.enforce(store),
            (None, None, _) => Err(Conflict),
            (None, Some(need), None) => store.set_max(need, 0),
            _ => Ok(()),
        }
    }

    fn cite_overlap(&self, a: usize, b: usize, reason: &mut Reason) -> Option<()> {
        let (needs, ways) = (self.spacing.needs(a, b), self.spacing.ways(a, b).flatten());
        let overlaps = a != b
            && ways.clone().all(|it| it.room(reason) < 0)
            && needs.iter().all(|&it| reason.min(it) > 0);
        overlaps.then(|| {
            needs.into_iter().for_each(|need| reason.cite(Literal::is_true(need)));
            ways.for_each(|way| way.cite_failure(reason));
        })
    }
}

impl Filter for Apart {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let (mut changed, count) = (std::mem::take(&mut self.changed), self.spacing.items.len());
        changed.clear();
        changed.extend(
            std::iter::from_fn(|| store.next_changed(self.inbox)).map(|it| it / self.stride),
        );
        changed.sort_unstable();
        changed.dedup();
        let result = changed.iter().try_for_each(|&a| {
            self.latest = a;
            store.spend(STEPS_PER_PAIR * count)?;
            (0..count).filter(|&b| b != a).try_for_each(|b| self.separate(a, b, store))
        });
        self.changed = changed;
        // Its own changes come back through the inbox.
        result.map(|()| Rest::Fixpoint)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let (items, subject) = (&self.spacing.items, reason.subject());
        let has_subject = |&a: &usize| {
            items[a]
                .extents
                .iter()
                .flatten()
                .chain(&items[a].needs)
                .any(|it| Some(it.var) == subject)
        };
        let mut suspects =
            (0..items.len()).filter(has_subject).chain(subject.is_none().then_some(self.latest));
        suspects.find_map(|a| {
            reason.work += STEPS_PER_PAIR * items.len();
            (0..items.len()).find_map(|b| self.cite_overlap(a, b, reason))
        })
    }
}
