//! The steps of a count: propagating, finding components, and splitting those that are too large.

use num_bigint::BigUint;

use super::component::{self, Component, Known};
use super::order;
use super::pause::Pace;
use super::rivals::{Ending, Rivals};
use super::role::Role;
use crate::Problem;
use crate::constraints::Form;
use crate::kernel::{Comparison, Decision, Network, NoHook, Var};
use crate::method::{BYTES_PER_FREQUENCY, Question, Tally, TallyRequest};
use crate::problem::tighten;
use crate::terms::{Meter, OnShortage, Rng, Stopped};

/// Splits nest no deeper, as each takes stack. By then nothing is merging anyway.
const MAX_SPLITS: usize = 128;
/// Smaller domains have little to lose, and larger ones too many values to try.
const SHAVED_SIZES: std::ops::RangeInclusive<u64> = 12..=1024;
/// A variable is left alone once so many more of its values have stood than have failed.
const FIRST_TRIES: u32 = 4;

pub(super) struct Counter<'a> {
    problem: &'a Problem,
    givens: Vec<Decision>,
    /// By variable.
    is_chosen: Vec<bool>,
    is_projected: bool,
    request: TallyRequest,
    network: Network,
    /// A longer propagation is left to the searches.
    max_propagation: u64,
    pace: Pace,
    rng: Rng,
    splits: usize,
}

impl<'a> Counter<'a> {
    pub fn new(question: &Question<'a>, request: TallyRequest, pace: Pace) -> Self {
        let Question { problem, query, .. } = question;
        let mut is_chosen = vec![false; problem.domains.len()];
        query.chosen_vars(problem).iter().for_each(|var| is_chosen[var.index()] = true);
        Self {
            problem,
            givens: query.givens.clone(),
            is_chosen,
            is_projected: query.projection.is_some(),
            request,
            network: problem.network(pace.meter.sibling()),
            max_propagation: question.long_propagation(),
            pace,
            rng: Rng::with_seed(query.seed),
            splits: 0,
        }
    }

    /// Tallies the solutions under the givens, in disjoint pieces of the space. Besides at a limit,
    /// it stops when it is getting nowhere.
    pub async fn count(&mut self, pieces: &[Vec<Decision>]) -> Result<Tally, Stopped> {
        let vars: Vec<_> = (0..self.problem.domains.len() as u32).map(Var).collect();
        let (mut sum, givens) = (Tally::default(), std::mem::take(&mut self.givens));
        if self.impose(&givens)? && self.shave(&vars).await? {
            for piece in pieces {
                sum.absorb(self.count_under(piece, &vars).await?, &mut self.rng);
            }
        }
        Ok(sum)
    }

    /// Tells whether a solution is still possible.
    fn impose(&mut self, decisions: &[Decision]) -> Result<bool, Stopped> {
        let network = &mut self.network;
        let before = network.store.meter.spent();
        network.store.meter.budget = before + self.max_propagation;
        let applied = decisions.iter().try_for_each(|decision| decision.apply(&mut network.store));
        let is_viable = applied.and_then(|()| network.propagate(&mut NoHook)).is_ok();
        network.store.meter.stopped().map_or(Ok(()), Err)?;
        self.pace.effort.propagations = network.propagations;
        self.pace.meter.spend((network.store.meter.spent() - before) as usize)?;
        Ok(is_viable)
    }

