//! What can stand in a cell, and the ways to go from one.

/// What a setter has put in a cell. Where a number may be `None`, it is then not given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clue {
    /// A number.
    Number(i64),
    /// A question mark, or a wall without a number.
    Unknown,
    /// A direction and a number.
    Arrow(Option<Direction>, Option<i64>),
    /// A white pearl or stone.
    White,
    /// A black one.
    Black,
    /// A circle, with a number.
    Circle(Option<i64>),
    /// A triangle.
    Triangle,
    /// Where a route begins.
    Start,
    /// Where it ends.
    Goal,
    /// The lengths of the runs of shaded cells around it.
    Runs(Vec<Option<i64>>),
    /// The totals of the runs that begin after it.
    Sums {
        /// To its right.
        across: Option<i64>,
        /// Below it.
        down: Option<i64>,
    },
    /// It is no part of the board.
    Block,
}

impl Clue {
    /// Its number, if it has just one.
    pub fn number(&self) -> Option<i64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Arrow(_, number) | Self::Circle(number) => number,
            _ => None,
        }
    }

    pub(crate) fn of_number(number: Option<i64>) -> Self {
        number.map_or(Self::Unknown, Self::Number)
    }
}

/// A way to go from a cell, or a side of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// In the order in which puzz.link numbers them.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The way back.
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// How many rows and columns one step goes.
    pub fn offset(self) -> (isize, isize) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }

    /// Whether it is up or down.
    pub fn is_vertical(self) -> bool {
        self.offset().1 == 0
    }

    pub(crate) fn side(self) -> &'static str {
        ["above", "below", "left of", "right of"][self as usize]
    }
}
