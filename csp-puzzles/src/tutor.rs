//! Hints, walk-throughs and grades, from a player's marks and back to marks.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

use csp_core::setting::{self, Deduction, Grade, Impasse, Setter, Step, Walkthrough};
use csp_core::{CancelHandle, Domain, IntVar, Solution};

use crate::board::Marks;
use crate::deadline::Deadline;
use crate::error::Result;
use crate::genre::CellAnswer;
use crate::model::PuzzleModel;
use crate::picture::{Emphasis, Picture};
use crate::puzzle::Puzzle;

/// In lines. A longer hint stops at its first pencil marks.
const LONGEST_HINT: usize = 16;

/// A variable, and the values that are left to it.
type Fact = (IntVar, Domain);

/// A puzzle's rules, compiled for reasoning as a player does.
#[derive(Debug)]
pub struct Tutor {
    puzzle: Puzzle,
    model: PuzzleModel,
    /// The variables of the cells, and then of the edges.
    places: Vec<IntVar>,
    setter: Setter,
    time_limit: Option<Duration>,
    cancel: CancelHandle,
}

impl Tutor {
    /// For a puzzle and its [model](Puzzle::model), to which rules may have been added.
    ///
    /// # Errors
    ///
    /// Only if such a rule is at fault.
    pub fn new(puzzle: &Puzzle, model: &PuzzleModel) -> Result<Self> {
        let (mut model, mut places) = (model.clone(), Vec::new());
        // A place that takes no mark must be empty, so that a stray mark is a mistake like any other.
        for (var, name) in Vec::from_iter(model.stated.places()).into_iter().zip(puzzle.places()) {
            places.push(var.unwrap_or_else(|| {
                let empty = model.stated.model.constant(0);
                model.stated.model.set_name(empty, name);
                empty
            }));
        }
        let noted = model.stated.notes.iter().chain(&model.stated.pieces);
        let setter = Setter::new(model.model(), model.answer())?.noun("cell").expert(noted)?;
        let (time_limit, cancel) = Default::default();
        Ok(Self { puzzle: puzzle.clone(), model, places, setter, time_limit, cancel })
    }

    /// Gives up on each question this long after it is asked.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Gives up when the handle is cancelled.
    #[must_use]
    pub fn cancel_on(self, handle: &CancelHandle) -> Self {
        Self { cancel: handle.clone(), ..self }
    }

    /// The easiest step that decides a further cell or edge, unless the marks are a solution. For
    /// that, what is empty need not be marked so.
    ///
    /// # Errors
    ///
    /// If there is no solution, a mark is wrong, the solutions differ in all that is still blank,
    /// or a limit is reached.
    pub fn hint(&mut self, marks: &Marks) -> Result<Option<Step>, Impasse> {
        let deadline = Deadline::after(self.time_limit);
        let mut facts = self.facts(marks, deadline)?;
        // The next hint goes on from the pencil marks.
        let longest = if self.puzzle.keeps_pencil_marks() { LONGEST_HINT } else { usize::MAX };
        let shown = HashSet::<_>::from_iter(self.entries(marks));
        loop {
            match self
                .ask(&facts, deadline)
                .hint_within(longest)
                .map_err(|it| self.reworded(it, marks))?
            {
                // That a single bridge stays single is no news to whoever has drawn it.
                Some(step) if step.fixes.iter().all(|it| shown.contains(it)) => {
                    facts.extend(step.fixes.iter().map(|&(var, value)| (var, [value].into())));
                }
                step => return Ok(step),
            }
        }
    }

    /// Whether the marks are a solution. For that, what is empty need not be marked so.
    ///
    /// # Errors
    ///
    /// If a limit is reached.
    pub fn is_solved(&mut self, marks: &Marks) -> Result<bool, Impasse> {
        Ok(self.solution_marked(marks, Deadline::after(self.time_limit))?.is_some())
    }

    /// Looks for mistakes, and for nothing more.
    ///
    /// # Errors
    ///
    /// If there is no solution, a mark is wrong, or a limit is reached.
    pub fn check(&mut self, marks: &Marks) -> Result<(), Impasse> {
        let deadline = Deadline::after(self.time_limit);
        let facts = self.facts(marks, deadline)?;
        self.ask(&facts, deadline).check().map_err(|it| self.reworded(it, marks))
    }

    /// All the steps from the marks to the solution or, if there are several, to what they share.
    ///
    /// # Errors
    ///
    /// If there is no solution, a mark is wrong, or a limit is reached.
    pub fn steps(&mut self, marks: &Marks) -> Result<Walkthrough, Impasse> {
        let deadline = Deadline::after(self.time_limit);
        let facts = self.facts(marks, deadline)?;
        self.ask(&facts, deadline).walkthrough().map_err(|it| self.reworded(it, marks))
    }

    /// How hard it is from its clues alone. [`Puzzle::difficulty`] puts that in a word.
    ///
    /// # Errors
    ///
    /// If there is not just one solution, or a limit is reached.
    pub fn grade(&mut self) -> Result<Grade, Impasse> {
        self.ask(&[], Deadline::after(self.time_limit)).grade()
    }

    /// Puts what a step finds on the board, with pencil marks where a digit stays open.
    pub fn enter(&self, step: &Step, marks: &mut Marks) {
        let found = HashMap::<_, _>::from_iter(conclusions(step).map(|(var, left)| (*var, left)));
        let slots = marks.cells.iter_mut().chain(&mut marks.edges);
        for (place, (slot, var)) in slots.zip(&self.places).enumerate() {
            let Some(left) = found.get(var) else { continue };
            *slot = left.value().or(*slot);
            if let Some(pencil) = marks.pencil.get_mut(place) {
                *pencil = left.iter().filter(|_| slot.is_none()).collect();
            }
        }
    }

