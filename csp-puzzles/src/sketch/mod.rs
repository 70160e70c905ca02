//! What a genre lays new boards out with.

mod drawing;
mod loops;
mod reading;
mod symmetry;
mod tiling;

use std::ops::RangeInclusive;
use std::sync::Arc;

use csp_core::CancelHandle;
use csp_core::graph::Grid;
use csp_core::setting::Dice;

pub use self::symmetry::Symmetry;
use crate::board::variant::Kind;
use crate::board::{Board, Clue, Direction, Marks};
use crate::deadline::Deadline;
use crate::rules::Rules;

/// A way to lay out a board, or a part of one. It gives `None` if it runs into a dead end.
pub type Move = fn(&mut Sketch) -> Option<()>;

/// How new puzzles of a genre are made. Write only the fields that differ from [`Recipe::PLAIN`].
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// Lays out a board, and its answer.
    pub sketch: Move,
    /// Ways to change those a little, where the clues do not force the answer. Each is as likely.
    pub changes: &'static [Move],
    /// Writes all the clues that the answer gives, after each of those.
    pub read: Move,
    /// What is then taken away where it is not needed.
    pub spare: Spare,
    /// Whether the places of the clues can be symmetric.
    pub has_symmetry: bool,
    /// Whether the clue in a cell does nothing but state its own constraints, as [`Rules::number`]
    /// does. Taking clues away is then several times as fast.
    pub has_separate_clues: bool,
    /// The boards that it can fill.
    pub shape: Shape,
}

impl Recipe {
    /// Any answer on an empty board, which is drawn again where it is in doubt. Its digits are the clues.
    pub const PLAIN: Self = Self {
        sketch: Sketch::draw,
        changes: &[Sketch::draw],
        read: |sketch| sketch.number(|sketch, cell| sketch.answer.cells[cell]),
        spare: Spare::Clues,
        has_symmetry: true,
        has_separate_clues: false,
        shape: Shape::Any,
    };

    /// For a genre whose only clues are its rooms. It still needs a `sketch` and `changes`.
    pub(crate) const ROOMS: Self =
        Self { read: |_| Some(()), spare: Spare::Nothing, has_symmetry: false, ..Self::PLAIN };
}

/// What a new board must be like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Any rectangle.
    Any,
    /// One with an even number of cells.
    Even,
    /// A square.
    Square,
    /// A square in which each row has each digit, and which is so of a modest size.
    Latin,
}

/// What a puzzle can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spare {
    /// Whole clues.
    Clues,
    /// The number of a wall or a circle, which itself stays.
    Numbers,
    /// Nothing.
    Nothing,
}

/// What all sketches of one request share.
#[derive(Debug)]
pub(crate) struct Brief {
    pub rules: fn(&Board, &mut Rules),
    pub recipe: Recipe,
    /// The graph on whose edges the answer is drawn.
    pub lattice: Grid,
    pub symmetry: Option<Symmetry>,
    /// A sudoku's further rules.
    pub kinds: Vec<Kind>,
    /// What the setter has placed.
    pub draft: Board,
    /// By cell: its room, if the setter has finished that and left others to be drawn.
    pub kept_rooms: Vec<Option<usize>>,
    pub deadline: Deadline,
    pub cancel: CancelHandle,
}

impl Brief {
    /// Puts back all that the setter has placed.
    pub fn overlay(&self, board: &mut Board) {
        board.overlay(&self.draft);
        for (is_border, &(one, other)) in board.borders.iter_mut().zip(self.draft.grid().edges()) {
            *is_border &= self.kept_rooms[one].is_none_or(|it| Some(it) != self.kept_rooms[other]);
        }
    }

    /// Its cages cover the board, and it has no given digits.
    pub fn is_plain_killer(&self) -> bool {
        self.kinds == [Kind::Cage]
    }
}

/// A board in the making, with its answer.
///
/// A first sketch is of the whole board. A change has a focus, and the methods then act only near that.
#[derive(Clone, Debug)]
pub struct Sketch {
    /// The board.
    pub board: Board,
    /// Its answer. What is `None` counts as 0.
    pub answer: Marks,
    /// The source of all chance.
    pub dice: Dice,
    pub(crate) brief: Arc<Brief>,
    /// A cell, and how far around it the change may reach.
    pub(crate) focus: Option<(usize, usize)>,
}

impl Sketch {
    pub(crate) fn new(brief: &Arc<Brief>, dice: Dice) -> Self {
        let board = brief.draft.clone();
        let answer = Marks::blank(board.clues.len(), brief.lattice.edges().len());
        Self { board, answer, dice, brief: Arc::clone(brief), focus: None }
    }

    /// Whether this is a change, and no first sketch.
    pub fn is_change(&self) -> bool {
        self.focus.is_some()
    }

    /// Whether a cell may be changed.
    pub fn is_near(&self, cell: usize) -> bool {
        self.focus.is_none_or(|(focus, reach)| {
            self.images(focus).into_iter().any(|image| self.board.distance(image, cell) <= reach)
        })
    }

    /// The focus or, as often, another cell that may be changed.
    pub fn near_cell(&mut self) -> usize {
        match self.focus.filter(|_| self.chance(50)) {
            Some((focus, _)) => focus,
            _ => {
                let near = Vec::from_iter(self.board.cells().filter(|&it| self.is_near(it)));
                self.pick(near).expect("the focus is near")
            }
        }
    }

    /// A cell, and those that the symmetry ties to it.
    pub(crate) fn images(&self, cell: usize) -> Vec<usize> {
        self.brief.symmetry.map_or(vec![cell], |it| it.images(&self.board, cell))
    }

    /// True so many times in a hundred.
    pub fn chance(&mut self, percent: u32) -> bool {
        self.dice.below(100) < percent
    }

    /// Any number in a range.
    pub fn between(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.dice.below((range.end() - range.start() + 1) as u32) as usize
    }

    /// Any of some items.
    pub fn pick<T: Copy>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.dice.pick(&Vec::from_iter(items)).copied()
    }

    /// Some items in any order.
    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        self.dice.shuffle(&mut items);
        items
    }

    /// Any direction.
    pub fn direction(&mut self) -> Direction {
        Direction::ALL[self.between(0..=3)]
    }

    /// Takes a clue away, so that it is read afresh: perhaps in another place, or looking another way.
    pub(crate) fn forget(&mut self) -> Option<()> {
        let clued =
            Vec::from_iter(self.board.clued().map(|it| it.0).filter(|&it| self.is_near(it)));
        let cell = self.pick(clued)?;
        self.board.clues[cell].take().map(drop)
    }

    /// Makes walls of so many cells in a hundred. A change adds one wall or removes one.
    pub fn scatter(&mut self, percent: usize) {
        let cells = match self.is_change() {
            true => vec![self.near_cell()],
            false => self.shuffled(self.board.cells()),
        };
        for cell in cells {
            if self.is_change()
                || 100 * self.board.clued().count() < percent * self.board.clues.len()
            {
                let is_wall = self.is_change() && self.board.clues[cell].is_some();
                for image in self.images(cell) {
                    self.board.clues[image] = (!is_wall).then_some(Clue::Unknown);
                }
            }
        }
    }
}
