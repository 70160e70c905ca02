//! The linear relaxation, kept solved at each node of a search.

use super::advisor::{Advisor, Branching};
use super::deducer::Deducer;
use super::lemmas;
use super::pseudocosts::{Branch, Pseudocosts};
use crate::constraints::Column;
use crate::kernel::{Conflict, Literal, Peak, Store, Var, View};
use crate::problem::relaxation::{Program, Solved};

/// The work between two looks at the limits.
const STEPS_PER_TURN: usize = 1 << 16;
/// Below the root, a node makes do with the bound that so many turns give.
const MAX_TURNS: u32 = 16;
/// Cutting at the root ends after so many rounds.
const MAX_ROUNDS: u32 = 40;
/// It ends sooner once so many rounds have gained next to nothing.
const MAX_IDLE_ROUNDS: u32 = 3;
/// Next to nothing is this share of the bound.
const MIN_GAIN: f64 = 1e-4;
/// With no solution to lean to, a greater fraction is rounded up. Setting a Boolean says more than clearing it.
const ROUND_UP_FROM: f64 = 0.3;
/// One branch is taken to gain no more than this share of the bound, however poor the best solution is.
const MAX_BRANCH_GAIN: f64 = 0.1;
/// A value may be so far from an integer, or beyond a bound.
const TOLERANCE: f64 = 1e-5;

pub(super) enum Progress {
    /// It needs more turns for this node.
    Solving,
    /// It has narrowed a domain, or failed.
    Changed(Result<(), Conflict>),
    /// Search may decide.
    Settled,
}

pub(super) struct Bounder {
    program: Program,
    objective: View,
    /// Its upper bound at the last turn.
    most: i64,
    columns: Vec<Column>,
    /// By column: the bounds that the program has.
    bounds: Vec<(i64, i64)>,
    /// By variable: its own column, if it has one, and then those of its tests.
    columns_of: Vec<smallvec::SmallVec<[u32; 2]>>,
    /// Whether the program's answer may have changed since it was last used.
    is_stale: bool,
    /// Whether its values are those of the last node that was solved.
    has_values: bool,
    turns: u32,
    /// The rounds of cuts that are left, those since the bound last rose, and that bound.
    rounds: u32,
    idle_rounds: u32,
    cut_bound: f64,
    /// The bound when the root was last solved.
    pub root_bound: Option<f64>,
    pseudocosts: Pseudocosts,
    /// The last decision, if it was this one's and its node has yet to be solved.
    branch: Option<Branch>,
    peak: Peak,
}

impl Bounder {
    pub fn new(mut program: Program, objective: View, deducer: &mut Deducer) -> Self {
        let columns = Vec::from_iter(program.columns());
        let mut columns_of = vec![smallvec::SmallVec::new(); deducer.store().var_count()];
        for (place, column) in (0..).zip(&columns) {
            match column {
                Column::Var(var) => columns_of[var.index()].insert(0, place),
                Column::Test(test) => columns_of[test.var.index()].push(place),
                Column::Extra(_) => {}
            }
        }
        deducer.network.touched = Some(Vec::new());
        let bounds = Vec::from_iter(columns.iter().map(|&it| lemmas::bounds(it, deducer.store())));
        bounds.iter().enumerate().for_each(|(column, &it)| program.set_bounds(column, it));
        Self {
            program,
            objective,
            most: i64::MAX,
            bounds,
            pseudocosts: Pseudocosts::new(columns.len()),
            columns,
            columns_of,
            is_stale: true,
            has_values: false,
            turns: 0,
            rounds: MAX_ROUNDS,
            idle_rounds: 0,
            cut_bound: f64::NEG_INFINITY,
            root_bound: None,
            branch: None,
            peak: Peak::default(),
        }
    }

    /// Takes a turn at the node that the deducer has brought to a fixpoint.
    pub fn advance(&mut self, deducer: &mut Deducer) -> Progress {
        self.read_bounds(deducer);
        let most = deducer.store().max(self.objective);
        self.is_stale |= most < std::mem::replace(&mut self.most, most);
        if !self.is_stale {
            return Progress::Settled;
        }
        let Deducer { network, lemmas, conflict, .. } = deducer;
        let (most, store) = (most as f64, &mut network.store);
        let solved = self.program.solve(most, STEPS_PER_TURN);
        self.turns += 1;
        if solved == Solved::Partly
            && store.level() == 0
            && self.root_bound.is_none_or(|it| it < self.program.bound())
        {
            self.root_bound = Some(self.program.bound());
        }
        let goes_on = match solved {
            Solved::Partly => store.level() == 0 || self.turns < MAX_TURNS,
            Solved::Wholly => self.cut(store),
            Solved::Refuted => false,
        };
        if let Err(limit) = store.spend(self.program.take_work()) {
            return Progress::Changed(Err(limit));
        } else if goes_on {
            return Progress::Solving;
        }
        (self.is_stale, self.has_values, self.turns) = (false, solved == Solved::Wholly, 0);
        let bound = if solved == Solved::Refuted { most + 1.0 } else { self.program.bound() };
        if let Some(branch) = self.branch.take() {
            self.pseudocosts.note(branch, bound.min(branch.bound + self.reach(most)));
        }
        let (known, columns) = (store.log.len(), (&self.columns[..], &self.bounds[..]));
        let result =
            lemmas.apply(self.program.inequality(), columns, self.objective.var, store, conflict);
        if result.is_ok() && store.log.len() == known {
            Progress::Settled
        } else {
            Progress::Changed(result)
        }
    }

