//! What the lanes need to answer one question.

use std::sync::Arc;

use fearless_simd::Level;

use super::ceiling::Ceiling;
use super::program::{Guard, Home, Literal, Program, RowId, RowInfo, bits_where};
use super::stages::Tuning;
use super::strategy::{LAST, ONE_VALUE, Strategy};
use crate::Problem;
use crate::kernel::{Comparison, Decision, Var, View};
use crate::problem::{Goal, Incumbent, Query};

#[derive(Clone)]
pub(crate) struct Plan {
    pub(super) program: Arc<Program>,
    pub(super) strategy: Arc<Strategy>,
    pub(super) tuning: Tuning,
    /// When optimising, the cost and the best solution so far.
    pub(super) objective: Option<(View, Arc<Incumbent>)>,
    /// Whether the search will run to its end, so that thorough tuning pays.
    pub(super) is_exhaustive: bool,
    /// The root node under the givens, unless those leave no solution.
    pub(super) root: Option<Vec<u64>>,
    /// The rows in the order of the caller's own branching, as a suggestion to the tuner.
    pub(super) suggested: Vec<RowId>,
    pub(super) level: Level,
    /// How many threads will search, all of which wait for the tuning.
    pub(super) threads: usize,
    /// Whether search may branch on every row.
    pub(super) needs_no_witness: bool,
    /// Whether to gather solutions. Threads then take fewer turns to report them, and even one
    /// mispredicts fewer branches.
    pub(super) gathers: bool,
}

impl Plan {
    pub fn new(program: &Arc<Program>, query: &Query, goal: Goal) -> Self {
        let branched = query.phases.iter().flat_map(|phase| &phase.0);
        let projection = query.projection.as_deref().filter(|_| goal == Goal::All);
        let first = || Arc::new(program.first_strategy(projection));
        let strategy = match projection {
            Some(_) => first(),
            None => Arc::clone(program.first_strategy.get_or_init(first)),
        };
        let needs_no_witness = strategy.handicaps.iter().all(Option::is_some);
        Self {
            program: Arc::clone(program),
            gathers: (query.threads > 1 || query.is_exhaustive)
                && goal == Goal::All
                && needs_no_witness,
            needs_no_witness,
            strategy,
            threads: if goal == Goal::All { query.threads.max(1) } else { 1 },
            tuning: Tuning::default(),
            objective: goal.objective().zip(query.incumbent.clone()),
            is_exhaustive: query.is_exhaustive,
            root: program.narrowed(program.root(), &query.givens),
            suggested: branched.filter_map(|view| program.row(view.var)).collect(),
            level: query.level.unwrap_or_else(Level::new),
        }
    }

    /// Takes over the strategy of another plan with the same projection, if it has this program.
    pub fn adopt(&mut self, other: &Self) {
        if Arc::ptr_eq(&self.program, &other.program) {
            (self.strategy, self.tuning) = (Arc::clone(&other.strategy), other.tuning.inherited());
        }
    }

    /// Turns to all that has been derived, and to learning from failures, if several of the
    /// problem's rules have said something together. Tells whether they have.
    pub(super) fn strengthen(&mut self, problem: &Problem) -> bool {
        let extras = Arc::clone(self.program.extras(problem));
        if extras.equations.is_empty() && extras.overlaps.is_empty() {
            return false;
        }
        self.strategy = Arc::new(Strategy { extras, adapts: true, ..(*self.strategy).clone() });
        true
    }

    /// What it takes to beat the best solution so far, unless nothing can.
    pub(super) fn ceiling(&self) -> Option<Ceiling> {
        match self.objective.as_ref().and_then(|(cost, best)| Some((*cost, best.cost()?))) {
            Some((cost, best)) => self.program.ceiling(cost, best),
            None => Some(Ceiling::None),
        }
    }

    /// Whether a piece of the search may restrict this variable.
    pub fn can_decide(&self, var: Var) -> bool {
        self.program.can_decide(var)
    }

    /// Orders variables as the lanes would when branching, given the size of each domain.
    pub fn branching_key(&self, var: Var, size: u64) -> u64 {
        let handicap = self.program.row(var).and_then(|row| self.strategy.handicaps[row as usize]);
        size * u64::from(ONE_VALUE) + u64::from(handicap.unwrap_or(0))
    }
}

impl Program {
    fn root(&self) -> Vec<u64> {
        let bounds = self.spans.iter().flat_map(|span| [0, span.width]);
        self.rows.iter().map(|row| row.mask).chain(bounds).collect()
    }

    /// A node under some decisions that it `can_decide`, unless they empty a row.
    pub(super) fn narrowed(&self, mut node: Vec<u64>, decisions: &[Decision]) -> Option<Vec<u64>> {
        let mut apply = |decision: &Decision| {
            let var = decision.view.var.index();
            let Some(row) = self.row(decision.view.var) else {
                return decision.allows(self.constants[var]);
            };
            node[row as usize] &= self.bits_allowed(row, decision);
            node[row as usize] != 0
        };
        (self.is_viable && decisions.iter().all(&mut apply)).then_some(node)
    }

    /// The row is that of the decision's variable, and is no span.
    pub(super) fn bits_allowed(&self, row: RowId, decision: &Decision) -> u64 {
        let RowInfo { base, mask, .. } = self.rows[row as usize];
        if let Home::Image(image) = self.homes[decision.view.var.index()] {
            return bits_where(mask, |place| decision.allows(self.images[image].values[place]));
        }
        if decision.comparison != Comparison::Equal {
            return bits_where(mask, |place| decision.allows(base + place as i64));
        }
        let place = decision.view.inner(decision.value).saturating_sub(base);
        u32::try_from(place).map_or(0, |place| 1u64.unbounded_shl(place))
    }

    /// By row: how many constraints it is in.
    pub(super) fn degrees(&self) -> Vec<u32> {
        let mut degrees = vec![0; self.rows.len()];
        self.scopes.iter().flatten().for_each(|&row| degrees[row as usize] += 1);
        degrees
    }

    /// By row: whether it only tells if some condition holds.
    fn verdicts(&self) -> Vec<bool> {
        let guards = (self.conditions.iter().map(|it| (it.must_hold, it.must_fail)))
            .chain(self.clauses.iter().map(|it| (it.must_hold, it.must_fail)))
            .chain(self.likenesses.iter().map(|it| (it.must_hold, it.must_fail)));
        let mut verdicts = vec![false; self.rows.len()];
        for guards in guards {
            if let (Guard::When(Literal { row, yes, no }), Guard::When(_)) = guards {
                verdicts[row as usize] = (yes | no).count_ones() == 2;
            }
        }
        verdicts
    }

    /// The smallest domain, with ties broken so as to complete constraints early. Verdicts have
    /// the smallest of all, but settle little, so they wait.
    fn first_strategy(&self, projection: Option<&[Var]>) -> Strategy {
        let may_branch = self.branchable(projection);
        let (mut handicaps, verdicts) = (vec![None; self.rows.len()], self.verdicts());
        for (rank, &row) in (0..).zip(&self.closing_order) {
            let wait = if verdicts[row as usize] { LAST } else { 0 };
            let handicap = wait + rank * ONE_VALUE / self.rows.len() as u32;
            handicaps[row as usize] =
                may_branch[row as usize].then(|| self.handicap(row as usize, handicap));
        }
        Strategy {
            handicaps,
            counts_values: true,
            is_patient: true,
            by_place: Vec::new(),
            places_highest: false,
            implied: Vec::new(),
            extras: Arc::default(),
            adapts: false,
        }
    }
}
