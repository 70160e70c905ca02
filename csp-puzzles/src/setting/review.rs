//! Whether a puzzle made by hand has a clue too many, or too few.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use csp_core::setting::{Dice, Impasse};
use csp_core::{CancelHandle, Solver, Status};

use super::clues;
use crate::board::Board;
use crate::deadline::Deadline;
use crate::model::{PuzzleModel, Verdict};
use crate::puzzle::Puzzle;
use crate::sketch::{Recipe, Sketch};

/// With more solutions than this, one further clue is hardly ever enough.
const MOST_SOLUTIONS: u64 = 300;

/// What [`Puzzle::review`] finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// Whether it has one solution or several.
    pub verdict: Verdict,
    /// With one: the clues that are not needed. Any of them can go, though perhaps not two.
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
        let deadline = Deadline::after(time_limit);
        let (verdict, mut spare, mut settling) =
            (self.verdict(deadline, cancel)?, Vec::new(), Vec::new());
        let recipe = self.genre.recipe.unwrap_or(Recipe { read: |_| None, ..Recipe::PLAIN });
        match verdict {
            Verdict::Unique(_) => {
                for seat in
                    clues::loose(&self.board, recipe.spare).map(|it| clues::seat(&self.board, it))
                {
                    let mut thinner = self.clone();
                    seat.clear(&mut thinner.board, recipe.spare);
                    if matches!(thinner.verdict(deadline, cancel)?, Verdict::Unique(_)) {
                        spare.push(seat.name(&self.board));
                    }
                }
            }
            Verdict::Several(..) => {
                for (name, board) in self.telling_clues(recipe, deadline, cancel)? {
                    let fuller = Self { board, ..self.clone() };
                    if matches!(fuller.verdict(deadline, cancel)?, Verdict::Unique(_)) {
                        settling.push((name, fuller));
                    }
                }
            }
            _ => return Err(Impasse::NoSolution),
        }
        Ok(Review { verdict, spare, settling })
    }

    /// The further clues that just one of the first solutions gives, each with the board that has it.
    fn telling_clues(
        &self,
        recipe: Recipe,
        deadline: Deadline,
        cancel: &CancelHandle,
    ) -> Result<impl Iterator<Item = (String, Board)>, Impasse> {
        let (brief, mut found) = (Arc::new(self.brief(recipe, cancel)), BTreeMap::new());
        self.ask(deadline, cancel, |model, solver| {
            let outcome = solver.solution_limit(MOST_SOLUTIONS).for_each(|solution| {
                let mut sketch = Sketch {
                    answer: model.marks(solution),
                    ..Sketch::new(&brief, Dice::with_seed(0))
                };
                let read =
                    (recipe.read)(&mut sketch).map(|()| clues::loose(&sketch.board, recipe.spare));
                for number in read.into_iter().flatten() {
                    let (seat, mut board) =
                        (clues::seat(&sketch.board, number), self.board.clone());
                    if seat.copy(&sketch.board, &mut board).is_some() {
                        found
                            .entry((number, seat.name(&board)))
                            .and_modify(|it| *it = None)
                            .or_insert(Some(board));
                    }
                }
                ControlFlow::Continue(())
            });
            ((), outcome.status)
        })?;
        Ok(found.into_iter().filter_map(|((_, name), board)| Some((name, board?))))
    }

    /// It is never `Unknown`.
    pub(super) fn verdict(
        &self,
        deadline: Deadline,
        cancel: &CancelHandle,
    ) -> Result<Verdict, Impasse> {
        self.ask(deadline, cancel, |model, solver| {
            let outcome = solver.uniqueness();
            (model.verdict(outcome.value), outcome.status)
        })
    }

    fn ask<T>(
        &self,
        deadline: Deadline,
        cancel: &CancelHandle,
        question: impl FnOnce(&PuzzleModel, Solver) -> (T, Status),
    ) -> Result<T, Impasse> {
        // Only a limit on size can refuse a board.
        let model = self.model().or(Err(Impasse::Stopped(Status::MemoryLimit)))?;
        let problem = model.model().compile().map_err(Impasse::Faulty)?;
        let solver = deadline.limit(problem.solver().cancel_on(cancel), Solver::time_limit);
        let (value, status) =
            question(&model, model.prepare(solver).expect("the model's own variables"));
        match status {
            Status::Complete | Status::SolutionLimit => Ok(value),
            status => Err(Impasse::Stopped(status)),
        }
    }
}
