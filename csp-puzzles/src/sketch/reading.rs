//! Reads clues off the answer.

use super::Sketch;
use crate::board::{Board, Clue, Direction};

impl Sketch {
    /// Whether the answer has anything in a cell.
    pub fn is_marked(&self, cell: usize) -> bool {
        self.answer.cells[cell] > Some(0)
    }

    /// How many of some cells it has anything in.
    pub fn marked(&self, cells: impl IntoIterator<Item = usize>) -> i64 {
        cells.into_iter().filter(|&cell| self.is_marked(cell)).count() as i64
    }

    /// Whether it has a line or a border between a cell and the next.
    pub fn leaves(&self, cell: usize, direction: Direction) -> bool {
        self.board.edge(cell, direction).is_some_and(|edge| self.answer.edges[edge] > Some(0))
    }

    /// How many unmarked cells one sees in its row and column, itself included. A marked one sees none.
    pub(crate) fn view(&self, cell: usize) -> Option<i64> {
        let seen = |way| self.board.ray(cell, way).take_while(|&it| !self.is_marked(it)).count();
        (!self.is_marked(cell)).then(|| 1 + Direction::ALL.map(seen).iter().sum::<usize>() as i64)
    }

    /// Gives each cell the clue that it can have, if any.
    pub fn show(&mut self, mut clue: impl FnMut(&mut Self, usize) -> Option<Clue>) -> Option<()> {
        self.board.cells().for_each(|cell| self.board.clues[cell] = clue(self, cell));
        Some(())
    }

    /// The same with numbers.
    pub fn number(&mut self, number: impl Fn(&Self, usize) -> Option<i64>) -> Option<()> {
        self.show(|sketch, cell| number(sketch, cell).map(Clue::Number))
    }

    /// Has each wall count the marks beside it.
    pub(crate) fn number_walls(&mut self) -> Option<()> {
        self.number(|it, cell| {
            it.board.clues[cell].as_ref().map(|_| it.marked(it.board.neighbours(cell)))
        })
    }

    /// Gives each room a number.
    pub(crate) fn number_rooms(&mut self, number: impl Fn(&Self, &[usize]) -> i64) -> Option<()> {
        self.board.clues.fill(None);
        for room in self.board.rooms() {
            let corner = self.board.corner_of(&room);
            self.board.clues[corner] = Some(Clue::Number(number(self, &room)));
        }
        Some(())
    }

    /// Writes the size of each area in one of its cells: one that has a clue already, if there is one.
    pub(crate) fn number_areas(&mut self, areas: &[Vec<usize>]) -> Option<()> {
        let mut clues = vec![None; self.board.clues.len()];
        for area in areas {
            let clued = |board: &Board| area.iter().copied().find(|&it| board.clues[it].is_some());
            let seat = clued(&self.brief.draft).or(clued(&self.board));
            let seat = seat.or_else(|| self.dice.pick(area).copied())?;
            clues[seat] = Some(Clue::Number(area.len() as i64));
        }
        self.board.clues = clues;
        Some(())
    }

    /// Writes the numbers beside each row or column on some sides, from its cells as seen from there.
    pub fn read_lines(
        &mut self,
        sides: &[Direction],
        numbers: impl Fn(&Self, &[usize]) -> Vec<i64>,
    ) {
        for &side in sides {
            for index in 0..self.board.outside[side as usize].len() {
                self.board.outside[side as usize][index] =
                    numbers(self, &self.board.line(side, index).1);
            }
        }
    }
}
