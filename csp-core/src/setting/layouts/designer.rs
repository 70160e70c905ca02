//! A series of drafts, made on any number of threads and taken in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::Duration;
use std::{fmt, thread};

use super::drafter::{Drafter, REFUTED, without};
use super::openness::Compiled;
use super::player::Skill;
use super::{Dice, Layout, descend};
use crate::setting::Impasse;
use crate::setting::oracle::{Clock, Patience};
use crate::{CancelHandle, Solver};

/// After so many drafts in a row that are no puzzle of the wanted difficulty, the nearest has to do.
const DRAFTS: usize = 60;
/// A draft asks for so many sketches. One that fails mostly does so at once.
const SKETCHES: usize = 200;
/// A draft with no clue to spare is left after so many changes in a row that bring it no nearer
/// to the difficulty.
const ADJUSTMENTS: usize = 20;

type Sketch<'a, L> = dyn Fn(&mut Dice) -> Option<L> + Sync + 'a;
type Miss<'a, L> = dyn Fn(&L) -> Option<f64> + Sync + 'a;

/// Makes puzzles with exactly one solution from [layouts](Layout).
///
/// Unless a limit strikes, a seed gives the same puzzles on every machine and any number of threads.
#[must_use = "a designer does nothing until it is asked for a puzzle"]
pub struct Designer<'a, L> {
    sketch: Box<Sketch<'a, L>>,
    miss: Option<Box<Miss<'a, L>>>,
    seed: u64,
    threads: usize,
    patience: Patience,
}

/// A layout with exactly one solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Designed<L> {
    /// The puzzle.
    pub layout: L,
    /// By how much it misses the wanted [difficulty](Designer::difficulty). Unless that is 0, it is
    /// the nearest that was found.
    pub miss: f64,
}

/// After [`Impasse::GivenUp`] another follows.
type Attempt<L> = Result<Designed<L>, Impasse>;

impl<'a, L: Layout> Designer<'a, L> {
    /// Takes a function that makes a random layout, or fails to.
    pub fn new(sketch: impl Fn(&mut Dice) -> Option<L> + Sync + 'a) -> Self {
        let (miss, seed, patience) = Default::default();
        Self { sketch: Box::new(sketch), miss, seed, threads: 1, patience }
    }

    /// Picks the series of puzzles. It is 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Takes a function that tells by how much a puzzle is too hard or, below 0, too easy. With
    /// `None` it drops the puzzle. By default, any will do that needs no more than trials.
    pub fn difficulty(self, miss: impl Fn(&L) -> Option<f64> + Sync + 'a) -> Self {
        Self { miss: Some(Box::new(miss)), ..self }
    }

