//! Merging races enumeration. Enumeration opens, since most small questions end there. Then random
//! dives estimate what it has left to do, and merging may use a small share of that.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use fastrand::Rng;

use super::census::Census;
use crate::count::{Counter, Forecast, Pace, Tally, Wish, forecast};
use crate::kernel::{Decision, Store};
use crate::solver::job::Job;
use crate::solver::parallel::in_parallel;
use crate::solver::worker::Worker;
use crate::terms::{OnShortage, Stopped};
use crate::{Engine, Outcome, Statistics, Status};

/// The steps of the opening: a few tenths of a millisecond, and less than the lanes take before
/// they stop to tune themselves.
const OPENING: u64 = 1 << 16;
/// Merging gets one part in so many of what enumeration is expected to take, or has taken.
const SHARE: u64 = 32;
/// The estimate is made again, with twice the dives, whenever enumeration has done so many times more.
const PROBE_SPACING: u64 = 16;
const FIRST_DIVES: usize = 4;
/// Until so many solutions are found, the tree may be one that learning cuts short.
const DENSE: u64 = 8;
/// How far merging may run ahead, before and after that: some steps, and a multiple of enumeration's.
const LEADS: [(u64, u64); 2] = [(1 << 22, 1), (1 << 28, SHARE)];
/// The least that any method spends on a solution. No learning cuts that short.
const STEPS_PER_SOLUTION: f64 = 8.0;
/// Merging waits until it has earned a turn of so many steps, and its set-up.
const SHORTEST_TURN: u64 = 1 << 17;
const SETUP_STEPS_PER_OPERAND: u64 = 256;
/// A sweep that looks hopeless is given up at one state for so many steps of the estimate, within
/// bounds. The looks can deceive, but memory is wasted even where time would be negligible.
const STEPS_PER_HOPELESS_STATE: u64 = 1 << 24;
const HOPELESS_STATES: (u64, u64) = (1 << 14, 1 << 20);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Merging {
    Never,
    Races,
    /// It races, and when it has had its share the contest ends undecided.
    OnTrial,
    /// Enumeration runs only if it gives up.
    GoesFirst,
}

/// Also tells whether the outcome is final, which only a trial's may not be.
pub(super) fn hold(first: Worker, wish: Wish, merging: Merging) -> (Outcome<Tally>, bool) {
    let job = Arc::clone(&first.job);
    let (found, merging) = (AtomicU64::new(0), Mutex::new(merging));
    let results = Mutex::new(Results {
        rng: Rng::with_seed(job.settings.query.seed),
        enumerated: Tally::default(),
        merged: None,
        merging_effort: Statistics::default(),
        is_final: true,
    });
    // A poisoned lock means that another thread panicked, which that thread reports.
    let lock = || results.lock().map_err(|_| Stopped);
    let mut effort = in_parallel(first, &|worker| {
        let merging = std::mem::replace(&mut *merging.lock().map_err(|_| Stopped)?, Merging::Never);
        let census = Census::new(&job, wish, lock()?.rng.fork());
        let mut walk = Enumeration { worker, census, shared: &found, is_over: false };
        if merging != Merging::Never {
            let (merged, effort) = Referee::new(&mut walk, merging).merge(wish);
            let mut results = lock()?;
            merged.iter().for_each(|_| _ = job.limits.stop(Status::Complete));
            (results.merged, results.merging_effort) = (merged, effort);
            results.is_final = merging != Merging::OnTrial || walk.is_over;
        }
        while merging != Merging::OnTrial && job.limits.reached.get().is_none() && walk.advance() {}
        let results = &mut *lock()?;
        results.enumerated.absorb(walk.census.into_tally(), &mut results.rng);
        Ok(())
    });
    let results = results.into_inner().expect("a panic has been passed on");
    effort.absorb(results.merging_effort);
    let is_merged = results.merged.is_some();
    let tally = results.merged.unwrap_or(results.enumerated);
    let mut outcome = job.outcome(effort, u64::try_from(&tally.count).unwrap_or(u64::MAX));
    if is_merged {
        crate::trace::note("the search ends here: merging equal subproblems has the count");
        (outcome.status, outcome.statistics.engine) = (Status::Complete, Engine::Merging);
        job.settings.progress.iter().for_each(|progress| progress.begin(0));
    }
    (outcome.with(tally), results.is_final || job.limits.reached.get().is_some())
}

struct Results {
    rng: Rng,
    enumerated: Tally,
    merged: Option<Tally>,
    merging_effort: Statistics,
    is_final: bool,
}

/// One thread's share of the enumeration.
struct Enumeration<'w, 'a> {
    worker: &'w mut Worker<'a>,
    census: Census,
    /// What all threads have found. They keep it up only for a cap, as the sharing is slow.
    shared: &'w AtomicU64,
    is_over: bool,
}

impl Enumeration<'_, '_> {
    /// Goes on to the next solutions or the end of a turn, and tells whether there is more to do.
    #[inline]
    fn advance(&mut self) -> bool {
        // The job's limits keep the reason for stopping.
        self.is_over = self.is_over || !matches!(self.try_advance(), Ok(None | Some(1..)));
        !self.is_over
    }

