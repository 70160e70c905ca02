//! Core-guided search, for an objective that is a sum of penalties.
//!
//! Each penalty is assumed to be at its least. If some cannot all be, their total is greater than the
//! sum of those values, and becomes a penalty in their place. That raises the bound without ever saying
//! which of them pays. The heaviest are assumed first, and cores that share no weight are gathered
//! before any gets its variable.

use crate::kernel::{Cell, Literal, Store, View};
use crate::problem::Costs;
use crate::terms::Sorting;

/// A core is assumed again in so many other orders, in the hope that part of it will do.
const MAX_TRIALS: usize = 8;

struct Penalty {
    weight: i128,
    view: View,
}

/// The views total at least `least`, and that total has this weight.
pub(super) struct Core {
    pub weight: i128,
    pub views: Vec<View>,
    pub least: i128,
}

/// The objective is the constant and the weighted penalties and cores.
pub(super) struct Cores {
    constant: i128,
    penalties: Vec<Penalty>,
    pub gathered: Vec<Core>,
    /// Only penalties with at least this weight are assumed.
    stratum: i128,
    /// Their places in order, and how many of those hold.
    assumed: Vec<usize>,
    cursor: Cell,
    /// By decision: the place of its penalty.
    decided: Vec<usize>,
    /// If a core is assumed: how many more orders it gets.
    trials: Option<usize>,
    /// What the latest core's penalties must total.
    needed: i128,
}

fn least(view: View, store: &Store) -> i64 {
    view.outer_bounds(store.root_bounds(view.var)).0
}

impl Cores {
    pub fn new(costs: &Costs, store: &mut Store) -> Self {
        let mut cores = Self {
            constant: costs.constant,
            penalties: costs
                .penalties()
                .map(|(weight, view)| Penalty { weight: weight.into(), view })
                .collect(),
            gathered: Vec::new(),
            stratum: i128::MAX,
            assumed: Vec::new(),
            cursor: store.new_cell(0),
            decided: Vec::new(),
            trials: None,
            needed: 0,
        };
        cores.lower_stratum(store);
        cores
    }

    /// No solution that is still to be found costs less.
    pub fn bound(&self, store: &Store) -> i128 {
        let own = self.penalties.iter().map(|it| it.weight * i128::from(least(it.view, store)));
        self.constant + own.chain(self.gathered.iter().map(|it| it.weight * it.least)).sum::<i128>()
    }

    /// What follows for the penalties if the objective is at most `room` above the bound.
    pub fn limits(&self, room: i128, store: &Store) -> Vec<Literal> {
        let limit = |it: &Penalty| {
            let most = i128::from(least(it.view, store)) + room.checked_div_euclid(it.weight)?;
            Some(Literal::at_most(it.view, most.try_into().ok()?))
                .filter(|&it| store.truth(it) != Some(true))
        };
        self.penalties.iter().filter_map(limit).collect()
    }

    /// The next assumption that does not hold yet, with so many decisions made. It may be false.
    pub fn next(&mut self, depth: usize, store: &mut Store) -> Option<Literal> {
        let assumption = |place: usize| {
            Literal::at_most(self.penalties[place].view, least(self.penalties[place].view, store))
        };
        let held = store.cell(self.cursor) as usize;
        let more = self.assumed[held..]
            .iter()
            .take_while(|&&it| store.truth(assumption(it)) == Some(true))
            .count();
        let next = self.assumed.get(held + more).map(|&place| (place, assumption(place)));
        store.set_cell(self.cursor, (held + more) as i64);
        let (place, literal) = next?;
        self.decided.truncate(depth);
        self.decided.push(place);
        Some(literal)
    }

    /// The last assumption was false, by the decisions at these depths. Search is back at the root.
    pub fn note_core(&mut self, depths: &[usize], store: &mut Store) {
        // The last to be assumed comes first next time.
        let last = self.decided.last().copied();
        self.assumed = last.into_iter().chain(depths.iter().map(|&it| self.decided[it])).collect();
        self.needed = 1 + self.least_assumed(store);
        let left = self.trials.unwrap_or(MAX_TRIALS).min(self.assumed.len());
        self.trials = left.checked_sub(1).filter(|_| self.assumed.len() > 2);
        match self.trials {
            Some(_) => {
                self.assumed[1..].reverse();
                store.set_cell(self.cursor, 0);
            }
            None => self.take_core(store),
        }
    }

    fn least_assumed(&self, store: &Store) -> i128 {
        self.assumed.iter().map(|&it| i128::from(least(self.penalties[it].view, store))).sum()
    }

    fn take_core(&mut self, store: &mut Store) {
        // Its trials may have raised a penalty at the root, which then says all that it did.
        if self.least_assumed(store) < self.needed {
            let weight =
                self.assumed.iter().map(|&it| self.penalties[it].weight).min().expect("a core");
            let views = self.assumed.iter().map(|&it| self.penalties[it].view).collect();
            self.assumed.iter().for_each(|&it| self.penalties[it].weight -= weight);
            self.gathered.push(Core { weight, views, least: self.needed });
        }
        self.assume_stratum(store);
    }

    /// A run has found no core, and search is back at the root. Tells whether the gathered ones should
    /// now get their variables.
    pub fn note_none(&mut self, store: &mut Store) -> bool {
        if self.trials.is_some() {
            self.take_core(store);
            return false;
        } else if self.gathered.is_empty() {
            self.lower_stratum(store);
        }
        !self.gathered.is_empty()
    }

    /// Whether a run that finds no core should go on to a solution. It does so after the last stratum,
    /// and after any if it needs one now, as uneven weights can take very long to use up.
    pub fn should_complete(&self, needs_solution: bool) -> bool {
        self.gathered.is_empty() && self.trials.is_none() && (self.stratum <= 1 || needs_solution)
    }

    /// Takes a view for each gathered core: by how much its total exceeds its least.
    pub fn add_penalties(&mut self, excesses: Vec<View>, store: &mut Store) {
        for (Core { weight, least, .. }, view) in self.gathered.drain(..).zip(excesses) {
            self.constant += weight * least;
            self.penalties.push(Penalty { weight, view });
        }
        self.assume_stratum(store);
    }

    fn lower_stratum(&mut self, store: &mut Store) {
        let open = self.penalties.iter().filter(|it| !store.is_fixed(it.view));
        let next = open.map(|it| it.weight).filter(|&it| it < self.stratum).max();
        self.stratum = next.map_or(1, |weight| weight / 2 + 1);
        self.assume_stratum(store);
    }

    fn assume_stratum(&mut self, store: &mut Store) {
        let is_heavy = |&place: &usize| {
            self.penalties[place].weight >= self.stratum
                && !store.is_fixed(self.penalties[place].view)
        };
        self.assumed = (0..self.penalties.len()).filter(is_heavy).collect();
        self.assumed.order_by_key(|&it| -self.penalties[it].weight);
        self.trials = None;
        store.set_cell(self.cursor, 0);
        // The meter remembers a limit.
        _ = store.spend(8 * self.penalties.len());
    }
}
