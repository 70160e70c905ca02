//! What a genre says of itself. Links, files and pictures follow from its layers.

use csp_core::Domain;
use csp_core::graph::Grid;

use crate::board::{Board, Clue, Marks};
use crate::rules::Rules;
use crate::sketch::{Recipe, Shape};

/// A kind of puzzle. Write only the fields that differ from [`Genre::PLAIN`].
#[derive(Clone, Copy, Debug)]
pub struct Genre {
    /// Its name in the links that puzz.link writes, and then the others that are read.
    pub names: &'static [&'static str],
    /// What people call it.
    pub title: &'static str,
    /// Its rules in a few sentences.
    pub summary: &'static str,
    /// What follows the name in the link of a small puzzle.
    pub example: &'static str,
    /// The letter in a link that changes its rules, and a sentence that says how.
    pub option: Option<(char, &'static str)>,
    /// Its clues, in the order of a link.
    pub clues: &'static [Layer],
    /// How its numbers and arrows are drawn.
    pub look: Look,
    /// What a player puts in cells.
    pub cells: CellAnswer,
    /// What a player draws between them.
    pub edges: EdgeAnswer,
    /// States its rules for a board.
    pub rules: fn(&Board, &mut Rules),
    /// How new puzzles are made, if they can be.
    pub recipe: Option<Recipe>,
    /// The median grade of published puzzles, scaled to 10×10. Grades grow with the board's side.
    pub par: f64,
    /// Its `pzprv3` file. Only puzz.link's genres have one.
    #[doc(hidden)]
    pub file: &'static [Section],
}

impl Genre {
    /// Numbers in cells, and nothing else.
    pub const PLAIN: Self = Self {
        names: &["puzzle"],
        title: "Puzzle",
        summary: "",
        example: "",
        option: None,
        clues: &[Layer::Numbers],
        look: Look::Plain,
        cells: CellAnswer::Nothing,
        edges: EdgeAnswer::Nothing,
        rules: |_, _| {},
        recipe: None,
        par: 20.0,
        file: &[],
    };

    /// The link of a small puzzle that has one solution.
    pub fn example_link(&self) -> String {
        format!("https://puzz.link/p?{}/{}", self.names[0], self.example)
    }

    /// Whether this is one of its [names](Self::names), in any case and with any hyphens.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        let plain = |it: &str| it.to_lowercase().replace(['-', '_'], "");
        let name = plain(name);
        self.names.iter().any(|it| plain(it) == name)
    }

    pub(crate) fn has(&self, layer: Layer) -> bool {
        self.clues.contains(&layer)
    }

    /// The side of a new board, unless another is asked for.
    pub fn usual_side(&self) -> usize {
        match (self.has(Layer::Boxes), self.recipe.map(|it| it.shape)) {
            (true, _) => 9,
            (_, Some(Shape::Latin)) => 6,
            _ => 10,
        }
    }

    /// The graph on whose edges the answer is drawn.
    pub(crate) fn lattice(&self, board: &Board) -> Grid {
        match self.edges {
            EdgeAnswer::Fences => Grid::new(board.height() + 1, board.width() + 1),
            _ => board.grid().clone(),
        }
    }

    /// A maze without a start or a goal has them in its corners.
    pub(crate) fn complete(&self, board: &mut Board) {
        for (mark, corner) in [(Clue::Start, 0), (Clue::Goal, board.clues.len() - 1)] {
            if self.has(Layer::Maze) && !board.clues.contains(&Some(mark.clone())) {
                board.clues[corner].get_or_insert(mark);
            }
        }
    }

    /// Whether its rows and columns each have every digit.
    pub(crate) fn is_latin(&self) -> bool {
        self.has(Layer::Boxes) || self.has(Layer::Outside)
    }

    pub(crate) fn blank_marks(&self, board: &Board) -> Marks {
        Marks::blank(board.clues.len(), self.lattice(board).edges().len())
    }
}