    #[inline]
    fn try_advance(&mut self) -> Result<Option<u64>, Stopped> {
        let is_capped = self.worker.job.settings.solution_limit.is_some();
        if is_capped {
            self.worker.job.check_solution_limit(self.shared.load(Relaxed))?;
        }
        let needs_values = self.census.needs_values();
        let mut note = |values: &[i64]| self.census.note(values);
        let found = self.worker.take_turn(&mut needs_values.then_some(&mut note))?;
        self.census.found += found.unwrap_or(0);
        if is_capped {
            self.shared.fetch_add(found.unwrap_or(0), Relaxed);
        }
        Ok(found)
    }
}

/// Shares one thread's time between the two.
struct Referee<'e, 'w, 'a> {
    enumeration: &'e mut Enumeration<'w, 'a>,
    job: Arc<Job<'a>>,
    merging: Merging,
    /// The steps that enumeration is expected to take in all, once there have been dives.
    estimate: Option<u64>,
    /// The steps that it must take for the solutions alone, as far as the dives met any.
    floor: u64,
    /// What merging had spent when it last looked able to finish. That is not held against it.
    staked: u64,
    dives: usize,
    next_probe: u64,
}

impl<'e, 'w, 'a> Referee<'e, 'w, 'a> {
    fn new(enumeration: &'e mut Enumeration<'w, 'a>, merging: Merging) -> Self {
        let job = Arc::clone(&enumeration.worker.job);
        Self {
            enumeration,
            job,
            merging,
            estimate: None,
            floor: 0,
            staked: 0,
            dives: FIRST_DIVES,
            next_probe: OPENING,
        }
    }

    /// The tally, if merging gets to its end first.
    fn merge(mut self, wish: Wish) -> (Option<Tally>, Statistics) {
        let job = Arc::clone(&self.job);
        if self.wait(SETUP_STEPS_PER_OPERAND * job.size, 0).is_err() {
            return Default::default();
        }
        let (pieces, (least, most)) = (self.pieces(), HOPELESS_STATES);
        let patience =
            (self.estimate.unwrap_or(u64::MAX) / STEPS_PER_HOPELESS_STATE).clamp(least, most);
        let mut rival = |spent, expected| self.wait(spent, expected);
        let mut meter = job.meter().when_short(OnShortage::StopAlone);
        if !Store::fits(job.problem.domains.len(), &mut meter) {
            return Default::default();
        }
        let pace = Pace::new(meter, &mut rival);
        let mut counter = Counter::new(job.problem, &job.settings.query, wish, pace);
        counter.patience = patience as usize;
        (counter.count(&pieces).ok(), counter.statistics())
    }

    fn pieces(&self) -> Vec<Vec<Decision>> {
        match self.job.settings.shard {
            Some(_) => self.job.pieces.iter().map(|it| it.decisions().collect()).collect(),
            None => vec![Vec::new()],
        }
    }

    /// Enumerates until merging, which has `spent` so much and `expected` so much more, has earned
    /// another turn, and gives the end of that. It fails if merging is to stop.
    fn wait(&mut self, spent: u64, expected: u64) -> Result<u64, Stopped> {
        if self.merging == Merging::GoesFirst {
            return self.job.limits.check().map(|()| u64::MAX);
        }
        let wanted = spent + SHORTEST_TURN;
        loop {
            let enumerated = self.enumeration.worker.race.spent();
            if enumerated >= self.next_probe {
                self.probe(enumerated)?;
            }
            if let Some(estimate) = self.estimate {
                // The dives know nothing of tuning, which can shrink the tree many times.
                let left = self.enumeration.worker.race.lanes_forecast().unwrap_or(u64::MAX);
                let estimate = estimate.min(left.saturating_add(enumerated).max(self.floor));
                // The estimate is often far too high, so it is staked only on a count that could end.
                let share = if expected <= estimate {
                    self.staked = spent;
                    estimate.max(enumerated) / SHARE
                } else {
                    self.staked + self.floor.min(estimate).max(enumerated) / SHARE
                };
                let (head_start, ratio) =
                    LEADS[usize::from(self.enumeration.census.found >= DENSE)];
                let lead = enumerated.saturating_mul(ratio).saturating_add(head_start);
                let allowance = share.min(lead.max(self.floor / SHARE));
                if allowance >= wanted {
                    return Ok(allowance);
                } else if self.merging == Merging::OnTrial && share < wanted {
                    return Err(Stopped);
                }
            }
            if self.estimate.is_none() && (self.job.plan.is_some() || self.job.scouts) {
                self.enumeration.worker.race.end_turn_by(OPENING);
            }
            if !self.enumeration.advance() {
                return Err(Stopped);
            }
        }
    }

    fn probe(&mut self, enumerated: u64) -> Result<(), Stopped> {
        let (job, found) = (&self.job, self.enumeration.census.found);
        let meter = job.meter().when_short(OnShortage::StopAlone);
        let Forecast { nodes, solutions } =
            forecast(job.problem, &job.settings.query, &self.pieces(), self.dives, meter)?;
        let steps_per_node = enumerated / self.enumeration.worker.statistics().nodes.max(1);
        let to_cap =
            job.settings.solution_limit.map(|cap| (cap / found.max(1)).saturating_mul(enumerated));
        let steps = (nodes * steps_per_node.max(1) as f64) as u64;
        self.estimate =
            Some(steps.min(to_cap.unwrap_or(u64::MAX)) / job.settings.query.threads as u64);
        self.floor = (solutions * STEPS_PER_SOLUTION) as u64;
        (self.dives, self.next_probe) = (2 * self.dives, enumerated.saturating_mul(PROBE_SPACING));
        Ok(())
    }
}