    /// Removes values that fail at once. A disjunction such as "the successor is one of these four"
    /// leaves a domain wide, which hides from the search for an order what is near to what.
    async fn shave(&mut self, vars: &[Var]) -> Result<bool, Stopped> {
        for &var in vars {
            if !SHAVED_SIZES.contains(&self.network.store.size(var)) {
                continue;
            }
            self.pace.pause(0, None).await;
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

    async fn count_under(
        &mut self,
        decisions: &[Decision],
        vars: &[Var],
    ) -> Result<Tally, Stopped> {
        self.network.push_level();
        let tally =
            if self.impose(decisions)? { self.count_all(vars).await? } else { Tally::default() };
        self.network.pop_level();
        Ok(tally)
    }

    /// `vars` are ascending, and no live constraint ties them to other open ones.
    async fn count_all(&mut self, vars: &[Var]) -> Result<Tally, Stopped> {
        let problem = self.problem;
        self.pace.pause(0, None).await;
        self.pace.meter.spend(16 * (vars.len() + problem.constraints.len()))?;
        let (fixed, open): (Vec<_>, Vec<_>) =
            vars.iter().partition(|&&var| self.network.store.is_fixed(var));
        let mut live: Vec<_> = self.network.live_constraints().collect();
        live.dedup();
        let live = live.into_iter().filter_map(|id| problem.constraints.get(id));
        let is_inside =
            |var: &Var| self.network.store.is_fixed(*var) || vars.binary_search(var).is_ok();
        let solved = problem
            .solved()
            .tight()
            .map(|it| &it.form)
            .filter(|it| it.vars().iter().all(is_inside));
        let groups =
            component::groups(&open, live.filter(|it| !it.is_implied).map(|it| &it.form), solved);

        let mut factors = Vec::new();
        for var in fixed {
            factors.extend(self.count_free(var)?);
        }
        for (vars, forms) in groups {
            if forms.is_empty() {
                factors.extend(self.count_free(vars[0])?);
                continue;
            }
            let tally = self.count_component(&vars, &forms).await?;
            if tally.is_zero() {
                return Ok(tally);
            }
            factors.push(tally);
        }
        Ok(Tally::product(factors, self.request))
    }

    /// The tally of a variable that may take any of its values, if it is a chosen one.
    fn count_free(&mut self, var: Var) -> Result<Option<Tally>, Stopped> {
        if !self.is_chosen[var.index()] {
            return Ok(None);
        }
        let store = &self.network.store;
        let size = store.size(var);
        let mut tally = Tally { count: size.into(), ..Tally::default() };
        if self.request.frequencies {
            let values = usize::try_from(size).unwrap_or(usize::MAX);
            let bytes = (values - 1).saturating_mul(BYTES_PER_FREQUENCY);
            // Enumeration would need as much, so this shortage ends the question.
            self.pace.meter.sibling().when_short(OnShortage::EndQuestion).reserve(bytes)?;
            self.pace.meter.spend(32 * values)?;
            tally.frequencies.extend(store.values(var).map(|it| ((var, it), BigUint::from(1u8))));
        }
        self.pace.meter.spend(16 * self.request.samples)?;
        let draw = |_| vec![(var, store.nth(var.into(), self.rng.below_u64(size)))];
        tally.samples = (0..self.request.samples).map(draw).collect();
        Ok(Some(tally))
    }

    async fn count_component(&mut self, vars: &[Var], forms: &[&Form]) -> Result<Tally, Stopped> {
        let store = &self.network.store;
        let is_hidden =
            |var: Var| self.is_projected && !self.is_chosen[var.index()] && !store.is_fixed(var);
        let forms = &tighten(forms, is_hidden);
        let mut setups = self.pace.meter.sibling();
        let network = &mut self.network;
        let mut build = move |meter: &mut Meter| {
            // Only what it may change can go to another thread.
            let network: &mut Network = network;
            meter.spend(forms.iter().map(|form| 128 + 64 * form.arity()).sum())?;
            Component::new(vars, forms, &network.store, &mut setups)
        };
        let mut component = build(&mut self.pace.meter)?;
        let roles = &roles(&component, &self.is_chosen, self.is_projected);
        let orders = order::find(&mut component, roles, &mut self.pace).await?;
        let rivals = Rivals { build: &mut build, roles, request: self.request };
        let ending = rivals.run(component, orders, &mut self.rng, &mut self.pace).await?;
        drop(build);
        match ending {
            Ending::Counted(tally) => Ok(tally),
            Ending::Crowded(pivot) => Box::pin(self.split(vars, vars[pivot])).await,
        }
    }

    /// Counts each half of the domain of `pivot`, which is a chosen variable if `vars` have one.
    async fn split(&mut self, vars: &[Var], pivot: Var) -> Result<Tally, Stopped> {
        if self.splits == MAX_SPLITS {
            return Err(Stopped);
        }
        let store = &self.network.store;
        let middle = store.nth(pivot.into(), (store.size(pivot) - 1) / 2);
        let lower = Decision::new(pivot, Comparison::AtMost, middle);
        let mut sum = Tally::default();
        for half in [lower, lower.opposite()] {
            self.splits += 1;
            sum.absorb(self.count_under(&[half], vars).await?, &mut self.rng);
            self.splits -= 1;
            if !self.is_chosen[pivot.index()] && !sum.is_zero() {
                break;
            }
        }
        Ok(sum)
    }
}

fn roles(component: &Component, is_chosen: &[bool], is_projected: bool) -> Vec<Role> {
    let is_chosen = |&var: &usize| is_chosen[component.vars[var].index()];
    let mut known = Known::new(component);
    known.learn((0..component.vars.len()).filter(is_chosen));
    let role = |var| match (is_chosen(&var), known.vars[var] || !is_projected) {
        (true, _) => Role::Chosen,
        (false, true) => Role::Determined,
        (false, false) => Role::Hidden,
    };
    (0..component.vars.len()).map(role).collect()
}
