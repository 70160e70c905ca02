//! Counting without enumerating. The open variables fall into independent components, whose counts
//! multiply. Each is swept in an order of small width, merging the partial solutions that leave
//! the same problem. One that does not fit in memory is split in two, and the halves add up.

mod component;
mod keys;
mod order;
mod pace;
mod probe;
mod sweep;
mod tally;
mod trial;
mod weights;

use std::cell::RefCell;

use fastrand::Rng;
use num_bigint::BigUint;

use self::component::{Component, Known};
pub(crate) use self::pace::Pace;
pub(crate) use self::probe::{Forecast, forecast};
use self::sweep::Role;
pub(crate) use self::tally::{Tally, Wish};
use self::trial::{Ending, Trial};
use crate::constraints::Form;
use crate::kernel::{Comparison, Decision, Network, Var};
use crate::problem::{Query, tighten};
use crate::terms::{OnShortage, Stopped};
use crate::{Problem, Statistics};

/// Splits nest no deeper, as each takes stack. By then nothing is merging anyway.
const MAX_SPLITS: usize = 128;
/// Smaller domains have little to lose, and larger ones too many values to try.
const SHAVED_SIZES: std::ops::RangeInclusive<u64> = 12..=1024;
/// A variable is left alone once so many more of its values have stood than have failed.
const FIRST_TRIES: u32 = 4;

/// About what one value's frequency takes in a tally.
pub(crate) const BYTES_PER_FREQUENCY: usize = 128;

pub(crate) struct Counter<'a> {
    problem: &'a Problem,
    givens: &'a [Decision],
    /// By variable.
    is_chosen: Vec<bool>,
    is_projected: bool,
    wish: Wish,
    network: Network,
    pace: Pace<'a>,
    rng: Rng,
    splits: usize,
    states: u64,
    /// A sweep with more states than this gives up if it sees no end to their growth.
    pub patience: usize,
}

impl<'a> Counter<'a> {
    pub fn new(problem: &'a Problem, query: &'a Query, wish: Wish, pace: Pace<'a>) -> Self {
        let mut is_chosen = vec![false; problem.domains.len()];
        query.chosen_vars(problem).iter().for_each(|var| is_chosen[var.index()] = true);
        Self {
            problem,
            givens: &query.givens,
            is_chosen,
            is_projected: query.projection.is_some(),
            wish,
            network: problem.network(pace.meter.sibling()),
            pace,
            rng: Rng::with_seed(query.seed),
            splits: 0,
            states: 0,
            patience: usize::MAX,
        }
    }

    pub fn statistics(&self) -> Statistics {
        let propagations = self.network.propagations;
        Statistics { nodes: self.states, propagations, ..Statistics::default() }
    }

    /// Tallies the solutions under the givens, in disjoint pieces of the space. Besides at a limit,
    /// it stops when its rival says so or when it is getting nowhere.
    pub fn count(&mut self, pieces: &[Vec<Decision>]) -> Result<Tally, Stopped> {
        let vars: Vec<_> = (0..self.problem.domains.len() as u32).map(Var).collect();
        let mut sum = Tally::default();
        if self.impose(self.givens)? && self.shave(&vars)? {
            for piece in pieces {
                sum.absorb(self.count_under(piece, &vars)?, &mut self.rng);
            }
        }
        Ok(sum)
    }

    /// Tells whether a solution is still possible.
    fn impose(&mut self, decisions: &[Decision]) -> Result<bool, Stopped> {
        let meter = &mut self.network.store.meter;
        let before = meter.spent();
        meter.budget = before + probe::propagation_budget(self.problem);
        let is_viable = probe::impose(&mut self.network, decisions)?;
        self.pace.spend((self.network.store.meter.spent() - before) as usize)?;
        Ok(is_viable)
    }

    /// Removes values that fail at once. A disjunction such as "the successor is one of these four"
    /// leaves a domain wide, which hides from the search for an order what is near to what.
    fn shave(&mut self, vars: &[Var]) -> Result<bool, Stopped> {
        for &var in vars {
            if !SHAVED_SIZES.contains(&self.network.store.size(var)) {
                continue;
            }
            let mut tries = FIRST_TRIES;
            for value in self.network.store.domain(var).iter() {
                let equal = Decision::new(var, Comparison::Equal, value);
                self.network.push_level();
                let is_viable = self.impose(&[equal])?;
                self.network.pop_level();
                if !is_viable && !self.impose(&[equal.opposite()])? {
                    return Ok(false);
                }
                tries = if is_viable { tries - 1 } else { tries + 1 };
                if tries == 0 {
                    break;
                }
            }
        }
        Ok(true)
    }

    fn count_under(&mut self, decisions: &[Decision], vars: &[Var]) -> Result<Tally, Stopped> {
        self.network.push_level();
        let tally = if self.impose(decisions)? { self.count_all(vars)? } else { Tally::default() };
        self.network.pop_level();
        Ok(tally)
    }

