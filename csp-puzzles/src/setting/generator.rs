//! What is asked of new puzzles.

use std::collections::HashSet;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;
use std::time::Duration;

use csp_core::CancelHandle;
use csp_core::setting::{Designer, Impasse, Technique};

use super::start::Start;
use crate::board::Board;
use crate::board::variant::Kind;
use crate::deadline::Deadline;
use crate::difficulty::Difficulty;
use crate::error::{Error, Result, quoted};
use crate::genre::{Genre, Layer};
use crate::puzzle::Puzzle;
use crate::sketch::{Brief, Recipe, Shape, Sketch, Symmetry};
use crate::tutor::Tutor;

/// A smaller board has hardly any puzzles, and a larger one takes hours.
const SIDES: RangeInclusive<usize> = 4..=40;
/// The same where each row has each digit.
const LATIN_SIDES: RangeInclusive<usize> = 4..=16;
/// After so many puzzles in a row that were made before, there are hardly any others.
const MOST_REPEATS: usize = 200;

/// Makes puzzles with exactly one solution.
///
/// Unless a limit strikes, the same settings give the same puzzles on every machine and any number
/// of threads.
#[derive(Clone, Debug)]
#[must_use = "a generator does nothing until it is asked for a puzzle"]
pub struct Generator {
    draft: Puzzle,
    is_draft: bool,
    recipe: Recipe,
    kinds: Vec<Kind>,
    symmetry: Option<Symmetry>,
    difficulty: Option<Difficulty>,
    seed: u64,
    threads: usize,
    time_limit: Option<Duration>,
    cancel: CancelHandle,
}

/// A new puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Whether it has the difficulty that was asked for. If not, it is the nearest that was found.
    pub is_as_hard: bool,
}

fn refuse<T>(cause: impl Into<String>) -> Result<T> {
    Err(Error::Unsettable(cause.into()))
}

fn check_size(title: &str, shape: Shape, board: &Board) -> Result<()> {
    let (height, width) = (board.height(), board.width());
    let sides = if shape == Shape::Latin { LATIN_SIDES } else { SIDES };
    if !(sides.contains(&height) && sides.contains(&width)) {
        let (least, most) = sides.into_inner();
        return refuse(format!("each side of a new {title} must be from {least} to {most}"));
    }
    match shape {
        Shape::Square | Shape::Latin if height != width => {
            refuse(format!("a new {title} must be square"))
        }
        Shape::Even if !(height * width).is_multiple_of(2) => {
            refuse(format!("a {title} needs an even number of cells"))
        }
        _ => Ok(()),
    }
}

impl Generator {
    /// For boards of so many rows and columns.
    ///
    /// # Errors
    ///
    /// If the genre has no [recipe](Genre::recipe), or no boards of this size.
    pub fn new(genre: &'static Genre, height: usize, width: usize) -> Result<Self> {
        Ok(Self { is_draft: false, ..Self::finishing(&Puzzle::bare(genre, height, width)?)? })
    }

    /// For puzzles that keep all that a draft has, and add to it. One that is finished comes first,
    /// unless a difficulty or a symmetry is asked for.
    ///
    /// # Errors
    ///
    /// If its genre has no [recipe](Genre::recipe), its size is not one for new puzzles, or it
    /// may have rules that we cannot read.
    pub fn finishing(draft: &Puzzle) -> Result<Self> {
        let Some(recipe) = draft.genre.recipe else {
            return refuse(format!("{} has no recipe for new puzzles", draft.genre.title));
        };
        check_size(draft.genre.title, recipe.shape, &draft.board)?;
        if let Some(unread) = draft.unread() {
            return refuse(format!("the draft has {unread} that we cannot read, and may break"));
        }
        let draft = Puzzle { marks: draft.genre.blank_marks(&draft.board), ..draft.clone() };
        let (kinds, symmetry, difficulty, seed, time_limit, cancel) = Default::default();
        Ok(Self {
            draft,
            is_draft: true,
            recipe,
            kinds,
            symmetry,
            difficulty,
            seed,
            threads: 1,
            time_limit,
            cancel,
        })
    }

