//! The first sketch of a new puzzle, or of one that a setter has begun.

use std::sync::Arc;

use csp_core::setting::{Dice, Impasse, descend};

use crate::board::Direction;
use crate::model::Verdict;
use crate::puzzle::Puzzle;
use crate::sketch::{Brief, Sketch, Spare};

/// A sketch is taken as it is after so many changes in a row that bring it no nearer to a draft.
const PATIENCE: usize = 600;

/// What there is to start from.
#[derive(Clone, Copy)]
pub(super) enum Start {
    Blank,
    /// A draft that has just one solution.
    Finished,
    /// One that has several, and lacks only clues.
    Solvable,
    /// One that a board has to be built around. It lacks rooms or the like, or it needs more clues
    /// to have any solution, as where each island has a number.
    Partial,
}

impl Start {
    pub fn of(draft: &Puzzle, brief: &Brief) -> Result<Self, Impasse> {
        if draft.is_blank() {
            return Ok(Self::Blank);
        }
        Ok(match draft.stated()?.verdict_within(brief.deadline, &brief.cancel)? {
            Verdict::Unique(_) => Self::Finished,
            _ if draft.lacks_layout() => Self::Partial,
            // Further clues would only rule more out.
            Verdict::None if brief.recipe.spare == Spare::Clues => return Err(Impasse::NoSolution),
            Verdict::None => Self::Partial,
            _ => Self::Solvable,
        })
    }

    pub fn sketch(self, brief: &Arc<Brief>, dice: &mut Dice) -> Option<Sketch> {
        let mut sketch = Sketch::new(brief, Dice::with_seed(dice.roll()));
        let sketch = match (self, brief.recipe.spare) {
            (Self::Blank, _) => sketch.after(brief.recipe.sketch),
            (Self::Finished | Self::Solvable, Spare::Clues | Spare::Numbers) => {
                sketch.after(Sketch::draw)
            }
            // All its clues may be there already, and a reading might put them otherwise.
            (Self::Finished | Self::Solvable, Spare::Nothing) if sketch.chance(50) => {
                sketch.draw().map(|()| sketch)
            }
            _ => {
                sketch.board = sketch.board.bare();
                sketch.after(brief.recipe.sketch)?.approaching_draft(dice)
            }
        };
        sketch.map(Sketch::overlaid)
    }
}

impl Sketch {
    /// With each change that leaves it no further from the draft.
    fn approaching_draft(self, dice: &mut Dice) -> Option<Self> {
        let changed = |(amiss, sketch): &(Vec<usize>, Self)| {
            if sketch.brief.cancel.is_cancelled() || sketch.brief.deadline.is_past() {
                return Err(());
            }
            Ok(sketch.changed_near(amiss, dice).map(|it| (it.amiss(), it)))
        };
        let (amiss, nearest) =
            descend((self.amiss(), self), PATIENCE, |it| it.0.len() as f64, changed).ok()?;
        // Where changes move only the rooms, the answer has yet to fit the draft.
        match amiss.is_empty() || nearest.brief.recipe.spare != Spare::Clues {
            true => Some(nearest),
            false => nearest.after(Self::draw),
        }
    }

    /// The cells at which it lacks something that the draft has.
    fn amiss(&self) -> Vec<usize> {
        let (board, mut wanted) = (&self.board, self.board.clone());
        self.brief.overlay(&mut wanted);
        let differs = |&it: &usize| {
            board.clues[it] != wanted.clues[it] || board.is_grey[it] != wanted.is_grey[it]
        };
        let mut cells = Vec::from_iter(board.cells().filter(differs));
        for (edge, &(one, other)) in board.grid().edges().iter().enumerate() {
            if board.borders[edge] != wanted.borders[edge] {
                cells.extend([one, other]);
            }
        }
        for side in Direction::ALL {
            let lines = board.outside[side as usize].iter().zip(&wanted.outside[side as usize]);
            for (index, _) in lines.enumerate().filter(|(_, (own, wanted))| own != wanted) {
                cells.extend(board.line(side, index).1);
            }
        }
        cells
    }
}
