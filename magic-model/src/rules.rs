//! The rules of the puzzle, as named groups of cells.
//!
//! Every rule asks the same of its groups: each holds its fair share of the total, so that a group
//! of 4 cells out of 16 sums to a quarter of it. `semi` and `bimagic` add no groups: they change
//! which lines there are, and what is asked of them.

use std::fmt;

use crate::Cell;

/// A rule that adds to or changes those for rows, columns and the two diagonals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// The four corner 2×2 blocks, the centre block and the four corners have the magic sum. Order 4.
    Blocks,
    /// The broken diagonals have the magic sum.
    Pandiagonal,
    /// Cells opposite through the centre have one common sum.
    Associative,
    /// Every 2×2 block, wrapping round, has one common sum, and so has every pair of cells half the
    /// order apart on a diagonal. Even orders.
    MostPerfect,
    /// The two diagonals may have any sum.
    Semi,
    /// The squares of the numbers have one common sum too, in the rows, the columns and, unless
    /// the square is [`Semi`](Self::Semi), the two diagonals.
    Bimagic,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] = &[
        Self::Blocks,
        Self::Pandiagonal,
        Self::Associative,
        Self::MostPerfect,
        Self::Semi,
        Self::Bimagic,
    ];

    /// The rule's name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Blocks => "blocks",
            Self::Pandiagonal => "pandiagonal",
            Self::Associative => "associative",
            Self::MostPerfect => "most-perfect",
            Self::Semi => "semi",
            Self::Bimagic => "bimagic",
        }
    }

    pub(crate) fn fits(self, order: usize) -> bool {
        match self {
            Self::Blocks => order == 4,
            Self::MostPerfect => order.is_multiple_of(2),
            Self::Pandiagonal | Self::Associative | Self::Semi | Self::Bimagic => true,
        }
    }

    /// The orders that the rule fits, in words.
    pub(crate) fn orders(self) -> &'static str {
        match self {
            Self::Blocks => "order 4",
            Self::MostPerfect => "an even order",
            Self::Pandiagonal | Self::Associative | Self::Semi | Self::Bimagic => "any order",
        }
    }

    pub(crate) fn groups(self, order: usize) -> Vec<Group> {
        match self {
            Self::Blocks => blocks(),
            Self::Pandiagonal => broken_diagonals(order),
            Self::Associative => opposite_pairs(order),
            Self::MostPerfect => most_perfect(order),
            Self::Semi | Self::Bimagic => Vec::new(),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Cells whose sum a rule prescribes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// The name of the group and of its constraint, such as `row 1` or `top-left block`.
    pub name: String,
    /// The cells, each once.
    pub cells: Vec<Cell>,
}

fn group(name: impl Into<String>, cells: impl IntoIterator<Item = Cell>) -> Group {
    Group { name: name.into(), cells: cells.into_iter().collect() }
}

/// The rows, the columns and perhaps the two diagonals.
pub(crate) fn lines(order: usize, with_diagonals: bool) -> Vec<Group> {
    let along = || 1..=order;
    let rows = along()
        .map(|row| group(format!("row {row}"), along().map(|column| Cell::new(row, column))));
    let columns = along()
        .map(|column| group(format!("column {column}"), along().map(|row| Cell::new(row, column))));
    let diagonals =
        [group("main diagonal", falling(order, 1)), group("anti-diagonal", rising(order, order))];
    rows.chain(columns).chain(diagonals.into_iter().filter(|_| with_diagonals)).collect()
}

fn blocks() -> Vec<Group> {
    vec![
        group("top-left block", block(4, Cell::new(1, 1))),
        group("top-right block", block(4, Cell::new(1, 3))),
        group("bottom-left block", block(4, Cell::new(3, 1))),
        group("bottom-right block", block(4, Cell::new(3, 3))),
        group("centre block", block(4, Cell::new(2, 2))),
        group("corners", [Cell::new(1, 1), Cell::new(1, 4), Cell::new(4, 1), Cell::new(4, 4)]),
    ]
}

fn broken_diagonals(order: usize) -> Vec<Group> {
    let name =
        |way, column| format!("broken diagonal {way} from {}", Cell::new(1, column).name(order));
    let to_the_right =
        (2..=order).map(|column| group(name("down-right", column), falling(order, column)));
    let to_the_left =
        (1..order).map(|column| group(name("down-left", column), rising(order, column)));
    to_the_right.chain(to_the_left).collect()
}

/// The centre of an odd square is its own opposite, so it holds half the common sum.
fn opposite_pairs(order: usize) -> Vec<Group> {
    let opposite = |cell: Cell| Cell::new(order + 1 - cell.row, order + 1 - cell.column);
    let centre =
        Cell::all(order).filter(|&cell| cell == opposite(cell)).map(|cell| group("centre", [cell]));
    pairs("opposite cells", order, opposite).chain(centre).collect()
}

fn most_perfect(order: usize) -> Vec<Group> {
    let blocks = Cell::all(order)
        .map(|cell| group(format!("block at {}", cell.name(order)), block(order, cell)));
    blocks
        .chain(pairs("diagonal pair", order, |cell| step(order, cell, order / 2, order / 2)))
        .collect()
}

fn pairs(kind: &str, order: usize, partner: impl Fn(Cell) -> Cell) -> impl Iterator<Item = Group> {
    Cell::all(order)
        .map(move |cell| (cell, partner(cell)))
        .filter(|(first, second)| first < second)
        .map(move |(first, second)| {
            group(
                format!("{kind} {} and {}", first.name(order), second.name(order)),
                [first, second],
            )
        })
}

/// The diagonal that runs down and to the right from `column` of the top row.
fn falling(order: usize, column: usize) -> impl Iterator<Item = Cell> {
    (0..order).map(move |steps| step(order, Cell::new(1, column), steps, steps))
}

/// The diagonal that runs down and to the left from `column` of the top row.
fn rising(order: usize, column: usize) -> impl Iterator<Item = Cell> {
    (0..order).map(move |steps| step(order, Cell::new(1, column), steps, order - steps))
}

fn block(order: usize, top_left: Cell) -> [Cell; 4] {
    [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| step(order, top_left, down, right))
}

/// The cell so far down and to the right, wrapping round the edges.
pub(crate) fn step(order: usize, from: Cell, down: usize, right: usize) -> Cell {
    Cell::new((from.row - 1 + down) % order + 1, (from.column - 1 + right) % order + 1)
}
