//! Picks a strategy by racing candidates on random dives. It counts work and not time, so every
//! machine picks the same one. Shards rest on that, so floats here and in the probe may only be
//! added, multiplied and divided, which rounds alike everywhere.

use std::sync::Arc;

use super::candidates::{self, Candidates};
use super::plan::Plan;
use super::probe::Probe;
use super::strategy::Strategy;
use super::vector::Word;
use crate::terms::{Meter, Stopped};

/// The share of the estimated search that tuning may cost.
const SHARE: f64 = 0.08;
/// Once the basic rules have had this much work, more gains little and keeps other threads waiting,
/// so a smaller share applies.
const BASIC_WORK: f64 = 3e7;
const FURTHER_SHARE: f64 = 0.015;
/// In vector instructions: about a second, however long the search.
const MAX_WORK: f64 = 6e9;
/// The same for a search that may stop at any moment, and so be far shorter than its estimate.
const MAX_WORK_IF_OPEN_ENDED: f64 = 5e7;
const FIRST_DIVES: u32 = 2;
/// The budget is cut into so many heats, each of which is some dives of one entrant.
const HEATS_IN_BUDGET: f64 = 100.0;
const MAX_DIVES: f64 = 64.0;
const MIN_DIVES_TO_ADJUST: f64 = 3.0;

struct Entrant {
    strategy: Strategy,
    total: f64,
    dives: u32,
}

impl Entrant {
    fn estimate(&self) -> f64 {
        self.total / f64::from(self.dives)
    }
}

impl Plan {
    pub fn tune(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        self.is_tuned = true;
        if self.program.cover.is_some() {
            return Ok(());
        }
        let Some(root) = self.root.as_ref().filter(|rows| !rows.is_empty()) else { return Ok(()) };
        let best = if self.program.is_wide {
            Tuner::<u64> { plan: self, probe: Probe::new(self, root, meter) }.run()
        } else {
            Tuner::<u32> { plan: self, probe: Probe::new(self, root, meter) }.run()
        };
        self.strategy = Arc::new(best?);
        Ok(())
    }
}

struct Tuner<'a, W: Word> {
    plan: &'a Plan,
    probe: Probe<'a, W>,
}

impl<W: Word> Tuner<'_, W> {
    fn run(&mut self) -> Result<Strategy, Stopped> {
        let mut best = Entrant { strategy: (*self.plan.strategy).clone(), total: 0.0, dives: 0 };
        self.sample(&mut best, FIRST_DIVES)?;
        let max_work = if self.plan.is_exhaustive { MAX_WORK } else { MAX_WORK_IF_OPEN_ENDED };
        let mut candidates = Candidates::new(self.plan);
        for round in 0.. {
            let each = best.estimate() / self.plan.threads as f64;
            let budget = (each * SHARE).min(BASIC_WORK + each * FURTHER_SHARE).min(max_work);
            let dive_cost = self.probe.work / f64::from(self.probe.dives);
            let dives = (budget / dive_cost / HEATS_IN_BUDGET).clamp(1.0, MAX_DIVES);
            // The first rounds can gain so much that a rough look is worth it. Small changes are
            // lost in the noise of a few dives.
            let is_basic = round < candidates::BASIC_ROUNDS;
            if self.probe.work > budget || (!is_basic && dives < MIN_DIVES_TO_ADJUST) {
                break;
            }
            let (rivals, dives) = (candidates.rivals(&best.strategy, round), dives as u32);
            best = self.race(best, rivals, dives)?;
        }
        Ok(best.strategy)
    }

    /// Successive halving: the better half goes on, with twice the dives.
    fn race(
        &mut self,
        best: Entrant,
        rivals: Vec<Strategy>,
        mut dives: u32,
    ) -> Result<Entrant, Stopped> {
        let rivals = rivals.into_iter().filter(|rival| *rival != best.strategy);
        let mut field: Vec<_> =
            rivals.map(|strategy| Entrant { strategy, total: 0.0, dives: 0 }).collect();
        field.push(best);
        while field.len() > 1 {
            field.iter_mut().try_for_each(|entrant| self.sample(entrant, dives))?;
            field.sort_by(|a, b| a.estimate().total_cmp(&b.estimate()));
            field.truncate(field.len().div_ceil(2));
            dives *= 2;
        }
        Ok(field.swap_remove(0))
    }

    fn sample(&mut self, entrant: &mut Entrant, dives: u32) -> Result<(), Stopped> {
        for _ in 0..dives {
            entrant.total += self.probe.dive(&entrant.strategy, entrant.dives.into())?;
            entrant.dives += 1;
        }
        Ok(())
    }
}