    /// `vars` are ascending, and no live constraint ties them to other open ones.
    fn count_all(&mut self, vars: &[Var]) -> Result<Tally, Stopped> {
        let problem = self.problem;
        self.pace.spend(16 * (vars.len() + problem.constraints.len()))?;
        let (fixed, open): (Vec<_>, Vec<_>) =
            vars.iter().partition(|&&var| self.network.store.is_fixed(var));
        let mut live: Vec<_> = self.network.live_constraints().collect();
        live.dedup();
        let live = live.into_iter().filter_map(|id| problem.constraints.get(id));
        let groups = component::groups(&open, live.filter(|it| !it.is_implied).map(|it| &it.form));

        let mut factors = Vec::new();
        for var in fixed {
            factors.extend(self.count_free(var)?);
        }
        for (vars, forms) in groups {
            if forms.is_empty() {
                factors.extend(self.count_free(vars[0])?);
                continue;
            }
            let tally = self.count_component(&vars, &forms)?;
            if tally.is_zero() {
                return Ok(tally);
            }
            factors.push(tally);
        }
        Ok(Tally::product(factors, self.wish))
    }

    /// The tally of a variable that may take any of its values, if it is a chosen one.
    fn count_free(&mut self, var: Var) -> Result<Option<Tally>, Stopped> {
        if !self.is_chosen[var.index()] {
            return Ok(None);
        }
        let store = &self.network.store;
        let size = store.size(var);
        let mut tally = Tally { count: size.into(), ..Tally::default() };
        if self.wish.frequencies {
            let values = usize::try_from(size).unwrap_or(usize::MAX);
            let bytes = (values - 1).saturating_mul(BYTES_PER_FREQUENCY);
            // Enumeration would need as much, so this shortage ends the question.
            self.pace.meter.sibling().when_short(OnShortage::EndQuestion).reserve(bytes)?;
            self.pace.spend(32 * values)?;
            tally.frequencies.extend(store.values(var).map(|it| ((var, it), BigUint::from(1u8))));
        }
        self.pace.spend(16 * self.wish.samples)?;
        let draw = |_| vec![(var, store.nth(var.into(), self.rng.u64(..size)))];
        tally.samples = (0..self.wish.samples).map(draw).collect();
        Ok(Some(tally))
    }

    fn count_component(&mut self, vars: &[Var], forms: &[&Form]) -> Result<Tally, Stopped> {
        self.pace.expect(0.0);
        let store = &self.network.store;
        let is_hidden =
            |var: Var| self.is_projected && !self.is_chosen[var.index()] && !store.is_fixed(var);
        let forms = &tighten(forms, is_hidden);

        let setups = &RefCell::new(self.pace.meter.sibling());
        let build = &|pace: &mut Pace| {
            pace.spend(forms.iter().map(|form| 128 + 64 * form.arity()).sum())?;
            Component::new(vars, forms, store, &mut setups.borrow_mut())
        };
        let component = build(&mut self.pace)?;
        let roles = &self.roles(&component);
        let orders = order::find(&component, roles, &mut self.pace)?;
        let (wish, patience) = (self.wish, self.patience);
        let trial = Trial { build, roles, wish, patience, states: &mut self.states };
        let ending = trial.run(component, orders, &mut self.rng, &mut self.pace)?;
        setups.borrow_mut().hold(0)?;
        match ending {
            Ending::Counted(tally) => Ok(tally),
            Ending::Crowded(pivot) => self.split(vars, vars[pivot]),
        }
    }

    fn roles(&self, component: &Component) -> Vec<Role> {
        let is_chosen = |&var: &usize| self.is_chosen[component.vars[var].index()];
        let mut known = Known::new(component);
        known.learn((0..component.vars.len()).filter(is_chosen));
        let role = |var| match (is_chosen(&var), known.vars[var] || !self.is_projected) {
            (true, _) => Role::Chosen,
            (false, true) => Role::Determined,
            (false, false) => Role::Hidden,
        };
        (0..component.vars.len()).map(role).collect()
    }

    /// Counts each half of the domain of `pivot`, which is a chosen variable if `vars` have one.
    fn split(&mut self, vars: &[Var], pivot: Var) -> Result<Tally, Stopped> {
        if self.splits == MAX_SPLITS {
            return Err(Stopped);
        }
        let store = &self.network.store;
        let middle = store.nth(pivot.into(), (store.size(pivot) - 1) / 2);
        let lower = Decision::new(pivot, Comparison::AtMost, middle);
        let mut sum = Tally::default();
        for half in [lower, lower.opposite()] {
            self.splits += 1;
            sum.absorb(self.count_under(&[half], vars)?, &mut self.rng);
            self.splits -= 1;
            if !self.is_chosen[pivot.index()] && !sum.is_zero() {
                break;
            }
        }
        Ok(sum)
    }
}