    /// The most that one branch is taken to gain.
    fn reach(&self, most: f64) -> f64 {
        let root = self.root_bound.unwrap_or(most);
        (most - root).min(MAX_BRANCH_GAIN * root.abs()).max(1.0)
    }

    /// Looks for cuts if that is due, and tells whether it found some.
    fn cut(&mut self, store: &mut Store) -> bool {
        let bytes = self.program.bytes_held();
        let has_room =
            store.meter.can_reserve(bytes) && store.reserve_scratch(&mut self.peak, bytes).is_ok();
        if store.level() > 0 {
            return has_room && self.turns < MAX_TURNS && self.program.cut_by_graphs();
        }
        let bound = self.program.bound();
        let has_risen =
            bound - std::mem::replace(&mut self.cut_bound, bound) > MIN_GAIN * bound.abs().max(1.0);
        self.root_bound = Some(bound);
        if !has_room {
            return false;
        } else if self.program.cut_by_graphs() {
            return true;
        }
        self.idle_rounds = if has_risen { 0 } else { self.idle_rounds + 1 };
        self.rounds =
            if self.idle_rounds > MAX_IDLE_ROUNDS { 0 } else { self.rounds.saturating_sub(1) };
        self.rounds > 0 && self.program.cut_by_rounding()
    }

    fn read_bounds(&mut self, deducer: &mut Deducer) {
        let (store, mut work) = (&mut deducer.network.store, 0);
        for var in deducer.network.touched.iter_mut().flat_map(|it| it.drain(..)) {
            for &column in &self.columns_of[var.index()] {
                let (column, bounds) =
                    (column as usize, lemmas::bounds(self.columns[column as usize], store));
                let known = std::mem::replace(&mut self.bounds[column], bounds);
                if known != bounds {
                    let value = self.program.values()[column];
                    self.is_stale |= bounds.0 < known.0
                        || bounds.1 > known.1
                        || !self.has_values
                        || value < bounds.0 as f64 - TOLERANCE
                        || value > bounds.1 as f64 + TOLERANCE;
                    self.program.set_bounds(column, bounds);
                }
                work += 2;
            }
        }
        // The meter remembers a limit.
        _ = store.spend(work);
    }

    /// The next node is not the one that it branched to.
    pub fn forget_branch(&mut self) {
        self.branch = None;
    }
}

impl Advisor for Bounder {
    fn value(&self, var: Var) -> Option<i64> {
        let &column = self.columns_of.get(var.index())?.first().filter(|_| self.has_values)?;
        let value = self.program.values()[column as usize];
        let is_own = self.columns[column as usize] == Column::Var(var);
        (is_own && (value - value.round()).abs() < TOLERANCE).then_some(value.round() as i64)
    }

    fn choose(
        &mut self,
        branching: Branching,
        target: &dyn Fn(Var) -> Option<i64>,
        store: &mut Store,
    ) -> Option<Literal> {
        self.has_values.then_some(())?;
        store.spend(self.columns.len() / 2).ok()?;
        let scored = self.program.values().iter().enumerate().filter_map(|(column, &value)| {
            let (min, max) = self.bounds[column];
            let is_open = value > min as f64
                && value < max as f64
                && !matches!(self.columns[column], Column::Extra(_));
            let score = is_open.then(|| self.pseudocosts.score(column, value))??;
            // A wide variable is mostly fractional only because a narrow one is.
            let is_narrow = max.abs_diff(min) == 1;
            Some((
                is_narrow,
                if branching == Branching::Dive { value - value.floor() } else { score },
                column,
                value,
            ))
        });
        let (.., column, value) = scored.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        let up = match self.columns[column] {
            Column::Var(var) => Literal::at_least(var, value.ceil() as i64),
            Column::Test(test) => test,
            Column::Extra(_) => return None,
        };
        let is_up = branching == Branching::Dive
            || target(up.var).map_or(value - value.floor() > ROUND_UP_FROM, |it| up.allows(it));
        let change = if is_up { value.ceil() } else { value.floor() } - value;
        self.branch = Some(Branch { column, change, bound: self.program.bound() });
        Some(if is_up { up } else { !up }).filter(|&it| store.truth(it).is_none())
    }
}
