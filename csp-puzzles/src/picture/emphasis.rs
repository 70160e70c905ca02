//! Points at places on a board.

use std::collections::BTreeSet;

use super::marks::course;
use super::shape::{CORNERS, Canvas, Colour, Level, centre, middle, moved};
use crate::puzzle::Puzzle;

const RED: Colour = "#ff5a3c80";
const YELLOW: Colour = "#ffc40066";
const FRAME: Colour = "#d1242f";

/// The places that a picture points at. They are counted as in [`Puzzle::places`], and may repeat.
#[derive(Clone, Debug, Default)]
pub struct Emphasis {
    /// Where solutions differ, or a mark is wrong. These are red, and have a dashed outline.
    pub doubtful: Vec<usize>,
    /// What a step uses is yellow.
    pub used: Vec<usize>,
    /// What it decides is framed.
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
        for (places, is_dashed) in [(&self.doubtful, true), (&self.decided, false)] {
            for &place in BTreeSet::from_iter(places) {
                let (at, size) = edge(place)
                    .map_or_else(|| (centre(board, place), 0.88), |it| (middle(&it), 0.44));
                let corners = [0, 1, 2, 3, 0].map(|corner| moved(at, CORNERS[corner], size));
                let outline = canvas.line(corners, 0.06, FRAME);
                if is_dashed {
                    outline.dashed();
                }
            }
        }
    }
}
