//! What the lanes need to answer one question.

use std::sync::Arc;

use fearless_simd::Level;

use super::program::{Program, RowId, places};
use super::strategy::{ONE_VALUE, Strategy};
use crate::kernel::{Decision, Var};
use crate::problem::Query;

#[derive(Clone)]
pub(crate) struct Plan {
    pub(super) program: Arc<Program>,
    pub(super) strategy: Arc<Strategy>,
    /// Whether the strategy is the tuner's choice, or still the first guess.
    pub(super) is_tuned: bool,
    /// Whether the search will run to its end, so that thorough tuning pays.
    pub(super) is_exhaustive: bool,
    /// The masks under the givens, unless those leave no solution.
    pub(super) root: Option<Vec<u64>>,
    /// The rows in the order of the caller's own branching, as a suggestion to the tuner.
    pub(super) suggested: Vec<RowId>,
    pub(super) level: Level,
    /// How many threads will search, all of which wait for the tuning.
    pub(super) threads: usize,
    /// Whether to gather solutions, so that threads take fewer turns to report them.
    pub(super) gathers: bool,
}

impl Plan {
    pub fn new(program: &Arc<Program>, query: &Query) -> Self {
        let root = program.rows.iter().map(|row| row.mask).collect();
        let branched = query.phases.iter().flat_map(|phase| &phase.0);
        let strategy = program.first_strategy(query.projection.as_deref());
        let needs_no_witness = strategy.handicaps.iter().all(Option::is_some);
        Self {
            program: Arc::clone(program),
            gathers: query.threads > 1 && needs_no_witness,
            strategy: Arc::new(strategy),
            threads: query.threads.max(1),
            is_tuned: false,
            is_exhaustive: query.is_exhaustive,
            root: program.narrowed(root, &query.givens),
            suggested: branched.filter_map(|view| program.row(view.var)).collect(),
            level: query.level.unwrap_or_else(Level::new),
        }
    }

    /// Takes over the tuning of another plan for the same question.
    pub fn adopt(&mut self, other: &Self) {
        (self.strategy, self.is_tuned) = (Arc::clone(&other.strategy), other.is_tuned);
    }

    pub fn shares_program(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.program, &other.program)
    }

    pub fn is_tuned(&self) -> bool {
        self.is_tuned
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
    fn row(&self, var: Var) -> Option<RowId> {
        self.row_of.get(var.index()).copied().flatten()
    }

    /// `masks` under some decisions, unless that empties one.
    pub(super) fn narrowed(&self, mut masks: Vec<u64>, decisions: &[Decision]) -> Option<Vec<u64>> {
        let mut apply = |decision: &Decision| match self.row(decision.view.var) {
            None => decision.allows(self.constants[decision.view.var.index()]),
            Some(row) => {
                let (mask, base) = (&mut masks[row as usize], self.rows[row as usize].base);
                for place in places(*mask) {
                    *mask ^= u64::from(!decision.allows(base + i64::from(place))) << place;
                }
                *mask != 0
            }
        };
        (self.is_viable && decisions.iter().all(&mut apply)).then_some(masks)
    }

    /// By row: how many constraints it is in.
    pub(super) fn degrees(&self) -> Vec<u32> {
        let mut degrees = vec![0; self.rows.len()];
        self.scopes.iter().flatten().for_each(|&row| degrees[row as usize] += 1);
        degrees
    }

    /// The smallest domain, with ties broken so as to complete constraints early.
    fn first_strategy(&self, projection: Option<&[Var]>) -> Strategy {
        let may_branch = self.branchable(projection);
        let mut handicaps = vec![None; self.rows.len()];
        for (rank, &row) in (0..).zip(&self.closing_order) {
            let tie_break = rank * ONE_VALUE / self.rows.len() as u32;
            handicaps[row as usize] = may_branch[row as usize].then_some(tie_break);
        }
        Strategy {
            handicaps,
            counts_values: true,
            is_patient: true,
            by_place: Vec::new(),
            places_highest: false,
            implied: Vec::new(),
        }
    }

    /// By row: whether branching on it never parts two solutions that agree on the projection.
    fn branchable(&self, projection: Option<&[Var]>) -> Vec<bool> {
        let is_chosen = |var| projection.is_none_or(|vars| vars.binary_search(&var).is_ok());
        let mut known: Vec<_> =
            self.rows.iter().map(|row| row.var.is_some_and(is_chosen)).collect();
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) {
            for (row, others) in &self.functions {
                let is_settled = |other: &RowId| other == row || known[*other as usize];
                if !known[*row as usize] && others.iter().all(is_settled) {
                    (known[*row as usize], is_growing) = (true, true);
                }
            }
        }
        known
    }
}
