//! A lane search that can be resumed after each batch of leaves.

use std::sync::Arc;

use super::cover::CoverSearch;
use super::failures::Failures;
use super::opening::Opening;
use super::plan::Plan;
use super::program::Width;
pub(super) use super::resumable::LaneSearch;
use super::step::{Machine, instructions_per_step};
use super::vector::Word;
use crate::kernel::Decision;
use crate::method::Found;
use crate::terms::{Meter, Peak, Stopped};
use crate::{Problem, Statistics};

/// What has been found waits this many steps at most, so that a slow search still shows it promptly.
const MOST_STEPS_HELD: u32 = 256;
/// More would save little, and each needs memory of its own.
const GATHERED: usize = 64;
/// With no more solutions than this by the first stage of tuning, the search is taken to be a puzzle's.
/// Dives say little of such a tree, while stronger propagation and learning from failures nearly always pay.
const FEW_SOLUTIONS: u64 = 1;
/// Dives see only the order that a strategy has learned so far. One that goes on learning takes
/// about so many times less than they say.
const ADAPTING_GAIN: f64 = 8.0;

pub(super) fn new_search(plan: Plan, meter: Meter) -> Box<dyn LaneSearch> {
    if plan.program.cover.is_some() {
        return Box::new(CoverSearch::new(plan, meter));
    }
    match plan.program.width {
        Width::U16 => Box::new(Search::<u16>::new(plan, meter)),
        Width::U32 => Box::new(Search::<u32>::new(plan, meter)),
        Width::U64 => Box::new(Search::<u64>::new(plan, meter)),
    }
}

struct Search<W: Word> {
    plan: Plan,
    opening: Option<Opening>,
    /// It is made on demand, as many a search ends in its opening.
    machine: Option<Machine<W>>,
    meter: Meter,
    peak: Peak,
    values: Vec<i64>,
    is_partial: bool,
    cost: u64,
    /// What the strategy's extras add to that.
    extra_cost: u64,
    steps: u64,
    /// In vector instructions.
    searched: u64,
    /// The first node of the piece under way, unless the opening has it.
    root: Option<Vec<u64>>,
    /// The solutions of all pieces.
    found: u64,
    failures: Option<Failures>,
    spent_tuning: u64,
    statistics: Statistics,
}

impl<W: Word> Search<W> {
    fn new(plan: Plan, meter: Meter) -> Self {
        Self {
            opening: (plan.program.peers.is_some() && plan.needs_no_witness).then(Opening::default),
            machine: None,
            meter,
            peak: Peak::default(),
            values: plan.program.constants.clone(),
            is_partial: false,
            cost: plan.program.cost(),
            extra_cost: plan.strategy.extras.cost(),
            steps: 0,
            searched: 0,
            root: None,
            found: 0,
            failures: None,
            spent_tuning: 0,
            statistics: Statistics::default(),
            plan,
        }
    }

    /// Goes on with the opening until it has a solution, which is then in `values`, or is over.
    fn open(&mut self) -> Result<bool, Stopped> {
        let Self { plan, opening, machine, meter, values, statistics, .. } = self;
        let (Some(opening), Some(peers)) = (opening, &plan.program.peers) else { return Ok(false) };
        if let Some(masks) = opening.next(peers, meter, statistics)? {
            return Ok(plan.program.read(|row| masks[row], values));
        }
        opening.hand_over(peers, |node| made(machine, plan).push(node));
        Ok(false)
    }

    /// Gives the number of solutions that it counted.
    fn step(&mut self, problem: &Problem, counts: bool) -> Result<u64, Stopped> {
        let (searched, before) = (self.searched, self.meter.spent());
        if self.is_tuning_due() {
            self.tune(problem, searched)?;
            self.spent_tuning += self.meter.spent() - before;
        }
        self.meter
            .spend(((self.cost + self.extra_cost) / instructions_per_step::<W>()) as usize)?;
        let machine = made(&mut self.machine, &self.plan);
        self.peak.raise(machine.stack.bytes_with(2), |more| self.meter.reserve(more))?;
        let plan = &mut self.plan;
        let Some(ceiling) = plan.ceiling() else {
            machine.stack.len = 0;
            return Ok(0);
        };
        if std::mem::replace(&mut machine.ceiling, ceiling) != ceiling {
            plan.tuning.bring_forward(searched);
        }
        let choices = plan.strategy.adapts.then(|| machine.last_choices());
        let leaves = machine.leaves.len;
        let report = machine.step(&plan.program, &plan.strategy, counts);
        if let Some(choices) = choices {
            let failures = self.failures.get_or_insert_with(|| Failures::new(&plan.strategy));
            if failures.note(&choices, &report) {
                failures.update(&plan.program, Arc::make_mut(&mut plan.strategy));
            }
        }
        self.found += (machine.leaves.len - leaves) as u64 + u64::from(report.counted.count_ones());
        (self.steps, self.searched) = (self.steps + 1, searched + self.cost + self.extra_cost);
        self.statistics.failures += u64::from(report.failed.count_ones());
        // A limit that strikes here strikes again at the next step, after these have been reported.
        if self.meter.visit(report.branched.count_ones().into()).is_ok() {
            self.statistics.nodes += u64::from(report.branched.count_ones());
        }
        Ok(report.counted.count_ones().into())
    }

