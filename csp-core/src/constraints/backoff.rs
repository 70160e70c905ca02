//! Running a dear propagator only as often as it earns.

use crate::Consistency;
use crate::kernel::{
    Change, Filter, Installer, Priority, Propagated, Reason, Rest, Store, View, Watching,
};

/// A run that prunes or fails makes up for this many that do not.
const REWARD: u32 = 6;
/// For each so many idle runs that are not made up for, one more wake is skipped.
const IDLE_RUNS_PER_SKIP: u64 = 16;
const MOST_IDLE_RUNS: u32 = 1024;
/// A filter whose run takes `n` times this many steps skips `n` times as many wakes.
const CHEAP: u64 = 1024;

/// Skips more and more wakes of a filter while it achieves nothing. Other filters must enforce
/// the constraint. It counts runs, never time, so the search is the same on every machine.
pub(super) struct Backoff<F> {
    filter: F,
    idle_runs: u32,
    weight: u64,
    pause: u64,
    /// What follows the first run at least.
    first_pause: u64,
}

impl<F> Backoff<F> {
    /// A run takes about so many `steps`.
    pub fn new(filter: F, steps: u64) -> Self {
        Self { filter, idle_runs: 0, weight: steps.div_ceil(CHEAP), pause: 0, first_pause: 0 }
    }
}

/// Adds the filter of a constraint that others imply, with about the steps of a run and
/// the wakes that it skips after the first. It may skip work, unless domain consistency is asked for.
pub(super) fn add_implied(
    filter: impl Filter + 'static,
    steps: u64,
    pause: u64,
    installer: &mut Installer,
) -> Watching<'_> {
    Backoff { first_pause: pause, ..Backoff::new(filter, steps) }.add(Priority::Costly, installer)
}

impl<F: Filter + 'static> Backoff<F> {
    fn add(self, priority: Priority, installer: &mut Installer) -> Watching<'_> {
        match installer.consistency {
            Consistency::Domain => installer.add(priority, self.filter),
            _ => installer.add(priority, self),
        }
    }
}

impl<F: Filter> Filter for Backoff<F> {
    fn run(&mut self, store: &mut Store) -> Propagated {
        if self.pause > 0 {
            self.pause -= 1;
            return Ok(Rest::Fixpoint);
        }
        let result = self.filter.run(store);
        if result.is_err() || store.has_changed() {
            self.idle_runs = self.idle_runs.saturating_sub(REWARD);
        } else {
            self.idle_runs = (self.idle_runs + 1).min(MOST_IDLE_RUNS);
            self.pause = u64::from(self.idle_runs) * self.weight / IDLE_RUNS_PER_SKIP;
        }
        self.pause = self.pause.max(std::mem::take(&mut self.first_pause));
        result
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        self.filter.explain(reason)
    }
}

/// Adds a filter that reasons on whole domains, as far as the constraint asks for that.
pub(super) fn add_strong(filter: impl Filter + 'static, views: &[View], installer: &mut Installer) {
    let edges = views.iter().map(|&view| installer.store.size(view).min(views.len() as u64)).sum();
    if matches!(installer.consistency, Consistency::Auto | Consistency::Domain) {
        Backoff::new(filter, edges).add(Priority::Last, installer).watch(views, Change::Domain);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::Conflict;
    use crate::terms::Meter;

    /// It counts its runs, and fails in those whose number is a multiple of the period.
    struct Periodic {
        period: u32,
        runs: u32,
    }

    impl Filter for Periodic {
        fn run(&mut self, _: &mut Store) -> Propagated {
            self.runs += 1;
            if self.runs.is_multiple_of(self.period) { Err(Conflict) } else { Ok(Rest::Fixpoint) }
        }
    }

    #[test]
    fn a_useful_filter_always_runs_and_an_idle_one_seldom_but_still() {
        let runs = |period, steps| {
            let mut store = Store::new(&[], Meter::unlimited());
            let mut backoff = Backoff::new(Periodic { period, runs: 0 }, steps);
            (0..100_000).for_each(|_| _ = backoff.run(&mut store));
            backoff.filter.runs
        };
        assert_eq!(runs(REWARD, CHEAP), 100_000);
        assert!((2_000..2_100).contains(&runs(u32::MAX, CHEAP)));
        assert!((50..60).contains(&runs(u32::MAX, 1000 * CHEAP)));
    }
}
