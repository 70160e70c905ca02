//! Patterns for the places of clues.

use std::iter::successors;

use crate::board::Board;

/// What leaves the places of a puzzle's clues as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Turning the board upside down.
    HalfTurn,
    /// Turning a square board on its side.
    QuarterTurn,
    /// Swapping left and right.
    Mirror,
    /// Swapping the rows and columns of a square board.
    Diagonal,
}

impl Symmetry {
    /// Each with its name in the command and in Python.
    pub const NAMES: [(&str, Self); 4] = [
        ("half-turn", Self::HalfTurn),
        ("quarter-turn", Self::QuarterTurn),
        ("mirror", Self::Mirror),
        ("diagonal", Self::Diagonal),
    ];

    pub(crate) fn fits(self, board: &Board) -> bool {
        matches!(self, Self::HalfTurn | Self::Mirror) || board.height() == board.width()
    }

    /// A cell, and the others that it is taken to.
    pub(crate) fn images(self, board: &Board, cell: usize) -> Vec<usize> {
        let (bottom, right) = (board.height() - 1, board.width() - 1);
        let image = |&it: &usize| {
            let (row, column) = board.position(it);
            let (row, column) = match self {
                Self::HalfTurn => (bottom - row, right - column),
                Self::QuarterTurn => (column, right - row),
                Self::Mirror => (row, right - column),
                Self::Diagonal => (column, row),
            };
            Some(board.grid().cell(row, column)).filter(|&it| it != cell)
        };
        successors(Some(cell), image).collect()
    }
}
