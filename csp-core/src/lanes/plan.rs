//! What the lanes need to answer one question.

use std::sync::Arc;

use fearless_simd::Level;

use super::program::{Home, Image, Program, RowId, RowInfo, bits_where};
use super::strategy::{ONE_VALUE, Strategy};
use crate::kernel::{Comparison, Decision, Var};
use crate::problem::Query;

#[derive(Clone)]
pub(crate) struct Plan {
    pub(super) program: Arc<Program>,
    pub(super) strategy: Arc<Strategy>,
    /// Whether the strategy is the tuner's choice, or still the first guess.
    pub(super) is_tuned: bool,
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
    /// Whether to gather solutions, so that threads take fewer turns to report them.
    pub(super) gathers: bool,
}

impl Plan {
    pub fn new(program: &Arc<Program>, query: &Query) -> Self {
        let branched = query.phases.iter().flat_map(|phase| &phase.0);
        let first = || Arc::new(program.first_strategy(query.projection.as_deref()));
        let strategy = match query.projection {
            Some(_) => first(),
            None => Arc::clone(program.first_strategy.get_or_init(first)),
        };
        let needs_no_witness = strategy.handicaps.iter().all(Option::is_some);
        Self {
            program: Arc::clone(program),
            gathers: query.threads > 1 && needs_no_witness,
            needs_no_witness,
            strategy,
            threads: query.threads.max(1),
            is_tuned: false,
            is_exhaustive: query.is_exhaustive,
            root: program.narrowed(program.root(), &query.givens),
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
    fn root(&self) -> Vec<u64> {
        let bounds = self.spans.iter().flat_map(|span| [0, span.width]);
        self.rows.iter().map(|row| row.mask).chain(bounds).collect()
    }

    /// A node under some decisions that it `can_decide`, unless they empty a row.
    pub(super) fn narrowed(&self, mut node: Vec<u64>, decisions: &[Decision]) -> Option<Vec<u64>> {
        let mut apply = |decision: &Decision| {
            let var = decision.view.var.index();
            let (row, allowed) = match self.homes[var] {
                Home::Constant => return decision.allows(self.constants[var]),
                Home::Row(row) => (row, self.bits_allowed(row, decision)),
                Home::Image(image) => {
                    let Image { row, ref values, .. } = self.images[image];
                    (row, bits_where(node[row as usize], |place| decision.allows(values[place])))
                }
                Home::Span(_) | Home::Difference => unreachable!("the lanes cannot decide on it"),
            };
            node[row as usize] &= allowed;
            node[row as usize] != 0
        };
        (self.is_viable && decisions.iter().all(&mut apply)).then_some(node)
    }

    fn bits_allowed(&self, row: RowId, decision: &Decision) -> u64 {
        let RowInfo { base, mask, .. } = self.rows[row as usize];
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

    /// The smallest domain, with ties broken so as to complete constraints early.
    fn first_strategy(&self, projection: Option<&[Var]>) -> Strategy {
        let may_branch = self.branchable(projection);
        let mut handicaps = vec![None; self.rows.len()];
        for (rank, &row) in (0..).zip(&self.closing_order) {
            let tie_break = rank * ONE_VALUE / self.rows.len() as u32;
            handicaps[row as usize] =
                may_branch[row as usize].then(|| self.handicap(row as usize, tie_break));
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
}