    /// The names of a sudoku's further [rules](Self::rules).
    pub fn rule_names() -> impl Iterator<Item = &'static str> {
        Kind::NAMES.iter().map(|it| it.0)
    }

    /// Adds further rules to a new sudoku, such as `killer` and `thermo`.
    ///
    /// # Errors
    ///
    /// If it is no new sudoku, or we do not know a name.
    pub fn rules(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        for name in names {
            let name = name.as_ref();
            if self.is_draft || !self.draft.genre.has(Layer::Boxes) {
                return refuse("only a new sudoku takes further rules");
            }
            let known = Kind::NAMES.iter().find(|it| it.0 == name);
            let (_, kinds) = known.ok_or_else(|| Error::UnknownRule(quoted(name)))?;
            let new = Vec::from_iter(kinds.iter().filter(|it| !self.kinds.contains(it)));
            self.kinds.extend(new);
        }
        Ok(self)
    }

    /// Puts the clues in a pattern.
    ///
    /// # Errors
    ///
    /// If the genre's clues or this board do not allow it.
    pub fn symmetry(self, symmetry: Symmetry) -> Result<Self> {
        if !self.recipe.has_symmetry {
            return refuse(format!(
                "the clues of {} cannot be put in a pattern",
                self.draft.genre.title
            ));
        } else if !symmetry.fits(&self.draft.board) {
            return refuse("that symmetry needs a square board");
        }
        Ok(Self { symmetry: Some(symmetry), ..self })
    }

    /// Asks for a difficulty. By default, any will do that needs no more than trials.
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// Picks the series of puzzles. It is 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Works on so many drafts at a time.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Spends at most so long on each call.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Stops as at the time limit when the handle is cancelled.
    pub fn cancel_on(self, handle: &CancelHandle) -> Self {
        Self { cancel: handle.clone(), ..self }
    }

    /// The first puzzle of the series.
    ///
    /// # Errors
    ///
    /// As for [`series`](Self::series).
    pub fn generate(&self) -> Result<Generated, Impasse> {
        self.series(ControlFlow::Break)
    }

    /// Hands over one puzzle after another, all different, until `each` breaks off.
    ///
    /// # Errors
    ///
    /// If a draft has no solution, no further puzzle is found, or a limit is reached.
    pub fn series<T>(
        &self,
        mut each: impl FnMut(Generated) -> ControlFlow<T>,
    ) -> Result<T, Impasse> {
        let deadline = Deadline::after(self.time_limit);
        let brief = Arc::new(Brief {
            symmetry: self.symmetry,
            kinds: self.kinds.clone(),
            ..self.draft.brief(self.recipe, deadline, &self.cancel)
        });
        let (mut seen, mut repeats) = (HashSet::new(), 0);
        let start = if self.is_draft { Start::of(&self.draft, &brief)? } else { Start::Blank };
        if matches!(start, Start::Finished) && self.difficulty.is_none() && self.symmetry.is_none()
        {
            seen.insert(self.draft.board.clone());
            let finished = Generated { puzzle: self.draft.clone(), is_as_hard: true };
            if let ControlFlow::Break(value) = each(finished) {
                return Ok(value);
            }
        }
        let mut designer = Designer::new(|dice| start.sketch(&brief, dice));
        if let Some(wanted) = self.difficulty {
            designer = designer.difficulty(move |sketch| self.miss(sketch, wanted, deadline));
        }
        let designer = deadline.limit(designer, Designer::time_limit);
        let designer = designer.seed(self.seed).threads(self.threads).cancel_on(&self.cancel);
        designer.series(|made| {
            let (puzzle, board) = (self.puzzle(&made.layout), made.layout.board);
            if !seen.insert(board) {
                repeats += 1;
                return if repeats < MOST_REPEATS {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(Err(Impasse::GivenUp("each was one made before")))
                };
            }
            repeats = 0;
            each(Generated { puzzle, is_as_hard: made.miss == 0.0 }).map_break(Ok)
        })?
    }

    fn puzzle(&self, sketch: &Sketch) -> Puzzle {
        Puzzle { board: sketch.board.clone(), ..self.draft.clone() }
    }

    /// By about how many words it is too hard.
    fn miss(&self, sketch: &Sketch, wanted: Difficulty, deadline: Deadline) -> Option<f64> {
        let puzzle = self.puzzle(sketch);
        let tutor = Tutor::new(&puzzle, &puzzle.model().ok()?).ok()?.cancel_on(&self.cancel);
        let grade = deadline.limit(tutor, Tutor::time_limit).grade().ok()?;
        // A puzzle that takes a search is harder than any that is wanted.
        let guesses = f64::from(grade.hardest == Technique::Search);
        let words = f64::from(puzzle.difficulty(&grade) as u8) + guesses - f64::from(wanted as u8);
        // Within a word, the grade shows the way.
        let within = grade.value / (grade.value + puzzle.genre.par);
        Some(if words == 0.0 { 0.0 } else { words + within })
    }
}