    /// A node is only its domains, so a new strategy takes over the stack as it is.
    #[cold]
    fn tune(&mut self, problem: &Problem, searched: u64) -> Result<(), Stopped> {
        let plan = &mut self.plan;
        let is_first = plan.tuning.allowed == 0 && !plan.strategy.adapts;
        let is_puzzle = self.found <= FEW_SOLUTIONS && plan.objective.is_none();
        if is_first && is_puzzle && plan.strengthen(problem) {
            plan.tuning.skip_stage(searched);
            // The first choices were made knowing least, and bear on all the rest.
            if let Some(root) = self.root.as_ref().filter(|_| self.found == 0) {
                let machine = made(&mut self.machine, plan);
                machine.stack.len = 0;
                machine.push(root);
            }
        } else {
            if !is_puzzle && plan.strategy.adapts {
                Arc::make_mut(&mut plan.strategy).adapts = false;
            }
            plan.tune_further(searched, problem, &mut self.meter)?;
        }
        self.extra_cost = plan.strategy.extras.cost();
        Ok(())
    }

    fn is_tuning_due(&self) -> bool {
        self.searched > self.plan.tuning.due
    }

    fn open_nodes(&self) -> usize {
        self.machine.as_ref().map_or(0, |machine| machine.stack.len)
    }

    fn leaves(&self) -> usize {
        self.machine.as_ref().map_or(0, |machine| machine.leaves.len)
    }

    fn pop_leaf(&mut self) -> Found {
        let leaves = &mut made(&mut self.machine, &self.plan).leaves;
        leaves.len -= 1;
        self.is_partial =
            !self.plan.program.read(|line| leaves.get(line, leaves.len), &mut self.values);
        Found::Solution
    }
}

fn made<'a, W: Word>(machine: &'a mut Option<Machine<W>>, plan: &Plan) -> &'a mut Machine<W> {
    machine.get_or_insert_with(|| Machine::new(&plan.program, plan.level))
}

impl<W: Word> LaneSearch for Search<W> {
    fn start(&mut self, assumptions: &[Decision]) {
        if let Some(machine) = &mut self.machine {
            (machine.stack.len, machine.leaves.len) = (0, 0);
        }
        let program = &self.plan.program;
        let root = self.plan.root.clone().and_then(|root| program.narrowed(root, assumptions));
        match (&mut self.opening, &program.peers, root) {
            (Some(opening), Some(peers), root) => opening.start(peers, root),
            (.., Some(root)) => made(&mut self.machine, &self.plan).push(self.root.insert(root)),
            _ => {}
        }
    }

    fn advance(&mut self, problem: &Problem, counts: bool, until: u64) -> Result<Found, Stopped> {
        if self.leaves() == 0 && self.open()? {
            self.is_partial = false;
            return Ok(Found::Solution);
        }
        let wanted = if self.plan.gathers && self.leaves() == 0 { GATHERED } else { 1 };
        // A limit on solutions should act at once.
        let mut steps_left = if self.plan.is_exhaustive { MOST_STEPS_HELD } else { 1 };
        let mut counted = 0;
        while self.leaves() < wanted && self.open_nodes() > 0 && steps_left > 0 {
            match self.step(problem, counts) {
                // What was found is reported first, and the limit strikes again next time.
                Err(_) if counted > 0 || self.leaves() > 0 => break,
                result => counted += result?,
            }
            let has_found = counted > 0 || self.leaves() > 0;
            if self.meter.spent() >= until || (has_found && self.is_tuning_due()) {
                break;
            }
            steps_left -= u32::from(has_found);
        }
        Ok(match (counted, self.meter.stopped()) {
            (1.., _) => Found::Count(counted),
            _ if self.leaves() > 0 => self.pop_leaf(),
            (_, Some(stopped)) => return Err(stopped),
            _ if self.open_nodes() > 0 => Found::Paused,
            _ => Found::Nothing,
        })
    }

    fn values(&self) -> &[i64] {
        &self.values
    }

    fn is_partial(&self) -> bool {
        self.is_partial
    }

    fn meter(&mut self) -> &mut Meter {
        &mut self.meter
    }

    fn spent_tuning(&self) -> u64 {
        self.spent_tuning
    }

    fn forecast(&self) -> Option<f64> {
        let share = (self.cost + self.extra_cost) as f64
            / self.plan.strategy.cost(&self.plan.program).max(1) as f64;
        let (whole, done) = (self.plan.tuning.estimate? * share, self.searched as f64);
        // The further a search overruns its estimate, the less that is to be believed.
        let left = if done < whole { (whole - done).max(done / 2.0) } else { done * done / whole };
        let left = if self.plan.strategy.adapts { left / ADAPTING_GAIN } else { left };
        Some(left / instructions_per_step::<W>() as f64)
    }

    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn has_gathered(&self) -> bool {
        self.plan.gathers && self.leaves() > 0
    }

    fn statistics(&self) -> Statistics {
        let propagations = self.steps * self.plan.program.scopes.len() as u64;
        Statistics { propagations: propagations + self.statistics.propagations, ..self.statistics }
    }
}
