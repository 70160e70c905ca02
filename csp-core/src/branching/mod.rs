//! Choosing the next decision.

mod objective_step;
mod ranking;

use std::cmp::Reverse;
use std::ops::Range;

pub(crate) use self::objective_step::ObjectiveStep;
use self::ranking::{Rank, Ranking, UNRANKED};
use crate::kernel::{Cell, Comparison, Decision, Network, Store, Var, View};
use crate::problem::{Goal, Query};
use crate::terms::{Rng, Sorting};
use crate::{Problem, ValueChoice, VariableChoice};

/// A phase with more variables than this is ranked incrementally instead of scanned.
const SCAN_LIMIT: usize = 256;
const NOWHERE: u32 = u32::MAX;

struct Phase {
    positions: Range<usize>,
    variable: VariableChoice,
    value: ValueChoice,
    /// Whether these variables lie outside the projection, so that one assignment is enough.
    is_witness: bool,
    /// Whether the caller asked for it.
    is_given: bool,
    ranking: Option<Ranking>,
}

pub(crate) struct Brancher {
    /// Every open variable once, phase by phase, with the index of its phase.
    order: Vec<(View, u32)>,
    phases: Vec<Phase>,
    /// Where each variable stands in `order`.
    position: Vec<u32>,
    /// Everything in `order` before this is fixed.
    first_open: Cell,
    /// By variable: its degree, plus the failures it took part in if any phase asks for that.
    weights: Vec<f64>,
    counts_failures: bool,
    /// By variable: the value to try first. Empty if there are none.
    hints: Vec<Option<i64>>,
    rng: Rng,
}

impl Brancher {
    /// With a projection, its variables come first and the rest only look for a witness. It takes
    /// over the cell `first_open`. No level may be open.
    pub fn new(
        problem: &Problem,
        query: &Query,
        goal: Goal,
        first_open: Cell,
        network: &mut Network,
    ) -> Self {
        let (chosen, objective) =
            (query.projection.as_deref().filter(|_| goal == Goal::All), goal.objective());
        network.store.set_cell(first_open, 0);
        let vars = || (0..problem.domains.len() as u32).map(Var);
        let mut brancher = Self {
            order: Vec::new(),
            phases: Vec::new(),
            position: vec![NOWHERE; network.store.var_count()],
            first_open,
            weights: vars().map(|var| network.degree(var) as f64).collect(),
            counts_failures: false,
            hints: Vec::new(),
            rng: Rng::with_seed(query.seed),
        };
        let store = &network.store;
        for is_witness in [false, true] {
            let wanted = |view: &View| {
                is_witness || chosen.is_none_or(|vars| vars.binary_search(&view.var).is_ok())
            };
            for (views, variable, value) in &query.phases {
                let views = views.iter().copied().filter(wanted);
                brancher.add_phase(store, views, (*variable, *value), is_witness, true);
            }
            // The objective goes last, where it simply takes the best value left.
            let is_objective = |view: &View| objective.is_some_and(|it| it.var == view.var);
            let own = problem.own_vars().map(View::from);
            let own = own.filter(|view| wanted(view) && !is_objective(view));
            brancher.add_phase(
                store,
                own,
                query.default_choice,
                is_witness,
                query.default_choice != Default::default(),
            );
            let rest = objective.into_iter().chain(vars().map(View::from)).filter(wanted);
            let in_order = (VariableChoice::InputOrder, ValueChoice::Auto);
            brancher.add_phase(store, rest, in_order, is_witness, false);
        }
        network.touched = brancher.phases.iter().any(|it| it.ranking.is_some()).then(Vec::new);
        for &(view, value) in &query.hints {
            brancher.hint(view.var, view.inner(value));
        }
        brancher
    }

    fn add_phase(
        &mut self,
        store: &Store,
        views: impl Iterator<Item = View>,
        (variable, value): (VariableChoice, ValueChoice),
        is_witness: bool,
        is_given: bool,
    ) {
        let (start, phase) = (self.order.len(), self.phases.len() as u32);
        for view in views.filter(|&view| !store.is_fixed(view)) {
            if self.position[view.var.index()] == NOWHERE {
                self.position[view.var.index()] = self.order.len() as u32;
                self.order.push((view, phase));
            }
        }
        let positions = start..self.order.len();
        if matches!(variable, VariableChoice::MostConstrained | VariableChoice::MostConstraints) {
            // Ties go to the earliest, so sorting once settles them for good.
            let degree = |view: View| self.weights[view.var.index()] as u64;
            self.order[start..].order_by_key(|&(view, _)| Reverse(degree(view)));
            for position in positions.clone() {
                self.position[self.order[position].0.var.index()] = position as u32;
            }
        }
        self.counts_failures |= variable == VariableChoice::DomWDeg;
        let is_ranked = positions.len() > SCAN_LIMIT && !variable.is_static();
        let ranking = is_ranked.then(|| Ranking::new(positions.clone()));
        self.phases.push(Phase { positions, variable, value, is_witness, is_given, ranking });
    }

    pub fn hint(&mut self, var: Var, value: i64) {
        self.hints.resize(self.position.len(), None);
        self.hints[var.index()] = Some(value);
    }

    #[inline]
    pub fn note_failure(&mut self, culprits: impl Iterator<Item = Var>) {
        if self.counts_failures {
            let known = self.weights.len();
            for var in culprits.filter(|var| var.index() < known) {
                self.weights[var.index()] += 1.0;
                self.touch(var);
            }
        }
    }

    #[inline]
    fn touch(&mut self, var: Var) {
        let position = self.position[var.index()] as usize;
        if let Some(&(_, phase)) = self.order.get(position)
            && let Some(ranking) = &mut self.phases[phase as usize].ranking
        {
            ranking.touch(position);
        }
    }