/// A kind of clue, with its part of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// Numbers and question marks in some cells.
    Numbers,
    /// The same from 0 to 4.
    Counts,
    /// The same in nearly all cells.
    DenseNumbers,
    /// Numbers with a direction.
    Arrows,
    /// White and black circles.
    Pearls,
    /// Borders.
    Rooms,
    /// A number for some rooms.
    RoomNumbers,
    /// Grey cells.
    Grey,
    /// Cells that are no part of the board.
    Blocks,
    /// Several numbers in a cell.
    Runs,
    /// Totals across and down, in blocked cells and along the top and the left.
    Sums,
    /// Several numbers above each column and left of each row.
    LineRuns,
    /// A number at either end of some rows and columns.
    Outside,
    /// The number of stars.
    Stars,
    /// A start, a goal, circles and triangles.
    Maze,
    /// Circles with or without a number, and arrows without one.
    Corners,
    /// A sudoku's boxes, which follow from its size.
    Boxes,
    /// A last layer, which a link leaves out if it is empty.
    Optional(&'static Layer),
}

/// How numbers and arrows are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// As they are.
    Plain,
    /// In a circle, which has a dot for an arrow.
    Circled,
    /// White on a black cell.
    Walls,
}

/// What a player puts in cells, and what the values of [`Marks::cells`] mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CellAnswer {
    /// Nothing.
    Nothing,
    /// 1 is shaded, and 0 is not.
    Shading,
    /// 1 is a light.
    Lights,
    /// 1 is a star.
    Stars,
    /// 1 is a black stone, and 0 a white one.
    Stones,
    /// 1 to 4 are black triangles in the lower left, lower right, upper right and upper left.
    Triangles,
    /// Numbers.
    Digits,
}

impl CellAnswer {
    /// From 0.
    pub(crate) fn value_names(self) -> &'static [&'static str] {
        match self {
            Self::Nothing | Self::Digits => &[],
            Self::Shading => &["white", "shaded"],
            Self::Lights => &["empty", "a light"],
            Self::Stars => &["empty", "a star"],
            Self::Stones => &["white", "black"],
            Self::Triangles => &["empty", "◣", "◢", "◥", "◤"],
        }
    }
}

/// What a player draws between cells, and what the values of [`Marks::edges`] mean. 0 is nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EdgeAnswer {
    /// Nothing.
    Nothing,
    /// 1 is a line between the centres of two cells.
    Lines,
    /// The same, and 2 is a double line.
    Bridges,
    /// 1 is a border between two cells.
    Borders,
    /// 1 is a line along a cell's side. The edges are those of a grid with one more row and column.
    Fences,
}

impl EdgeAnswer {
    /// The values that a player's mark leaves. A single bridge may yet be doubled.
    pub(crate) fn values(self, mark: i64) -> Domain {
        (mark..=mark + i64::from(self == Self::Bridges && mark == 1)).into()
    }

    /// What a player calls the edge, or the straight line, between two points.
    pub(crate) fn name(self, board: &Board, (a, b): (usize, usize)) -> String {
        if self != Self::Fences {
            return format!("{}-{}", board.place(a), board.place(b));
        }
        let (row, column) = (a / (board.width() + 1), a % (board.width() + 1));
        let cell = board.cell_at_corner(row, column);
        let side = match b == a + 1 {
            true => ["top", "bottom"][usize::from(row == board.height())],
            false => ["left", "right"][usize::from(column == board.width())],
        };
        format!("the {side} of {}", board.place(cell))
    }
}

/// Some lines of a `pzprv3` file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// A line that is there only if the further rule holds.
    Flag,
    /// From version 1: a line with this name of the further rule, or an empty one.
    NamedFlag(&'static str),
    Stars,
    /// A number for each cell's room, or from this version the borders.
    Rooms(Option<u32>),
    /// This and the next five have a word for each cell.
    Clues,
    /// As `Clues`, with 5 for a wall that has no number.
    Walls,
    Cells,
    CluesAndCells,
    /// Clues, with the numbers outside the board around them.
    Framed,
    /// From this version: a player's colours, which we do not keep.
    Colours(u32),
    Edges,
}
