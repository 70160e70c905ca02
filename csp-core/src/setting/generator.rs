//! New puzzles: draw an answer, show every clue, and take clues away while they can go.

use std::fmt;
use std::ops::{RangeBounds, RangeInclusive};
use std::time::Duration;

use super::draft::Draft;
use super::facts::own_vars;
use super::oracle::{CHECKED, Clock, Patience, settled};
use super::setter::Setter;
use super::sieve::sift;
use super::wishes::{Clues, Difficulty};
use super::{Grade, Impasse, Technique};
use crate::terms::{Rng, Sorting};
use crate::{
    CancelHandle, Condition, Error, IntVar, Restarts, Solution, ValueChoice, Variable,
    VariableChoice,
};

/// With no time limit, a range that one draft in fifty meets is then missed once in 20,000 times.
const DRAFTS: usize = 500;
/// Random choices run into long dead ends, which starting afresh cuts short.
const RESTARTS: Restarts = Restarts::Luby(64);

/// Makes puzzles with exactly one solution. Get one from [`Setter::generator`].
///
/// Unless a time limit strikes, the same settings give the same puzzles on every machine.
#[must_use = "a generator does nothing until it is asked for a puzzle"]
pub struct Generator<'a> {
    setter: &'a mut Setter,
    clues: Clues,
    difficulty: Option<Difficulty>,
    conditions: Vec<Condition>,
    patience: Patience,
    dice: Rng,
}

/// A puzzle with exactly one solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The clues, in the order in which their variables were made.
    pub clues: Vec<(IntVar, i64)>,
    /// The solution.
    pub solution: Solution,
    /// Its grade, if a range of grades or techniques was asked for.
    pub grade: Option<Grade>,
    /// Whether it is in those ranges. If not, it is the nearest that was found.
    pub is_in_range: bool,
    /// Whether every group of clues that may go is needed, for one solution or to keep the grade
    /// down. A puzzle that is too hard, or that a limit cut short, may have some to spare.
    pub is_minimal: bool,
}

impl Generated {
    /// The clue's value, if the puzzle shows it.
    pub fn clue(&self, var: IntVar) -> Option<i64> {
        let place = self.clues.binary_search_by_key(&var.index(), |clue| clue.0.index()).ok()?;
        Some(self.clues[place]).filter(|clue| clue.0 == var).map(|clue| clue.1)
    }
}

impl Setter {
    /// Prepares to make puzzles that show the values of some of these variables.
    ///
    /// # Errors
    ///
    /// If a variable is not one of the model's.
    pub fn generator(
        &mut self,
        clues: impl IntoIterator<Item = impl Variable>,
    ) -> Result<Generator<'_>, Error> {
        let clues = own_vars(&self.model, clues, "a clue")?;
        Ok(Generator::new(self, clues))
    }
}

impl<'a> Generator<'a> {
    pub(super) fn new(setter: &'a mut Setter, clues: Vec<IntVar>) -> Self {
        let groups = clues.into_iter().map(|var| vec![var]).collect();
        Self {
            setter,
            clues: Clues { groups, ..Clues::default() },
            difficulty: None,
            conditions: Vec::new(),
            patience: Patience::default(),
            dice: Rng::with_seed(0),
        }
    }