    /// Whether the next choice is one that the caller has a say in.
    pub fn has_given_choice(&self, store: &mut Store) -> bool {
        self.first_open(store).is_some_and(|it| self.phases[self.order[it].1 as usize].is_given)
    }

    /// The next choice, if it is such a one.
    pub fn choose_given(&mut self, network: &mut Network) -> Option<Decision> {
        let is_given = self.has_given_choice(&mut network.store);
        is_given.then(|| self.choose(network)).flatten().map(|(decision, _)| decision)
    }

    #[inline]
    fn first_open(&self, store: &mut Store) -> Option<usize> {
        let known = store.cell(self.first_open) as usize;
        let first = known + self.order[known..].iter().position(|it| !store.is_fixed(it.0))?;
        if first != known {
            store.set_cell(self.first_open, first as i64);
        }
        Some(first)
    }

    /// The next choice and whether it only seeks a witness, unless every variable is fixed.
    pub fn choose(&mut self, network: &mut Network) -> Option<(Decision, bool)> {
        if let Some(touched) = &mut network.touched {
            touched.drain(..).for_each(|var| self.touch(var));
        }
        let store = &mut network.store;
        let first = self.first_open(store)?;

        let phase = &mut self.phases[self.order[first].1 as usize];
        let (variable, order, weights, rng) =
            (phase.variable, &self.order, &self.weights, &mut self.rng);
        let mut best_of = |positions| best_of(variable, positions, order, weights, store, rng);
        let position = match &mut phase.ranking {
            _ if variable.is_static() => first,
            Some(ranking) => ranking.best(best_of).1,
            None => best_of(first..phase.positions.end).1,
        };

        let view = self.order[position].0;
        let hint = self.hints.get(view.var.index()).copied().flatten();
        let decision = match hint.filter(|&value| store.contains(view.var, value)) {
            Some(value) => Decision::new(view, Comparison::Equal, view.outer(value)),
            None => decide(phase.value, view, store, &mut self.rng),
        };
        Some((decision, phase.is_witness))
    }
}

impl VariableChoice {
    /// Whether the first open variable is always the best.
    fn is_static(self) -> bool {
        matches!(self, Self::InputOrder | Self::MostConstraints)
    }
}

fn best_of(
    choice: VariableChoice,
    positions: Range<usize>,
    order: &[(View, u32)],
    weights: &[f64],
    store: &Store,
    rng: &mut Rng,
) -> Rank {
    let open = positions.map(|at| (order[at].0, at)).filter(|&(view, _)| !store.is_fixed(view));
    /// Nothing can beat a score of `floor`, so the scan ends there.
    fn least(
        open: impl Iterator<Item = (View, usize)>,
        floor: u64,
        mut score: impl FnMut(View) -> u64,
    ) -> Rank {
        let mut best = UNRANKED;
        for (view, position) in open {
            let score = score(view);
            if score < best.0 {
                best = (score, position);
                if score <= floor {
                    break;
                }
            }
        }
        best
    }
    match choice {
        VariableChoice::InputOrder | VariableChoice::MostConstraints => least(open, 0, |_| 0),
        VariableChoice::MostConstrained | VariableChoice::SmallestDomain => {
            least(open, 2, |view| store.size(view))
        }
        VariableChoice::LargestDomain => least(open, 0, |view| !store.size(view)),
        VariableChoice::SmallestMin => least(open, 0, |view| store.min(view).abs_diff(i64::MIN)),
        VariableChoice::LargestMax => least(open, 0, |view| store.max(view).abs_diff(i64::MAX)),
        VariableChoice::MaxRegret => least(open, 0, |view| {
            let min = store.min(view);
            !store.first_from(view, min + 1).map_or(1, |second| second.abs_diff(min))
        }),
        // Positive floats are ordered like their bits.
        VariableChoice::DomWDeg => {
            least(open, 0, |view| (store.size(view) as f64 / weights[view.var.index()]).to_bits())
        }
        VariableChoice::Random => least(open, 0, |_| rng.below_u64(u64::MAX)),
    }
}

pub(crate) fn decide(choice: ValueChoice, view: View, store: &Store, rng: &mut Rng) -> Decision {
    /// Beyond this, refuting values one by one is hopeless.
    const MANY_VALUES: u64 = 1024;
    let (min, max) = store.bounds(view);
    let middle = min + (max.abs_diff(min) / 2) as i64;
    let (comparison, value) = match choice {
        ValueChoice::Auto if store.size(view) > MANY_VALUES => (Comparison::AtMost, middle),
        ValueChoice::Auto | ValueChoice::Min => (Comparison::Equal, min),
        ValueChoice::Max => (Comparison::Equal, max),
        ValueChoice::Split => (Comparison::AtMost, middle),
        ValueChoice::ReverseSplit => (Comparison::Above, middle),
        ValueChoice::Median => (Comparison::Equal, store.nth(view, (store.size(view) - 1) / 2)),
        ValueChoice::Random => {
            (Comparison::Equal, store.nth(view, rng.below_u64(store.size(view))))
        }
        ValueChoice::Middle => {
            let above = store.first_from(view, middle + 1).unwrap_or(max);
            let below = store.first_from(view.negative(), -middle).map_or(min, |value| -value);
            (Comparison::Equal, if below - min >= max - above { below } else { above })
        }
        ValueChoice::ExcludeMin => (Comparison::Different, min),
        ValueChoice::ExcludeMax => (Comparison::Different, max),
    };
    Decision { view, comparison, value }
}
