//! Whether a puzzle made by hand has a clue too many, or too few.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use csp_core::CancelHandle;
use csp_core::setting::{Dice, Impasse};

use super::clues;
use crate::board::Board;
use crate::deadline::Deadline;
use crate::model::{PuzzleModel, Verdict};
use crate::puzzle::Puzzle;
use crate::sketch::{Recipe, Sketch, Spare};

/// With more solutions than this, one further clue is hardly ever enough.
const MOST_SOLUTIONS: u64 = 300;

/// What [`Puzzle::review`] finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// Whether it has one solution or several.
    pub verdict: Verdict,
    /// With one: the clues without which it has that solution alone. Any of them can go, though perhaps not two.
    pub spare: Vec<String>,
    /// With several: further clues, of which any would leave just one. Each has the puzzle with it.
    pub settling: Vec<(String, Puzzle)>,
}

impl Puzzle {
    /// Finds the clues that are not needed or, if there are several solutions, a clue that would settle it.
    ///
    /// # Errors
    ///
    /// If there is no solution, or a limit is reached.
    pub fn review(
        &self,
        time_limit: Option<Duration>,
        cancel: &CancelHandle,
    ) -> Result<Review, Impasse> {
        let (deadline, model) = (Deadline::after(time_limit), self.stated()?);
        let only_solution = |puzzle: &Self| {
            Ok(match puzzle.stated()?.verdict_within(deadline, cancel)? {
                Verdict::Unique(only) => Some(only),
                _ => None,
            })
        };
        let verdict = model.verdict_within(deadline, cancel)?;
        let (mut spare, mut settling) = (Vec::new(), Vec::new());
        let recipe = self.genre.recipe.unwrap_or(Recipe { read: |_| None, ..Recipe::PLAIN });
        match &verdict {
            Verdict::Unique(solution) => {
                // New puzzles of some genres keep every clue, but a setter's may do with fewer.
                let part = if recipe.spare == Spare::Nothing { Spare::Clues } else { recipe.spare };
                for number in clues::loose(&self.board, part) {
                    let (seat, mut thinner) = (clues::seat(&self.board, number), self.clone());
                    seat.clear(&mut thinner.board, part);
                    if only_solution(&thinner)?.is_some_and(|it| it.is_like(solution)) {
                        spare.push(seat.name(&self.board));
                    }
                }
            }
            Verdict::Several(..) => {
                for (name, board) in self.telling_clues(&model, recipe, deadline, cancel)? {
                    let fuller = Self { board, ..self.clone() };
                    if only_solution(&fuller)?.is_some() {
                        settling.push((name, fuller));
                    }
                }
            }
            _ => return Err(Impasse::NoSolution),
        }
        Ok(Review { verdict, spare, settling })
    }

    /// Further clues that lead towards a `finished` form of this draft, each with the puzzle that
    /// has it. Many of them mean little without the rest, and may leave no solution.
    pub fn clues_towards(&self, finished: &Self) -> impl Iterator<Item = (String, Self)> {
        let (from, own) = (&finished.board, &self.board);
        let is_alike = from.borders == own.borders && from.is_grey == own.is_grey;
        let numbers = is_alike.then(|| clues::loose(from, Spare::Clues)).into_iter().flatten();
        let seats = numbers.map(|number| clues::seat(from, number));
        seats.filter(|seat| seat.is_news(from, own)).map(|seat| {
            let mut fuller = self.clone();
            seat.copy(from, &mut fuller.board);
            (seat.name(from), fuller)
        })
    }

    /// The further clues that just one of the first solutions gives, each with the board that has it.
    fn telling_clues(
        &self,
        model: &PuzzleModel,
        recipe: Recipe,
        deadline: Deadline,
        cancel: &CancelHandle,
    ) -> Result<impl Iterator<Item = (String, Board)>, Impasse> {
        let (brief, mut found) = (Arc::new(self.brief(recipe, deadline, cancel)), BTreeMap::new());
        model.ask(deadline, cancel, |solver| {
            let outcome = solver.solution_limit(MOST_SOLUTIONS).for_each(|solution| {
                let blank = Sketch::new(&brief, Dice::with_seed(0));
                let mut sketch = Sketch { answer: model.marks(solution), ..blank };
                if let Some(full) = &(recipe.read)(&mut sketch).map(|()| Arc::new(sketch.board)) {
                    for number in clues::loose(full, recipe.spare) {
                        let seat = clues::seat(full, number);
                        if seat.is_news(full, &self.board) {
                            let entry = found.entry((number, seat.name(full)));
                            entry.and_modify(|it| *it = None).or_insert(Some(Arc::clone(full)));
                        }
                    }
                }
                ControlFlow::Continue(())
            });
            ((), outcome.status)
        })?;
        Ok(found.into_iter().filter_map(|((number, name), full)| {
            let (full, mut board) = (full?, self.board.clone());
            clues::seat(&full, number).copy(&full, &mut board);
            Some((name, board))
        }))
    }
}
