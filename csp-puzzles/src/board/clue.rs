//! What can stand in a cell, and the ways to go from one.

/// What a setter has put in a cell. Where a number may be `None`, it is then not given.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
    /// A maze cannot do without these.
    pub(crate) fn is_end(&self) -> bool {
        matches!(self, Self::Start | Self::Goal)
    }

    /// Its number, if it has just one.
    pub fn number(&self) -> Option<i64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Arrow(_, number) | Self::Circle(number) => number,
            _ => None,
        }
    }

    /// What a player calls it.
    pub(crate) fn name(&self) -> String {
        let noun = match (self.number(), self) {
            (Some(number), _) => return format!("the {number}"),
            (_, Self::Runs(runs)) => {
                let words = runs.iter().map(|it| it.map_or("?".into(), |it| it.to_string()));
                return format!("the {}", Vec::from_iter(words).join(" "));
            }
            (_, &Self::Arrow(Some(way), _)) => {
                ["upward arrow", "downward arrow", "left arrow", "right arrow"][way as usize]
            }
            (_, Self::White) => "white circle",
            (_, Self::Black) => "black circle",
            (_, Self::Circle(_)) => "circle",
            (_, Self::Triangle) => "triangle",
            (_, Self::Sums { across: Some(_), down: Some(_) }) => "totals",
            (_, Self::Sums { .. }) => "total",
            _ => "clue",
        };
        format!("the {noun}")
    }

    /// It as a wall, a circle or an arrow that says no more.
    pub(crate) fn without_number(&self) -> Self {
        match *self {
            Self::Number(_) => Self::Unknown,
            Self::Arrow(way, _) => Self::Arrow(way, None),
            Self::Sums { .. } => Self::Sums { across: None, down: None },
            _ => self.clone(),
        }
    }

    /// Whether it is part of the board, and could not be left out.
    pub(crate) fn is_layout(&self) -> bool {
        matches!(
            self,
            Self::Start | Self::Goal | Self::Block | Self::Sums { across: None, down: None }
        )
    }

    pub(crate) fn of_number(number: Option<i64>) -> Self {
        number.map_or(Self::Unknown, Self::Number)
    }
}

/// A way to go from a cell, or a side of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
