//! Loops that wind through the whole board.

use super::Sketch;
use crate::board::{Board, Direction};

/// In percent: how often the inside grows on from its newest square, and straight on from there.
/// Without that it is all short twigs.
const GOES_ON: u32 = 80;
const GOES_STRAIGHT: u32 = 55;
/// How often it takes a square that makes it fatter, and the loop no longer.
const FATTENS: u32 = 30;

impl Sketch {
    /// Makes the answer one long loop, by growing its inside a square at a time.
    pub fn wind(&mut self) -> Option<()> {
        let lattice = &self.brief.lattice.clone();
        let (rows, columns) = lattice.cells().last()?;
        let squares = Board::new(rows, columns).ok()?;
        let mut is_inside = vec![false; rows * columns];
        let mut tips = vec![(self.between(0..=rows * columns - 1), self.direction())];
        is_inside[tips[0].0] = true;
        while let Some(newest) = tips.len().checked_sub(1) {
            let at = if self.chance(GOES_ON) { newest } else { self.between(0..=newest) };
            let (tip, heading) = tips[at];
            let straight = self.chance(GOES_STRAIGHT).then_some(heading);
            let mut ways = straight.into_iter().chain(self.shuffled(Direction::ALL));
            let next = ways.find_map(|way| {
                let square = squares.step(tip, way).filter(|&it| !is_inside[it])?;
                let sides = squares.neighbours(square).filter(|&it| is_inside[it]).count();
                let is_wanted = sides == 1 || (sides == 2 && self.chance(FATTENS));
                let ring = squares.ring(square).map(|it| it.is_some_and(|it| is_inside[it]));
                let changes = (0..ring.len()).filter(|&it| ring[it] != ring[(it + 1) % ring.len()]);
                (is_wanted && changes.count() == 2).then_some((square, way))
            });
            match next {
                Some(next) => {
                    is_inside[next.0] = true;
                    tips.push(next);
                }
                None => _ = tips.remove(at),
            }
        }
        self.answer.edges.fill(Some(0));
        for (row, column) in
            squares.cells().filter(|&it| is_inside[it]).map(|it| squares.position(it))
        {
            for edge in lattice.sides(row, column) {
                self.answer.edges[edge] = self.answer.edges[edge].map(|it| 1 - it);
            }
        }
        Some(())
    }

    /// The directions in which the answer's lines leave a cell.
    pub fn exits(&self, cell: usize) -> Vec<Direction> {
        Direction::ALL.into_iter().filter(|&way| self.leaves(cell, way)).collect()
    }

    /// The cells that a line runs through from one, each with the direction in which it gets there.
    pub(crate) fn follow(
        &self,
        cell: usize,
        way: Direction,
    ) -> impl Iterator<Item = (usize, Direction)> {
        let next = |cell, way| Some((self.board.step(cell, way)?, way));
        std::iter::successors(next(cell, way), move |&(cell, last)| {
            next(cell, self.exits(cell).into_iter().find(|&it| it != last.opposite())?)
        })
    }

    /// Draws so many lines from a cell to the next, and gives that.
    pub(crate) fn join(&mut self, cell: usize, way: Direction, lines: i64) -> Option<usize> {
        self.answer.edges[self.board.edge(cell, way)?] = Some(lines);
        self.board.step(cell, way)
    }
}
