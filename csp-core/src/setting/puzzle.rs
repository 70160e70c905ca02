//! Questions about one puzzle.

use std::time::Duration;

use super::facts::{Fact, own, own_facts, own_vars};
use super::fewest::fewest;
use super::next_steps::{Told, Wanted};
use super::oracle::{Clock, Patience};
use super::reasoning::Aim;
use super::setter::Setter;
use super::telling::SHORT;
use super::{Grade, Impasse, Step, Walkthrough};
use crate::model::Words;
use crate::terms::words::all_of;
use crate::{CancelHandle, Domain, Error, IntVar, Solution, Variable};

/// One question about a puzzle: set it up, then ask it. Make one with [`Setter::puzzle`].
///
/// ```
/// use csp_core::setting::Setter;
/// use csp_core::{Model, all_different};
///
/// let mut model = Model::new();
/// let seats @ [ann, bob, cat] = model.int_vars(1..=3);
/// for (seat, name) in seats.iter().zip(["Ann", "Bob", "Cat"]) {
///     model.set_name(seat, name);
/// }
/// model.post(all_different(seats)).named("a seat each");
/// model.post(bob.less_than(cat)).named("Bob is left of Cat");
///
/// let mut setter = Setter::new(&model, seats)?;
/// let step = setter.puzzle([(ann, 2)])?.entries([(bob, 1)])?.hint()?.unwrap();
/// assert_eq!((step.fixes, step.sentence.as_str()), (vec![(cat, 3)], "Cat is 3."));
/// let mistake = setter.puzzle([(ann, 2)])?.entries([(bob, 3)])?.hint().unwrap_err();
/// assert_eq!(mistake.to_string(), "Bob is wrong");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "a puzzle does nothing until it is asked a question"]
pub struct Puzzle<'a> {
    pub(super) setter: &'a mut Setter,
    pub(super) clues: Vec<Fact>,
    entries: Vec<Fact>,
    pub(super) possible: Vec<IntVar>,
    pub(super) patience: Patience,
}

impl Setter {
    /// The puzzle with these clues, to ask a question about.
    ///
    /// # Errors
    ///
    /// If a variable is not one of the model's.
    pub fn puzzle<V: Variable>(
        &mut self,
        clues: impl IntoIterator<Item = (V, V::Value)>,
    ) -> Result<Puzzle<'_>, Error> {
        let clues = own_facts(&self.model, clues, "a clue")?;
        Ok(Puzzle::new(self, clues))
    }
}

impl<'a> Puzzle<'a> {
    pub(super) fn new(setter: &'a mut Setter, clues: Vec<Fact>) -> Self {
        let possible = setter.oracle.answer.clone();
        Self { setter, clues, entries: Vec::new(), possible, patience: Patience::default() }
    }

    /// What the player has filled in. Steps and grades then start from there.
    ///
    /// # Errors
    ///
    /// If a variable is not one of the model's.
    pub fn entries<V: Variable>(
        mut self,
        values: impl IntoIterator<Item = (V, V::Value)>,
    ) -> Result<Self, Error> {
        self.entries.extend(own_facts(&self.setter.model, values, "an entry")?);
        Ok(self)
    }

    /// The player's pencil marks: the values that these variables are thought to have left.
    ///
    /// # Errors
    ///
    /// If a variable is not one of the model's.
    pub fn notes(
        mut self,
        notes: impl IntoIterator<Item = (IntVar, impl Into<Domain>)>,
    ) -> Result<Self, Error> {
        for (var, left) in notes {
            self.entries.push((own(&self.setter.model, var, "a note")?, left.into()));
        }
        Ok(self)
    }

    /// The clues that a [review](Self::review) may suggest. By default they are the variables of
    /// the answer.
    ///
    /// # Errors
    ///
    /// If a variable is not one of the model's.
    pub fn possible_clues(
        mut self,
        clues: impl IntoIterator<Item = impl Variable>,
    ) -> Result<Self, Error> {
        self.possible = own_vars(&self.setter.model, clues, "a clue")?;
        Ok(self)
    }

