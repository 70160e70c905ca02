//! Picks a strategy by racing candidates on random dives. It counts work and not time, so every
//! machine picks the same one. Shards rest on that, so floats here and in the diver may only be
//! added, multiplied and divided, which rounds alike everywhere.

use std::sync::Arc;

use super::candidates::{Candidates, OPENING_ROUNDS};
use super::diver::Diver;
use super::plan::Plan;
use super::program::Width;
use super::stages::STAGE_FACTOR;
use super::strategy::Strategy;
use super::vector::Word;
use crate::Problem;
use crate::terms::{Meter, Sorting, Stopped};

/// The share of the search to come that tuning may cost.
const SHARE: f64 = 0.08;
/// Once the basic rules have had this much work, more gains little and keeps other threads waiting,
/// so a smaller share applies.
const BASIC_WORK: f64 = 3e7;
const FURTHER_SHARE: f64 = 0.015;
/// In vector instructions: about a second, however long the search.
const MAX_WORK: f64 = 6e9;
/// The same for a search that may stop at any moment, and so be far shorter than its estimate.
const MAX_WORK_IF_OPEN_ENDED: f64 = 5e7;
/// The dives that estimate the search before any rival is tried: at least so many, and up to this
/// share of the search so far.
const FIRST_DIVES: u32 = 2;
const ESTIMATE_SHARE: f64 = 0.02;
/// The budget is cut into so many batches, each of which is some dives of one rival.
const BATCHES_IN_BUDGET: f64 = 200.0;
const BATCHES_IN_ROUND: f64 = 16.0;
const MAX_DIVES: f64 = 64.0;
/// After the opening, changes are small, and are lost in the noise of fewer dives.
const MIN_DIVES_TO_ADJUST: f64 = 3.0;
/// A rival that seems so many times as slow as another is not worth more dives.
const HOPELESS: f64 = 2.0;
/// Deriving takes about a tenth of this.
const MIN_WORK_TO_DERIVE: f64 = 5e7;

struct Rival {
    strategy: Strategy,
    total: f64,
    dives: u32,
}

impl Rival {
    fn estimate(&self) -> f64 {
        self.total / f64::from(self.dives)
    }
}

impl Plan {
    pub fn is_tuned(&self) -> bool {
        self.tuning.work > 0.0
    }

    /// Tunes once and for all, before any search.
    pub fn tune(&mut self, problem: &Problem, meter: &mut Meter) -> Result<(), Stopped> {
        self.tuning.end();
        self.run_tuner(0.0, f64::INFINITY, problem, meter)
    }

    /// Runs a short first stage before any search.
    pub fn tune_briefly(&mut self, problem: &Problem, meter: &mut Meter) -> Result<(), Stopped> {
        self.run_stage(0, MAX_WORK_IF_OPEN_ENDED as u64, problem, meter)
    }

    /// Runs the stage that is due after so much search.
    pub(super) fn tune_further(
        &mut self,
        searched: u64,
        problem: &Problem,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        self.run_stage(searched, searched.saturating_mul(STAGE_FACTOR), problem, meter)
    }

    fn run_stage(
        &mut self,
        searched: u64,
        allowed: u64,
        problem: &Problem,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        self.tuning.charge(allowed);
        let most = allowed - std::mem::replace(&mut self.tuning.allowed, allowed);
        self.run_tuner(searched as f64, most as f64, problem, meter)
    }

    fn run_tuner(
        &mut self,
        searched: f64,
        most: f64,
        problem: &Problem,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let has_choices = |root: &&Vec<u64>| !root.is_empty() && self.program.cover.is_none();
        let Some(root) = self.root.as_ref().filter(has_choices) else { return Ok(()) };
        let (best, work) = match self.program.width {
            Width::U16 => Tuner::<u16>::new(self, problem, root, meter).run(searched, most)?,
            Width::U32 => Tuner::<u32>::new(self, problem, root, meter).run(searched, most)?,
            Width::U64 => Tuner::<u64>::new(self, problem, root, meter).run(searched, most)?,
        };
        self.tuning.work += work;
        self.tuning.estimate = Some(best.estimate() / self.threads as f64);
        self.strategy = Arc::new(best.strategy);
        Ok(())
    }
}

