//! A lane search that can be resumed after each batch of leaves.

use super::plan::Plan;
use super::program::Difference;
use super::step::Machine;
use super::vector::Word;
use crate::Statistics;
use crate::kernel::Decision;
use crate::terms::{Meter, Stopped};

/// A search that ends within this many vector instructions is not worth tuning.
const WARM_UP: u64 = 1 << 21;
/// What has been found waits this many steps at most, so that a slow search still shows it promptly.
const MOST_STEPS_HELD: u32 = 256;
const GATHERED: usize = 128;

/// A `Search` of either word width.
pub(crate) trait LaneSearch: Send {
    /// Drops any search under way, and begins on the part of the space where the givens and `assumptions` hold.
    fn start(&mut self, assumptions: &[Decision]);

    /// If `counts`, solutions need not be kept, and may come as a number. It pauses soon after its
    /// meter has passed `until` steps.
    fn advance(&mut self, counts: bool, until: u64) -> Result<Found<'_>, Stopped>;

    /// Whether `advance` has a solution at hand.
    fn has_gathered(&self) -> bool;

    fn statistics(&self) -> Statistics;

    /// The steps that its meter has counted. One takes about as long as in the event engine.
    fn spent(&self) -> u64;

    /// The plan, with whatever tuning it has had.
    fn plan(&self) -> &Plan;
}

pub(crate) enum Found<'a> {
    Nothing,
    Paused,
    Count(u64),
    /// The value of each `Var`.
    Solution(&'a [i64]),
    /// The projected variables have these values, but the rest still needs a witness.
    Partial(&'a [i64]),
}

pub(crate) fn new_search(plan: Plan, meter: Meter) -> Box<dyn LaneSearch> {
    if plan.program.is_wide {
        Box::new(Search::<u64>::new(plan, meter))
    } else {
        Box::new(Search::<u32>::new(plan, meter))
    }
}

struct Search<W: Word> {
    plan: Plan,
    machine: Machine<W>,
    meter: Meter,
    /// Solutions that have been counted but not yet reported.
    counted: u64,
    values: Vec<i64>,
    cost: u64,
    steps: u64,
    statistics: Statistics,
}

impl<W: Word> Search<W> {
    fn new(plan: Plan, meter: Meter) -> Self {
        Self {
            machine: Machine::new(plan.program.rows.len(), plan.level),
            meter,
            counted: 0,
            values: plan.program.constants.clone(),
            cost: plan.program.cost(),
            steps: 0,
            statistics: Statistics::default(),
            plan,
        }
    }

    fn step(&mut self, counts: bool) -> Result<(), Stopped> {
        if !self.plan.is_tuned && self.steps * self.cost > WARM_UP {
            // A node is only its domains, so the new strategy takes over the stack as it is.
            self.plan.tune(&mut self.meter)?;
        }
        self.meter.spend(self.cost as usize / 8)?;
        let report = self.machine.step(&self.plan.program, &self.plan.strategy, counts);
        self.steps += 1;
        self.counted += u64::from(report.counted.count_ones());
        self.statistics.failures += u64::from(report.failed.count_ones());
        self.meter.visit(report.branched.count_ones().into())?;
        self.statistics.nodes += u64::from(report.branched.count_ones());
        Ok(())
    }

    fn pop_leaf(&mut self) -> Found<'_> {
        let leaves = &mut self.machine.leaves;
        leaves.len -= 1;
        let (leaf, mut open) = (leaves.len, 0);
        for (line, row) in self.plan.program.rows.iter().enumerate() {
            let mask = leaves.get(line, leaf);
            open |= mask & (mask - 1);
            if let Some(var) = row.var {
                self.values[var.index()] = row.base + i64::from(mask.trailing_zeros());
            }
        }
        for &Difference { var, x, y } in &self.plan.program.differences {
            self.values[var.index()] = self.values[x.index()] - self.values[y.index()];
        }
        if open == 0 { Found::Solution(&self.values) } else { Found::Partial(&self.values) }
    }
}

impl<W: Word> LaneSearch for Search<W> {
    fn start(&mut self, assumptions: &[Decision]) {
        (self.machine.stack.len, self.machine.leaves.len, self.counted) = (0, 0, 0);
        let root = self.plan.root.clone();
        if let Some(masks) = root.and_then(|root| self.plan.program.narrowed(root, assumptions)) {
            self.machine.push(&masks);
        }
    }

    fn advance(&mut self, counts: bool, until: u64) -> Result<Found<'_>, Stopped> {
        let wanted = if self.plan.gathers && self.machine.leaves.len == 0 { GATHERED } else { 1 };
        // A limit on solutions should act at once.
        let mut steps_left = if self.plan.is_exhaustive { MOST_STEPS_HELD } else { 1 };
        while self.machine.leaves.len < wanted && self.machine.stack.len > 0 && steps_left > 0 {
            match self.step(counts) {
                // What was found is reported first, and the limit strikes again next time.
                Err(_) if self.counted > 0 || self.machine.leaves.len > 0 => break,
                result => result?,
            }
            if self.meter.spent() >= until {
                break;
            }
            steps_left -= u32::from(self.counted > 0 || self.machine.leaves.len > 0);
        }
        Ok(match std::mem::take(&mut self.counted) {
            0 if self.machine.leaves.len > 0 => self.pop_leaf(),
            0 if self.machine.stack.len > 0 => Found::Paused,
            0 => Found::Nothing,
            counted => Found::Count(counted),
        })
    }

    fn spent(&self) -> u64 {
        self.meter.spent()
    }

    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn has_gathered(&self) -> bool {
        self.plan.gathers && self.machine.leaves.len > 0
    }

    fn statistics(&self) -> Statistics {
        let propagations = self.steps * self.plan.program.scopes.len() as u64;
        Statistics { propagations, ..self.statistics }
    }
}
