//! The clues that a board could do without.

use crate::board::{Board, Clue, Direction};
use crate::sketch::Spare;

/// Where a clue stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Seat {
    Cell(usize),
    Outside(Direction, usize),
    /// A sudoku's further rule, counted from the last. So it keeps its seat when earlier ones go.
    Variant(usize),
}

/// Every seat that a board has or had, in an order that its clues have no say in.
pub(super) fn seat(board: &Board, number: usize) -> Seat {
    let Some(mut rest) = number.checked_sub(board.clues.len()) else { return Seat::Cell(number) };
    for side in Direction::ALL {
        match rest.checked_sub(board.outside[side as usize].len()) {
            Some(later) => rest = later,
            None => return Seat::Outside(side, rest),
        }
    }
    Seat::Variant(rest)
}

/// The numbers of the seats whose clue could be taken away.
pub(super) fn loose(board: &Board, spare: Spare) -> impl Iterator<Item = usize> {
    let seats = board.clues.len() + 2 * (board.height() + board.width()) + board.variants.len();
    (0..seats).filter(move |&number| match (seat(board, number), spare) {
        (_, Spare::Nothing) => false,
        (Seat::Cell(cell), Spare::Numbers) => board.number(cell).is_some(),
        (Seat::Cell(cell), _) => board.clues[cell].as_ref().is_some_and(|it| !it.is_layout()),
        (Seat::Outside(side, index), _) => !board.outside[side as usize][index].is_empty(),
        (Seat::Variant(back), _) => board.variants[board.variants.len() - 1 - back].is_clue(),
    })
}

impl Seat {
    /// What a player calls the clue that a board has there.
    pub fn name(self, board: &Board) -> String {
        match self {
            Self::Cell(cell) => {
                let clue = board.clues[cell].as_ref().map_or(String::new(), Clue::name);
                format!("{clue} in {}", board.place(cell))
            }
            Self::Outside(side, index) => {
                let numbers = board.outside[side as usize][index].iter().map(i64::to_string);
                let numbers = Vec::from_iter(numbers).join(" ");
                format!("the {numbers} {} {}", side.side(), board.line(side, index).0)
            }
            Self::Variant(back) => board.variants[board.variants.len() - 1 - back]
                .name(|it| board.place(it).to_string()),
        }
    }

    /// Whether one board's clue there would be new to another, and replace no number.
    pub fn is_news(self, from: &Board, to: &Board) -> bool {
        match self {
            Self::Cell(cell) => to.number(cell).is_none() && to.clues[cell] != from.clues[cell],
            Self::Outside(side, index) => to.outside[side as usize][index].is_empty(),
            Self::Variant(_) => false,
        }
    }

    /// Gives a board a clue that [is new](Self::is_news) to it.
    pub fn copy(self, from: &Board, to: &mut Board) {
        match self {
            Self::Cell(cell) => to.clues[cell].clone_from(&from.clues[cell]),
            Self::Outside(side, index) => {
                to.outside[side as usize][index].clone_from(&from.outside[side as usize][index])
            }
            Self::Variant(_) => {}
        }
    }

    pub fn clear(self, board: &mut Board, spare: Spare) {
        match self {
            Self::Cell(cell) => {
                let stays = |it: &&Clue| spare == Spare::Numbers || it.without_number().is_layout();
                board.clues[cell] =
                    board.clues[cell].as_ref().filter(stays).map(Clue::without_number);
            }
            Self::Outside(side, index) => board.outside[side as usize][index].clear(),
            Self::Variant(back) => _ = board.variants.remove(board.variants.len() - 1 - back),
        }
    }
}