struct Tuner<'a, W: Word> {
    plan: &'a Plan,
    problem: &'a Problem,
    diver: Diver<'a, W>,
}

impl<'a, W: Word> Tuner<'a, W> {
    fn new(plan: &'a Plan, problem: &'a Problem, root: &'a [u64], meter: &'a mut Meter) -> Self {
        Self { plan, problem, diver: Diver::new(plan, root, meter) }
    }

    /// Gives the winner and the work that it took, which is not much above `most`.
    fn run(&mut self, searched: f64, most: f64) -> Result<(Rival, f64), Stopped> {
        let plan = self.plan;
        let mut best = Rival { strategy: (*plan.strategy).clone(), total: 0.0, dives: 0 };
        while best.dives < FIRST_DIVES
            || (self.diver.work < searched * ESTIMATE_SHARE && f64::from(best.dives) < MAX_DIVES)
        {
            self.sample(&mut best, 1, 0)?;
        }
        let runs_to_end = plan.is_exhaustive || plan.objective.is_some();
        let max_work = if runs_to_end { MAX_WORK } else { MAX_WORK_IF_OPEN_ENDED };
        if best.strategy.adapts {
            // Rivals would win by chance: dives seldom meet the large subtrees of a fixed order.
            return Ok((best, self.diver.work));
        }
        let is_long = best.estimate().min(most) > MIN_WORK_TO_DERIVE;
        let extras =
            if is_long { plan.program.choices_of_extras(self.problem) } else { Vec::new() };
        let mut candidates = Candidates::new(plan, &extras);
        for round in 0.. {
            // Dives miss a rare large subtree, so an estimate may be less than what has been done.
            let each = (best.estimate() / plan.threads as f64 - searched).max(searched);
            let whole = (each * SHARE).min(BASIC_WORK + each * FURTHER_SHARE).min(max_work);
            let budget = (whole - plan.tuning.work).min(most);
            let dive_cost = self.diver.work / f64::from(self.diver.dives);
            let dives = (budget / dive_cost / BATCHES_IN_BUDGET).clamp(1.0, MAX_DIVES);
            if self.diver.work > budget
                || dive_cost * BATCHES_IN_ROUND > most
                || (round >= OPENING_ROUNDS && dives < MIN_DIVES_TO_ADJUST)
            {
                break;
            }
            let rivals = candidates.rivals(&best.strategy, round);
            best = self.race(best, rivals, dives as u32, round)?;
        }
        Ok((best, self.diver.work))
    }

    /// Successive halving: the better half goes on, with twice the dives.
    fn race(
        &mut self,
        best: Rival,
        rivals: Vec<Strategy>,
        mut dives: u32,
        round: u32,
    ) -> Result<Rival, Stopped> {
        let rivals = rivals.into_iter().filter(|rival| *rival != best.strategy);
        let mut field: Vec<_> =
            rivals.map(|strategy| Rival { strategy, total: 0.0, dives: 0 }).collect();
        field.push(best);
        loop {
            field.iter_mut().try_for_each(|rival| self.sample(rival, dives, round))?;
            field.order_by(|a, b| a.estimate().total_cmp(&b.estimate()));
            let hopeless = HOPELESS * field[0].estimate();
            let hopeful = field.partition_point(|rival| rival.estimate() <= hopeless);
            field.truncate(hopeful.min(field.len().div_ceil(2)).max(1));
            if field.len() == 1 {
                return Ok(field.swap_remove(0));
            }
            dives *= 2;
        }
    }

    /// New rivals get the same dives, which makes them easier to compare. Each round has others,
    /// so that the winner is not fitted to a few.
    fn sample(&mut self, rival: &mut Rival, dives: u32, round: u32) -> Result<(), Stopped> {
        for _ in 0..dives {
            let seed = u64::from(round) << 32 | u64::from(rival.dives);
            rival.total += self.diver.dive(&rival.strategy, seed)?;
            rival.dives += 1;
        }
        Ok(())
    }
}