    /// The board after a step from these marks. What it uses is tinted, and what it decides is framed.
    pub fn picture(&self, step: &Step, marks: &Marks) -> Picture {
        let mut after = marks.clone();
        self.enter(step, &mut after);
        self.puzzle.picture_with(&after, &self.emphasis(step))
    }

    /// The places that a step uses, and those that it decides.
    pub fn emphasis(&self, step: &Step) -> Emphasis {
        let lines = step.deductions.iter().flat_map(Deduction::lines);
        let rules = HashSet::<_>::from_iter(lines.flat_map(|it| &it.1.constraints));
        let seats = self.model.stated.seats.iter().filter(|it| rules.contains(&it.0));
        let decided = match &step.fixes[..] {
            [] => Vec::from_iter(conclusions(step).map(|it| it.0)),
            fixes => fixes.iter().map(|it| it.0).collect(),
        };
        let used = self.places_of(&step.vars()).into_iter().chain(seats.map(|it| it.1)).collect();
        Emphasis { used, decided: self.places_of(&decided), ..Emphasis::default() }
    }

    /// The names of the places of some [`Impasse::Mistakes`].
    pub fn names(&self, vars: &[IntVar]) -> Vec<String> {
        let names = self.puzzle.places();
        self.places_of(vars).into_iter().map(|it| names[it].clone()).collect()
    }

    /// The board with the marks of some [`Impasse::Mistakes`] tinted.
    pub fn picture_of_mistakes(&self, vars: &[IntVar], marks: &Marks) -> Picture {
        self.puzzle.picture_with(
            marks,
            &Emphasis { doubtful: self.places_of(vars), ..Emphasis::default() },
        )
    }

    /// The places that some variables are about, counted as in [`Puzzle::places`].
    pub fn places_of(&self, vars: &[IntVar]) -> Vec<usize> {
        let vars = HashSet::<_>::from_iter(vars.iter().copied());
        let own = self.places.iter().copied().zip(0..);
        let all = own.chain(self.model.stated.spots.iter().copied());
        all.filter(|it| vars.contains(&it.0)).map(|it| it.1).collect()
    }

    /// A bridge counts once it is drawn from end to end.
    fn entries(&self, marks: &Marks) -> impl Iterator<Item = (IntVar, i64)> + use<> {
        let mut entries = BTreeMap::new();
        for (&var, value) in self.places.iter().zip(marks.places()) {
            entries.entry(var).or_insert(value).take_if(|it| Some(*it) != value);
        }
        entries.into_iter().filter_map(|(var, value)| Some((var, value?)))
    }

    fn facts(&mut self, marks: &Marks, deadline: Deadline) -> Result<Vec<Fact>, Impasse> {
        if let Some(solution) = self.solution_marked(marks, deadline)? {
            return Ok(self.model.answer().map(|var| (var, [solution[var]].into())).collect());
        }
        let entry = |(var, mark)| (var, self.puzzle.genre.edges.values(mark));
        let cells = self.model.cells().iter().zip(&marks.cells).zip(&marks.pencil);
        let noted = cells.filter(|((_, value), pencil)| value.is_none() && !pencil.is_empty());
        let notes = noted.filter_map(|((var, _), pencil)| var.zip(Some(pencil[..].into())));
        Ok(self.entries(marks).map(entry).chain(notes).collect())
    }

    fn solution_marked(
        &mut self,
        marks: &Marks,
        deadline: Deadline,
    ) -> Result<Option<Solution>, Impasse> {
        self.finished(marks).map_or(Ok(None), |facts| self.ask(&facts, deadline).solution())
    }

    /// The marks with blanks taken as empty, if that may be a solution. Digits imply their borders.
    fn finished(&self, marks: &Marks) -> Option<Vec<Fact>> {
        let is_filled = matches!(self.puzzle.genre.cells, CellAnswer::Digits | CellAnswer::Stones);
        let is_blank = |(cell, var): (usize, &Option<IntVar>)| {
            var.is_some() && marks.cells[cell].is_none() && self.puzzle.board.clues[cell].is_none()
        };
        if marks.is_blank() || (is_filled && self.model.cells().iter().enumerate().any(is_blank)) {
            return None;
        }
        let values = marks.places().map(|it| it.or((!is_filled).then_some(0)));
        let fact = |(&var, value): (&IntVar, Option<i64>)| Some((var, [value?].into()));
        Some(self.places.iter().zip(values).filter_map(fact).collect())
    }

    fn reworded(&self, mut impasse: Impasse, marks: &Marks) -> Impasse {
        if let Impasse::Mistakes { vars, sentence, .. } = &mut impasse {
            let entered = HashMap::<_, _>::from_iter(self.entries(marks));
            if !vars.iter().any(|var| entered.contains_key(var)) {
                sentence.push_str(": the pencil marks leave out a digit that is needed");
            }
        }
        impasse
    }

    fn ask(&mut self, facts: &[Fact], deadline: Deadline) -> setting::Puzzle<'_> {
        let puzzle = self.setter.puzzle(self.model.stated.givens.iter().copied());
        let puzzle = puzzle.and_then(|it| it.notes(facts.iter().cloned()));
        let puzzle = puzzle.expect("the model's own variables").cancel_on(&self.cancel);
        deadline.limit(puzzle, setting::Puzzle::time_limit)
    }
}

fn conclusions(step: &Step) -> impl Iterator<Item = &Fact> {
    step.deductions.iter().flat_map(|it| &it.conclusions)
}