    /// Gives up this long after the question is asked.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.patience.time_limit = Some(limit);
        self
    }

    /// Gives up when the handle is cancelled.
    pub fn cancel_on(mut self, handle: &CancelHandle) -> Self {
        self.patience.cancel = Some(handle.clone());
        self
    }

    /// Looks for mistakes, and for nothing more.
    ///
    /// # Errors
    ///
    /// If there is no solution, an entry is wrong, or a limit is reached.
    pub fn check(mut self) -> Result<(), Impasse> {
        self.position(&self.patience.start()).map(drop)
    }

    /// The easiest next step: of those with the simplest technique, one with few deductions.
    /// There is none if the answer is filled in.
    ///
    /// # Errors
    ///
    /// If there is no solution, an entry is wrong, the solutions differ in all that is still blank,
    /// or a limit is reached.
    pub fn hint(self) -> Result<Option<Step>, Impasse> {
        self.hint_within(usize::MAX)
    }

    /// The same, except that an [expert](Setter::expert) stops an argument of more than so many
    /// lines at its first pencil marks.
    ///
    /// # Errors
    ///
    /// As for a hint.
    pub fn hint_within(mut self, lines: usize) -> Result<Option<Step>, Impasse> {
        let clock = self.patience.start();
        let (facts, solution) = self.position(&clock)?;
        self.setter.reasoner.start(&clock)?;
        match self.setter.next_steps(&facts, &solution, Wanted { lines, steps: 1 }, &clock)? {
            Some(told) => Ok(told.steps.into_iter().next()),
            None if self.setter.reasoner.blanks().next().is_none() => Ok(None),
            None => Err(Impasse::Ambiguous),
        }
    }

    /// All the steps to the answer or, if there are several, to what they have in common.
    ///
    /// # Errors
    ///
    /// If there is no solution, an entry is wrong, or a limit is reached.
    pub fn walkthrough(mut self) -> Result<Walkthrough, Impasse> {
        let clock = self.patience.start();
        let (mut facts, solution) = self.position(&clock)?;
        #[cfg(feature = "trace-files")]
        let start = self.setter.reasoner.domains_with(&facts);
        self.setter.reasoner.start(&clock)?;
        let (given, mut steps) = (facts.len(), Vec::new());
        let wanted = Wanted { lines: SHORT, steps: usize::MAX };
        while let Some(Told { steps: more, filled }) =
            self.setter.next_steps(&facts, &solution, wanted, &clock)?
        {
            let deductions = more.iter().flat_map(|step| &step.deductions);
            facts.extend(deductions.flat_map(|it| &it.conclusions).cloned());
            // A user's propagator that is erratic could leave nothing to tell, and so no progress.
            facts.extend(filled.iter().filter(|_| more.is_empty()).map(|it| (it.0, [it.1].into())));
            steps.extend(more);
        }
        let Setter { reasoner, oracle, .. } = self.setter;
        let undecided: Vec<_> = reasoner.blanks().collect();
        let grade = if undecided.is_empty() {
            reasoner.follow(&facts[..given], &solution, Aim::GRADE, oracle, &clock)?.grade()
        } else {
            None
        };
        Ok(Walkthrough {
            steps,
            undecided,
            grade,
            solution,
            #[cfg(feature = "trace-files")]
            start,
            #[cfg(feature = "trace-files")]
            model: self.setter.model.share().into(),
        })
    }

    /// How hard it is.
    ///
    /// # Errors
    ///
    /// If there is not just one solution, an entry is wrong, or a limit is reached.
    pub fn grade(mut self) -> Result<Grade, Impasse> {
        let clock = self.patience.start();
        let (facts, solution) = self.position(&clock)?;
        let Setter { reasoner, oracle, .. } = self.setter;
        let ending = reasoner.follow(&facts, &solution, Aim::GRADE, oracle, &clock)?;
        ending.grade().ok_or(Impasse::Ambiguous)
    }

    /// A solution that agrees with the clues and the entries, if there is one.
    ///
    /// # Errors
    ///
    /// If a limit is reached.
    pub fn solution(self) -> Result<Option<Solution>, Impasse> {
        self.setter.oracle.solve(&self.facts(), &self.patience.start())
    }

    fn facts(&self) -> Vec<Fact> {
        [&self.clues[..], &self.entries[..]].concat()
    }

    /// The clues and the entries, and a solution with them.
    fn position(&mut self, clock: &Clock) -> Result<(Vec<Fact>, Solution), Impasse> {
        let facts = self.facts();
        match self.setter.oracle.solve(&facts, clock)? {
            Some(solution) => Ok((facts, solution)),
            None => Err(self.mistakes(clock)?),
        }
    }

    fn mistakes(&mut self, clock: &Clock) -> Result<Impasse, Impasse> {
        let Setter { oracle, model, .. } = &mut *self.setter;
        let solution = oracle.solve(&self.clues, clock)?.ok_or(Impasse::NoSolution)?;
        let mut stop = None;
        let mut clash = |entries: &[&Fact]| {
            let facts: Vec<_> = self.clues.iter().chain(entries.iter().copied()).cloned().collect();
            oracle.solve(&facts, clock).map_err(|it| stop = Some(it)).is_ok_and(|it| it.is_none())
        };
        let all: Vec<_> = self.entries.iter().collect();
        let mut wrong = all.clone();
        wrong.retain(|&entry| !entry.1.contains(solution[entry.0]) && clash(&[entry]));
        let verdict = match wrong.len() {
            0 => {
                wrong = fewest(&all, clash);
                "cannot all be right"
            }
            1 => "is wrong",
            _ => "are wrong",
        };
        let vars: Vec<_> = wrong.iter().map(|entry| entry.0).collect();
        let names = all_of(&vars, |&var| Words::new(model).variable(var));
        stop.map_or(Ok(Impasse::Mistakes { vars, sentence: format!("{names} {verdict}") }), Err)
    }
}
