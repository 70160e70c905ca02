//! The first sketch of a new puzzle, or of one that a setter has begun.

use std::sync::Arc;

use csp_core::setting::Dice;

use crate::board::Direction;
use crate::sketch::{Brief, Sketch, Spare};

/// A sketch is taken as it is after so many changes in a row that bring it no nearer to a draft.
const PATIENCE: usize = 600;

/// What there is to start from.
#[derive(Clone, Copy)]
pub(super) enum Start {
    Blank,
    /// A draft that has a solution.
    Solvable,
    /// One that needs more clues to have any, as where each island has a number.
    Unsolvable,
}

impl Start {
    pub fn sketch(self, brief: &Arc<Brief>, dice: &mut Dice) -> Option<Sketch> {
        let mut sketch = Sketch::new(brief, Dice::with_seed(dice.roll()));
        let sketch = match (self, brief.recipe.spare) {
            (Self::Blank, _) => sketch.after(brief.recipe.sketch),
            (Self::Solvable, Spare::Clues | Spare::Numbers) => sketch.after(Sketch::draw),
            // All its clues may be there already, and a reading might put them otherwise.
            (Self::Solvable, Spare::Nothing) if sketch.chance(50) => sketch.draw().map(|()| sketch),
            _ => {
                sketch.board = sketch.board.bare();
                sketch.after(brief.recipe.sketch).map(|it| it.approaching_draft(dice))
            }
        };
        sketch.map(Sketch::overlaid)
    }
}

impl Sketch {
    /// With each change that leaves it no further from the draft.
    fn approaching_draft(mut self, dice: &mut Dice) -> Self {
        let (mut amiss, mut idle) = (self.amiss(), 0);
        while !amiss.is_empty() && idle < PATIENCE && !self.brief.cancel.is_cancelled() {
            idle += 1;
            let next = self.changed_near(&amiss, dice).map(|it| (it.amiss(), it));
            if let Some((left, next)) = next.filter(|it| it.0.len() <= amiss.len()) {
                idle *= usize::from(left.len() == amiss.len());
                (amiss, self) = (left, next);
            }
        }
        self
    }

    /// The cells at which it lacks something that the draft has.
    fn amiss(&self) -> Vec<usize> {
        let (board, mut wanted) = (&self.board, self.board.clone());
        wanted.overlay(&self.brief.draft);
        let mut cells =
            Vec::from_iter(board.cells().filter(|&it| board.clues[it] != wanted.clues[it]));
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
