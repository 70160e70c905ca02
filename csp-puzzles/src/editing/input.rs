//! What a pointer and keys do, and which cells, corners and edges that means.

use crate::board::{Board, Direction, MAX_SIDE};

/// A row and a column, which may lie outside the board.
pub(super) type Spot = (isize, isize);
type Point = (f32, f32);

/// A quick stroke is followed in steps of this length, so that it skips no cell.
const STEP: f32 = 0.1;
/// A line that may run diagonally takes only the cells whose centres it passes as near as this.
const AIM: f32 = 0.42;

/// What is done with a [`Tool`](super::Tool).
#[derive(Clone, Debug)]
pub enum Input {
    /// A tap, or a drag.
    Stroke {
        /// Across and down, in cells from the board's top left corner. A tap has just one.
        points: Vec<(f32, f32)>,
        /// As with the right button: it rules out where the left one marks, and erases a clue.
        is_secondary: bool,
    },
    /// A key, for the cells or corners that are selected.
    Typed {
        /// The row and the column of each, from 0. They may lie outside the board.
        spots: Vec<(isize, isize)>,
        /// Which key.
        key: Key,
        /// Whether it follows another at once, as the second digit of a number does.
        follows: bool,
    },
}

/// What can be typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A digit or, from a keypad, a greater number.
    Number(i64),
    /// A question mark.
    Unknown,
    /// It takes away what is there.
    Erase,
}

/// The number after a digit, if one in the range can be made of it.
pub(super) fn typed(
    old: Option<i64>,
    digit: i64,
    follows: bool,
    range: std::ops::RangeInclusive<i64>,
) -> Option<i64> {
    let longer = old.filter(|_| follows).and_then(|it| it.checked_mul(10)?.checked_add(digit));
    longer.into_iter().chain([digit]).find(|it| range.contains(it))
}

/// The way of a pointer over the cells.
pub(super) struct Stroke(Vec<Point>);

impl Stroke {
    pub fn new(points: &[Point]) -> Option<Self> {
        let near = |it: f32| it.clamp(-(MAX_SIDE as f32), 2.0 * MAX_SIDE as f32);
        (!points.is_empty())
            .then(|| Self(points.iter().map(|&(x, y)| (near(x), near(y))).collect()))
    }

    /// The same with the corners in the place of the cells.
    pub fn on_corners(&self) -> Self {
        Self(self.0.iter().map(|&(x, y)| (x + 0.5, y + 0.5)).collect())
    }

    pub fn is_tap(&self) -> bool {
        self.0.len() == 1
    }

    pub fn start(&self) -> Spot {
        spot(self.0[0])
    }

    /// How far right and down of its cell's centre it starts.
    pub fn offset(&self) -> Point {
        offset(self.0[0])
    }

    /// For a tap: its cell, and the neighbour that it is nearest to, unless it is within `centre` of the middle.
    pub fn tapped_pair(&self, centre: f32) -> Option<(Spot, Spot)> {
        let ((x, y), from) = (self.offset(), self.start());
        let (down, right) = direction(x, y).offset();
        (self.is_tap() && x.abs().max(y.abs()) > centre)
            .then_some((from, (from.0 + down, from.1 + right)))
    }

    /// Which way a drag goes.
    pub fn direction(&self) -> Option<Direction> {
        let (first, last) = (self.0[0], self.0[self.0.len() - 1]);
        (!self.is_tap()).then(|| direction(last.0 - first.0, last.1 - first.1))
    }

    /// The cells of the board that it passes, each once.
    pub fn cells(&self, board: &Board) -> Vec<usize> {
        let mut is_new = vec![true; board.clues.len()];
        let cells = self.spots().into_iter().filter_map(|it| board.cell_at(it));
        cells.filter(|&it| std::mem::take(&mut is_new[it])).collect()
    }

    /// Each step from a cell to one that shares a side. Going back takes a step back.
    pub fn steps(&self) -> Vec<(Spot, Spot)> {
        without_returns(self.spots()).windows(2).map(|it| (it[0], it[1])).collect()
    }

    /// The same as a list of cells, in which a step may be diagonal.
    pub fn line(&self) -> Vec<Spot> {
        let is_aimed = |&it: &Point| offset(it).0.hypot(offset(it).1) < AIM;
        without_returns([self.start()].into_iter().chain(self.samples().filter(is_aimed).map(spot)))
    }

    /// Each shares a side with the one before it, or is the same.
    fn spots(&self) -> Vec<Spot> {
        let mut spots = vec![self.start()];
        for next in self.samples().map(spot) {
            spots.extend([(spots[spots.len() - 1].0, next.1), next]);
        }
        spots
    }

    fn samples(&self) -> impl Iterator<Item = Point> {
        self.0.windows(2).flat_map(|pair| {
            let (x, y) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            let count = (x.hypot(y) / STEP) as usize + 1;
            let shares = (1..=count).map(move |it| it as f32 / count as f32);
            shares.map(move |it| (pair[0].0 + it * x, pair[0].1 + it * y))
        })
    }
}

/// The edge between two cells.
pub(super) fn edge_between(board: &Board, (from, to): (Spot, Spot)) -> Option<usize> {
    board.grid().edge_between(board.cell_at(from)?, board.cell_at(to)?)
}

/// The edges whose borders a stroke runs along, or the one that it taps.
pub(super) fn borders(board: &Board, stroke: &Stroke) -> Vec<usize> {
    let parted = |(from, to): (Spot, Spot)| {
        let (row, column) = from.min(to);
        (if from.0 == to.0 { (row - 1, column) } else { (row, column - 1) }, (row, column))
    };
    let pairs = stroke.on_corners().steps().into_iter().map(parted).chain(stroke.tapped_pair(0.0));
    pairs.filter_map(|it| edge_between(board, it)).collect()
}

/// The side and the line that a spot outside the board is beside, and how many cells lie between.
pub(super) fn beside(board: &Board, (row, column): Spot) -> Option<(Direction, usize, usize)> {
    let (height, width) = (board.height() as isize, board.width() as isize);
    let (side, index, depth) = match ((0..height).contains(&row), (0..width).contains(&column)) {
        (false, true) if row < 0 => (Direction::Up, column, -1 - row),
        (false, true) => (Direction::Down, column, row - height),
        (true, false) if column < 0 => (Direction::Left, row, -1 - column),
        (true, false) => (Direction::Right, row, column - width),
        _ => return None,
    };
    Some((side, index as usize, depth as usize))
}

fn spot((x, y): Point) -> Spot {
    (y.floor() as isize, x.floor() as isize)
}

fn offset((x, y): Point) -> Point {
    (x - x.floor() - 0.5, y - y.floor() - 0.5)
}

fn direction(x: f32, y: f32) -> Direction {
    Direction::ALL[if x.abs() > y.abs() { 2 + usize::from(x > 0.0) } else { usize::from(y > 0.0) }]
}

fn without_returns(spots: impl IntoIterator<Item = Spot>) -> Vec<Spot> {
    let mut path = Vec::new();
    for spot in spots {
        match path[..] {
            [.., last] if last == spot => {}
            [.., before, _] if before == spot => _ = path.pop(),
            _ => path.push(spot),
        }
    }
    path
}