    /// Works on so many drafts at a time, from 1 to 1,024.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, Solver::MAX_THREADS), ..self }
    }

    /// Spends at most so long on each call.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.patience.time_limit = Some(limit);
        self
    }

    /// Stops as at the time limit when the handle is cancelled.
    pub fn cancel_on(mut self, handle: &CancelHandle) -> Self {
        self.patience.cancel = Some(handle.clone());
        self
    }

    /// The first puzzle of the series.
    ///
    /// # Errors
    ///
    /// As for [`series`](Self::series).
    pub fn generate(&self) -> Result<Designed<L>, Impasse> {
        self.series(ControlFlow::Break)
    }

    /// Hands over one puzzle after another, until `each` breaks off.
    ///
    /// # Errors
    ///
    /// If 60 drafts in a row come to nothing, a limit is reached, or the rules are at fault.
    pub fn series<T>(&self, each: impl FnMut(Designed<L>) -> ControlFlow<T>) -> Result<T, Impasse> {
        let (clock, next) = (&self.patience.start(), &AtomicU64::new(0));
        if self.threads == 1 {
            return choose((0..).map(|index| self.attempt(index, clock)), each);
        }
        thread::scope(|scope| {
            let (sender, results) = mpsc::sync_channel(0);
            for sender in vec![sender; self.threads] {
                scope.spawn(move || {
                    loop {
                        let index = next.fetch_add(1, Relaxed);
                        let result = catch_unwind(AssertUnwindSafe(|| self.attempt(index, clock)));
                        let goes_on = matches!(result, Ok(Ok(_) | Err(Impasse::GivenUp(_))));
                        if sender.send((index, result)).is_err() || !goes_on {
                            break;
                        }
                    }
                });
            }
            let mut early = BTreeMap::new();
            let in_order = (0..).map_while(|index| {
                while !early.contains_key(&index) {
                    early.extend([results.recv().ok()?]);
                }
                early.remove(&index).map(|it| it.unwrap_or_else(|panic| resume_unwind(panic)))
            });
            let result = choose(in_order, each);
            clock.0.is_answered.store(true, Relaxed);
            result
        })
    }

    fn attempt(&self, index: u64, clock: &Clock) -> Attempt<L> {
        let skill = match self.miss {
            Some(_) => [Skill::Trials, Skill::Rules, Skill::Search][(index % 3) as usize],
            None => Skill::FewTrials,
        };
        let seed = Dice::with_seed(self.seed).roll() ^ Dice::with_seed(!index).roll();
        let mut drafter =
            Drafter { skill, dice: Dice::with_seed(seed), clock, trials: Vec::new(), places: 0 };
        let mut sketches = (0..SKETCHES).map_while(|_| clock.check().ok());
        let sketch = sketches.find_map(|()| (self.sketch)(&mut drafter.dice));
        clock.check()?;
        let full = drafter.force(sketch.ok_or(Impasse::GivenUp("no sketch was made"))?)?;
        let spare = drafter.spare_clues(&full)?;
        let fitted = self.fitted(&full, &spare);
        // A limit may be why it has no difficulty.
        let dropped =
            || clock.check().err().unwrap_or(Impasse::GivenUp("the difficulty dropped the puzzle"));
        let mut made = fitted.ok_or_else(dropped)?;
        if spare.is_empty() {
            let varied = |made: &Designed<L>| {
                Ok(drafter.varied(&made.layout)?.and_then(|it| self.fitted(&it, &[])))
            };
            made = descend::<_, Impasse>(made, ADJUSTMENTS, |it| it.miss.abs(), varied)?;
        }
        // Trials show that there is no other solution, but not always that there is one.
        let is_unique = Compiled::new(&made.layout)?.is_unique(u64::MAX, clock)?;
        is_unique.then_some(made).ok_or(Impasse::GivenUp(REFUTED))
    }

    /// Without as many of its spare clues as the difficulty allows.
    fn fitted(&self, full: &L, spare: &[usize]) -> Option<Designed<L>> {
        let thinned = |count: usize| {
            let layout = without(full, &spare[..count]);
            let miss = self.miss.as_ref().map_or(Some(0.0), |miss| miss(&layout))?;
            Some(Designed { layout, miss })
        };
        let (mut nearest, mut untried) = (thinned(spare.len())?, 0..spare.len());
        if nearest.miss <= 0.0 {
            return Some(nearest);
        }
        while !untried.is_empty() {
            let middle = untried.start.midpoint(untried.end);
            let Some(made) = thinned(middle) else { break };
            untried = if made.miss > 0.0 { untried.start..middle } else { middle + 1..untried.end };
            if made.miss.abs() <= nearest.miss.abs() {
                nearest = made;
            }
        }
        Some(nearest)
    }
}

fn choose<L, T>(
    attempts: impl Iterator<Item = Attempt<L>>,
    mut each: impl FnMut(Designed<L>) -> ControlFlow<T>,
) -> Result<T, Impasse> {
    let (mut nearest, mut drafts) = (None::<Designed<L>>, 0);
    for attempt in attempts {
        let (made, impasse) = attempt.map_or_else(|it| (None, Some(it)), |it| (Some(it), None));
        let goes_on = matches!(impasse, None | Some(Impasse::GivenUp(_)));
        let candidates = nearest.into_iter().chain(made);
        nearest = candidates.min_by(|a, b| a.miss.abs().total_cmp(&b.miss.abs()));
        drafts += 1;
        let has_to_do = drafts == DRAFTS || matches!(impasse, Some(Impasse::Stopped(_)));
        match nearest.take_if(|it| has_to_do || it.miss == 0.0).map(&mut each) {
            Some(ControlFlow::Break(value)) => return Ok(value),
            Some(_) if goes_on => drafts = 0,
            _ if has_to_do || !goes_on => return Err(impasse.expect("why there is none")),
            _ => {}
        }
    }
    unreachable!("the last attempt is an error")
}

impl<L> fmt::Debug for Designer<'_, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Designer").field("seed", &self.seed).finish_non_exhaustive()
    }
}
