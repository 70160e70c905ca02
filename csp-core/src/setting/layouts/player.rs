//! One who knows the solution, and so tries only wrong values, with all of a model's propagators.

use crate::kernel::{Conflict, Literal, Network, NoHook, View};
use crate::terms::{Set, Sorting};

/// Nobody tries the values of a larger domain one by one.
const MOST_VALUES: u64 = 64;
/// A player of [few trials](Skill::FewTrials) gives up after trying so many places in vain. Twice
/// as many make a puzzle about a sixth harder, and take a fifth longer.
const PATIENCE_WITH_BOOLEANS: usize = 3;
/// The same for numbers, of which a trial settles less.
const PATIENCE_WITH_NUMBERS: usize = 10;

/// What the player is taken to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Skill {
    /// Applies the rules.
    Rules,
    /// Also makes the trials that served before, and looks for others a little while.
    FewTrials,
    /// Also rules out each value that leads to a dead end.
    Trials,
    /// Also makes a short search.
    Search,
}

/// A place of the answer, and a wrong value to suppose there.
pub(super) type Trial = (usize, i64);

pub(super) struct Player {
    network: Network,
    solution: Vec<(View, i64)>,
    /// At how many places its trials may be in vain.
    patience: usize,
    /// Those that have ended in a dead end, in order. Most will on a similar board too.
    pub trials: Vec<Trial>,
    /// How many there were when each level was opened.
    levels: Vec<usize>,
    /// What a trial fixes on its way to no dead end would not lead to one either.
    harmless: Set<Trial>,
}

impl Player {
    pub fn new(network: Network, solution: Vec<(View, i64)>, skill: Skill) -> Self {
        let has_numbers = solution.iter().any(|it| network.store.size(it.0.var) > 2);
        let patience = match skill {
            Skill::Rules => 0,
            Skill::FewTrials if has_numbers => PATIENCE_WITH_NUMBERS,
            Skill::FewTrials => PATIENCE_WITH_BOOLEANS,
            Skill::Trials | Skill::Search => usize::MAX,
        };
        let (trials, levels, harmless) = Default::default();
        Self { network, solution, patience, trials, levels, harmless }
    }

    /// It fails if the rules refute the solution.
    pub fn begin(&mut self) -> Result<(), Conflict> {
        self.network.propagate(&mut NoHook)?;
        let result = self.suppose(self.solution.clone());
        self.retract();
        result
    }

    /// Opens a level with some values, whether or not that fails.
    pub fn suppose(
        &mut self,
        values: impl IntoIterator<Item = (View, i64)>,
    ) -> Result<(), Conflict> {
        self.network.push_level();
        self.levels.push(self.trials.len());
        values.into_iter().try_for_each(|(view, value)| self.network.store.fix(view, value))?;
        self.network.propagate(&mut NoHook)
    }

    pub fn retract(&mut self) {
        self.network.pop_level();
        self.trials.truncate(self.levels.pop().expect("an open level"));
    }

    pub fn is_done(&self) -> bool {
        self.solution.iter().all(|it| self.network.store.is_fixed(it.0.var))
    }

    /// The places of the answer, each once for every wrong value that is left.
    pub fn open(&self) -> Vec<usize> {
        let places = 0..self.solution.len();
        places.flat_map(|it| std::iter::repeat_n(it, self.size(it) as usize - 1)).collect()
    }

    fn size(&self, place: usize) -> u64 {
        self.network.store.size(self.solution[place].0.var).min(MOST_VALUES)
    }

    /// Makes trials while they get anywhere, and the `known` ones first.
    pub fn solve(&mut self, known: &[Trial]) -> Result<(), Conflict> {
        let mut patience = self.patience;
        loop {
            self.repeat(known)?;
            let found = self.trials.len();
            self.explore(&mut patience)?;
            if self.trials.len() == found {
                return Ok(());
            }
        }
    }

    pub fn repeat(&mut self, known: &[Trial]) -> Result<(), Conflict> {
        self.harmless.clear();
        known.iter().try_for_each(|&trial| self.try_wrong(trial).map(drop))
    }

    /// Goes once through the open places, from the least open, while its patience lasts.
    fn explore(&mut self, patience: &mut usize) -> Result<(), Conflict> {
        let mut places = Vec::from_iter((0..self.solution.len()).filter(|&it| self.size(it) > 1));
        places.order_by_key(|&it| self.size(it));
        for place in places {
            if *patience == 0 {
                break;
            }
            let (view, mut is_in_vain) = (self.solution[place].0, false);
            let values = self.network.store.values(view.var).take(MOST_VALUES as usize);
            for value in Vec::from_iter(values.map(|it| view.outer(it))) {
                is_in_vain |= self.try_wrong((place, value))?;
            }
            *patience -= usize::from(is_in_vain);
        }
        Ok(())
    }

    /// Rules a value out, if it is a wrong one and leads to a dead end. Tells whether it made a trial
    /// in vain.
    fn try_wrong(&mut self, trial @ (place, value): Trial) -> Result<bool, Conflict> {
        let Some(&(view, right)) = self.solution.get(place) else { return Ok(false) };
        if value == right
            || !self.network.store.contains(view, value)
            || self.harmless.contains(&trial)
        {
            return Ok(false);
        }
        let is_harmless = self.suppose([(view, value)]).is_ok();
        if is_harmless {
            let wrong = |(place, &(view, right)): (usize, &(View, i64))| {
                Some((place, self.network.store.value(view).filter(|&it| it != right)?))
            };
            self.harmless.extend(self.solution.iter().enumerate().filter_map(wrong));
        }
        self.retract();
        if !is_harmless {
            self.trials.push(trial);
            self.network.store.impose(Literal::different(view, value))?;
            self.network.propagate(&mut NoHook)?;
        }
        Ok(is_harmless)
    }
}
