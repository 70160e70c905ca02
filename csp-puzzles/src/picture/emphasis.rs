//! Points at places on a board.

use std::collections::BTreeSet;

use super::marks::course;
use super::shape::{CORNERS, Canvas, Colour, Level, centre, middle, moved};
use crate::puzzle::Puzzle;

const RED: Colour = "#ff5a3c80";
const YELLOW: Colour = "#ffc40066";
const FRAME: Colour = "#d1242f";

/// Places are counted through the cells, and then through the edges. There may be repeats.
#[derive(Default)]
pub(crate) struct Emphasis {
    /// Where solutions differ, or a mark is wrong.
    pub doubtful: Vec<usize>,
    pub used: Vec<usize>,
    pub decided: Vec<usize>,
}

impl Emphasis {
    pub(super) fn draw(&self, puzzle: &Puzzle, canvas: &mut Canvas) {
        let (board, lattice) = (&puzzle.board, puzzle.genre.lattice(&puzzle.board));
        let edge = |place: usize| {
            Some(course(puzzle, lattice.edges()[place.checked_sub(board.clues.len())?]))
        };
        canvas.level = Level::Lines;
        for (places, colour) in [(&self.doubtful, RED), (&self.used, YELLOW)] {
            for &place in BTreeSet::from_iter(places) {
                match edge(place) {
                    Some(points) => canvas.line(points, 0.3, colour),
                    None => canvas.square(centre(board, place), 0.9, colour),
                };
            }
        }
        for &place in BTreeSet::from_iter(&self.decided) {
            let (at, size) =
                edge(place).map_or_else(|| (centre(board, place), 0.88), |it| (middle(&it), 0.44));
            canvas.line(
                [0, 1, 2, 3, 0, 1].map(|corner| moved(at, CORNERS[corner], size)),
                0.06,
                FRAME,
            );
        }
    }
}