    /// Picks the series of puzzles. It is 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { dice: Rng::with_seed(seed), ..self }
    }

    /// Asks for a [grade](Grade::value) in this range, such as `3.0..5.0` or `8.0..`.
    pub fn grades(mut self, range: impl RangeBounds<f64>) -> Self {
        self.difficulty.get_or_insert(Difficulty::ANY).set_values(range);
        self
    }

    /// Asks for a [hardest technique](Grade::hardest) in this range.
    pub fn techniques(mut self, range: RangeInclusive<Technique>) -> Self {
        self.difficulty.get_or_insert(Difficulty::ANY).techniques = range.into_inner();
        self
    }

    /// Shows all of these clues or none, as for a symmetric pattern.
    ///
    /// # Errors
    ///
    /// If a variable is not one of the model's.
    pub fn together(
        mut self,
        clues: impl IntoIterator<Item = impl Variable>,
    ) -> Result<Self, Error> {
        self.clues.groups.push(own_vars(&self.setter.model, clues, "a clue")?);
        Ok(self)
    }

    /// Always shows these clues.
    ///
    /// # Errors
    ///
    /// If a variable is not one of the model's.
    pub fn keep(mut self, clues: impl IntoIterator<Item = impl Variable>) -> Result<Self, Error> {
        let clues = self.allow(clues)?;
        self.clues.kept.extend(clues);
        Ok(self)
    }

    /// Shows these clues only where all the others would not do.
    ///
    /// # Errors
    ///
    /// If a variable is not one of the model's.
    pub fn last_resort(
        mut self,
        clues: impl IntoIterator<Item = impl Variable>,
    ) -> Result<Self, Error> {
        let clues = self.allow(clues)?;
        self.clues.last_resorts.extend(clues);
        Ok(self)
    }

    fn allow(
        &mut self,
        clues: impl IntoIterator<Item = impl Variable>,
    ) -> Result<Vec<IntVar>, Error> {
        let clues = own_vars(&self.setter.model, clues, "a clue")?;
        self.clues.groups.extend(clues.iter().map(|&var| vec![var]));
        Ok(clues)
    }

    /// Draws only solutions that meet these conditions, such as a long loop or a chosen picture.
    /// They are no rules: the player is not told, and the puzzle has one solution without them.
    ///
    /// # Errors
    ///
    /// If a condition is not on exactly one of the model's variables.
    pub fn drawn_with(
        mut self,
        conditions: impl IntoIterator<Item = impl Into<Condition>>,
    ) -> Result<Self, Error> {
        self.conditions.extend(conditions.into_iter().map(Into::into));
        drop(self.setter.oracle.problem().solver().assume(self.conditions.clone())?);
        Ok(self)
    }

    /// Spends at most so long on each puzzle. Without a limit it gives up after 500 drafts.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.patience.time_limit = Some(limit);
        self
    }

    /// Stops as at the time limit when the handle is cancelled.
    pub fn cancel_on(mut self, handle: &CancelHandle) -> Self {
        self.patience.cancel = Some(handle.clone());
        self
    }

    /// The next puzzle. If the range is not met in time, it is the nearest, and says so.
    ///
    /// # Errors
    ///
    /// If the rules have no solution, or a limit came before any puzzle. With no time limit, also
    /// if even all the clues left several solutions in every draft.
    pub fn generate(&mut self) -> Result<Generated, Impasse> {
        let (clock, difficulty) =
            (self.patience.start(), self.difficulty.unwrap_or(Difficulty::ANY));
        let distance = |it: &Generated| it.grade.map(|grade| difficulty.distance(&grade));
        let mut nearest = Err(Impasse::Ambiguous);
        for _ in 0..if clock.0.time.is_some() { usize::MAX } else { DRAFTS } {
            match self.attempt(&clock) {
                Ok(made) if made.is_in_range => return Ok(made),
                Ok(made) if nearest.as_ref().is_ok_and(|it| distance(it) <= distance(&made)) => {}
                Ok(made) => nearest = Ok(made),
                Err(Impasse::Ambiguous) => {}
                Err(impasse) => return nearest.or(Err(impasse)),
            }
        }
        nearest
    }

    fn attempt(&mut self, clock: &Clock) -> Result<Generated, Impasse> {
        clock.check()?;
        let (kept, groups) = self.clues.deal(&mut self.dice);
        let solution = self.draw(&[groups.concat(), kept.clone()].concat(), clock)?;
        let mut draft = Draft::new(solution, kept, groups);
        let is_minimal = match self.difficulty.and_then(Difficulty::ceiling) {
            Some(ceiling) => self.setter.thin(&mut draft, ceiling, clock)?,
            None => sift(&mut draft, &mut self.setter.oracle, clock)?,
        };
        let grade = self.difficulty.map(|_| self.setter.grade(&draft, clock)).transpose()?;
        let is_in_range =
            self.difficulty.zip(grade).is_none_or(|(range, it)| range.distance(&it) == (0, 0.0));
        let mut clues: Vec<_> = draft.shown().map(|var| (var, draft.solution[var])).collect();
        clues.order_by_key(|clue| clue.0.index());
        Ok(Generated { clues, solution: draft.solution, grade, is_in_range, is_minimal })
    }

    /// A new solver draws each, so that earlier questions have no say in it.
    fn draw(&mut self, clues: &[IntVar], clock: &Clock) -> Result<Solution, Impasse> {
        let oracle = &self.setter.oracle;
        let mut answer = oracle.answer.clone();
        self.dice.shuffle(&mut answer);
        let solver = (clock.limit(oracle.problem().solver()).assume(self.conditions.clone()))
            .and_then(|it| it.branch(answer, VariableChoice::SmallestDomain, ValueChoice::Random))
            .and_then(|it| it.branch(clues, VariableChoice::InputOrder, ValueChoice::Random));
        let outcome = solver.expect(CHECKED).restarts(RESTARTS).seed(self.dice.roll()).first();
        settled(outcome)?.ok_or(Impasse::NoSolution)
    }
}

impl fmt::Debug for Generator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Generator").field(&self.setter).field(&self.difficulty).finish()
    }
}
