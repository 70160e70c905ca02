//! Clues that keys make.

use std::ops::RangeInclusive;

use super::Action;
use crate::board::{Board, Clue};
use crate::editing::input::{self, Key, Spot, beside};
use crate::genre::{Genre, Layer};

/// That of the nine digits.
const GREATEST_TOTAL: i64 = 45;

/// The numbers that a clue can have.
pub(super) fn range(genre: &Genre, board: &Board) -> RangeInclusive<i64> {
    let of_layer = |layer: &Layer| match layer {
        Layer::Counts => Some(0..=4),
        Layer::Runs => Some(0..=8),
        Layer::Sums => Some(1..=GREATEST_TOTAL),
        Layer::Boxes | Layer::Outside | Layer::LineRuns => {
            Some(1..=board.width().max(board.height()) as i64)
        }
        Layer::Arrows | Layer::RoomNumbers => Some(0..=board.clues.len() as i64),
        _ => None,
    };
    genre.clues.iter().find_map(of_layer).unwrap_or(1..=board.clues.len() as i64)
}

pub(super) struct Typing<'a> {
    pub genre: &'a Genre,
    pub key: Key,
    pub follows: bool,
    pub range: RangeInclusive<i64>,
}

impl Typing<'_> {
    /// The number that takes the place of an old one. The outer `None` leaves that as it is.
    fn number(&self, old: Option<i64>) -> Option<Option<i64>> {
        match self.key {
            Key::Number(digit) => {
                input::typed(old, digit, self.follows, self.range.clone()).map(Some)
            }
            Key::Unknown | Key::Erase => Some(None),
        }
    }

    pub fn in_cell(&self, board: &mut Board, action: &Action, mut cell: usize) {
        if self.genre.has(Layer::RoomNumbers) {
            let room = board.rooms().into_iter().find(|it| it.contains(&cell));
            cell = room.map_or(cell, |it| board.corner_of(&it));
        }
        let old = &board.clues[cell];
        if let Some(new) = self.clue(action, old.as_ref()) {
            board.clues[cell] = new;
        }
    }

    fn clue(&self, action: &Action, old: Option<&Clue>) -> Option<Option<Clue>> {
        let number = || self.number(old.and_then(Clue::number));
        Some(Some(match (action, old) {
            (&Action::Totals(way), Some(&Clue::Sums { across, down })) => match way.is_vertical() {
                true => Clue::Sums { across, down: self.number(down)? },
                false => Clue::Sums { across: self.number(across)?, down },
            },
            (Action::Totals(_), _) => return None,
            (_, Some(clue)) if clue.is_end() => return None,
            _ if self.key == Key::Erase => return Some(None),
            (Action::Runs, _) => {
                let mut runs = match old {
                    Some(Clue::Runs(runs)) if self.follows => runs.clone(),
                    _ => Vec::new(),
                };
                let new = self.number(None)?;
                runs.push(new);
                // With a white cell after each, they have to fit in the ring.
                let needed =
                    runs.iter().map(|it| it.map_or(2, |it| if it == 0 { 9 } else { it + 1 }));
                Clue::Runs(if needed.sum::<i64>() <= 8 { runs } else { vec![new] })
            }
            (Action::Arrows, _) if self.genre.has(Layer::Arrows) => {
                let way = if let Some(&Clue::Arrow(way, _)) = old { way } else { None };
                Clue::Arrow(way, number()?)
            }
            (Action::Numbers, _) if self.genre.has(Layer::Corners) => Clue::Circle(number()?),
            (Action::Numbers, _) if !self.genre.has(Layer::LineRuns) => Clue::of_number(number()?),
            _ => return None,
        }))
    }

    /// A line's numbers close up towards the board.
    pub fn outside(&self, board: &mut Board, spot: Spot, margins: [usize; 4]) -> Option<()> {
        let (side, index, depth) =
            beside(board, spot).filter(|it| it.2 < margins[it.0 as usize])?;
        (!self.genre.has(Layer::Boxes)).then_some(())?;
        let line = &mut board.outside[side as usize][index];
        let at = line.len().checked_sub(depth + 1);
        let new = self.number(at.map(|it| line[it]))?;
        line.splice(at.map_or(0..0, |it| it..it + 1), new);
        Some(())
    }
}
