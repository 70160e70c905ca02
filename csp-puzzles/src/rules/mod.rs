//! What a genre states its rules with.

mod lines;
mod pieces;
mod shading;

use std::fmt::Display;

use csp_core::{BoolVar, Condition, Constraint, ConstraintId, Domain, Expr, IntVar, Model, sum};

pub use self::lines::Lines;
pub(crate) use self::pieces::Budget;
use crate::board::Board;
use crate::error::Error;

/// The model of one puzzle, as its genre builds it.
#[derive(Debug)]
pub struct Rules<'a> {
    board: &'a Board,
    pub(crate) stated: Stated,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stated {
    /// Our genres add only variables that the answer determines.
    pub model: Model,
    pub cells: Vec<Option<IntVar>>,
    pub edges: Vec<Option<IntVar>>,
    /// The constraints that are no clue's.
    pub general: Vec<ConstraintId>,
    /// Whether one answer may have several solutions of the model.
    pub has_free_helpers: bool,
    pub refusal: Option<Error>,
}

impl<'a> Rules<'a> {
    pub(crate) fn new(board: &'a Board) -> Self {
        Self { board, stated: Stated::default() }
    }

    /// States a rule of the genre, under a name in a player's words.
    pub fn rule(&mut self, name: impl Display, constraint: impl Into<Constraint>) {
        let id = self.stated.model.post(constraint).named(name).id();
        self.stated.general.push(id);
    }

    /// States what a clue says. If there is no solution, such names are listed as those that clash.
    pub fn clue(&mut self, name: impl Display, constraint: impl Into<Constraint>) {
        self.stated.model.post(constraint).named(name);
    }

    /// The same for the number in a cell, which is then called `the 3 in r1c2`.
    pub fn number(&mut self, cell: usize, constraint: impl Into<Constraint>) {
        let place = self.board.place(cell);
        match self.board.number(cell) {
            Some(number) => self.clue(format_args!("the {number} in {place}"), constraint),
            None => self.clue(format_args!("the clue in {place}"), constraint),
        }
    }

    /// The same for a room, which is then called `the room at r1c2`.
    pub fn room(&mut self, room: &[usize], constraint: impl Into<Constraint>) {
        self.clue(format_args!("the room at {}", self.board.place(room[0])), constraint);
    }

    /// The model, to make further variables with. They are no part of the answer.
    pub fn model(&mut self) -> &mut Model {
        self.stated.has_free_helpers = true;
        &mut self.stated.model
    }

    /// Makes the answer a value in each cell. One without `values` takes no mark, and counts as 0.
    pub fn values(&mut self, values: impl Fn(usize) -> Option<Domain>) -> Vec<IntVar> {
        let Stated { model, cells, .. } = &mut self.stated;
        *cells = self.board.cells().map(|cell| Some(model.int_var(values(cell)?))).collect();
        let zero = model.constant(0);
        cells.iter().map(|it| it.unwrap_or(zero)).collect()
    }

    /// The same with digits from 1, of which the numbers on the board are given.
    pub fn digits(&mut self, greatest: impl Fn(usize) -> Option<usize>) -> Vec<IntVar> {
        let digits = self.values(|cell| Some((1..=greatest(cell)? as i64).into()));
        for (cell, number) in self.board.numbers() {
            self.number(cell, digits[cell].equals(number));
        }
        digits
    }

    /// Makes the answer a Boolean on each edge between two cells.
    pub fn edges(&mut self) -> Vec<BoolVar> {
        self.edge_answers(self.board.borders.len())
    }

    fn edge_answers(&mut self, count: usize) -> Vec<BoolVar> {
        let edges = self.stated.model.bool_var_vec(count);
        self.stated.edges = edges.iter().map(|it| Some(it.var())).collect();
        edges
    }

    /// A Boolean that is no part of the answer, and that the answer determines.
    pub(crate) fn helper(&mut self, name: impl Display) -> BoolVar {
        let helper = self.stated.model.bool_var();
        self.stated.model.set_name(helper, name);
        helper
    }

    /// One for each cell.
    pub(crate) fn helpers(&mut self, name: &str) -> Vec<BoolVar> {
        let board = self.board;
        board
            .cells()
            .map(|cell| self.helper(format_args!("{} {name}", board.place(cell))))
            .collect()
    }

    pub(crate) fn number_helper(
        &mut self,
        name: impl Display,
        values: impl Into<Domain>,
    ) -> IntVar {
        let helper = self.stated.model.int_var(values);
        self.stated.model.set_name(helper, name);
        helper
    }
}

/// The items at some places.
pub(crate) fn at<'a, T: Copy>(
    items: &'a [T],
    places: &'a [usize],
) -> impl Iterator<Item = T> + Clone {
    places.iter().map(|&place| items[place])
}

pub(crate) fn opposites(booleans: &[BoolVar]) -> Vec<BoolVar> {
    booleans.iter().map(|&it| !it).collect()
}

/// How many of some conditions hold before the first that does not.
pub(crate) fn leading(conditions: impl Iterator<Item = impl Into<Condition>>) -> Expr {
    let prefixes = conditions.scan(Condition::from(true), |so_far, next| {
        *so_far = so_far.clone() & next.into();
        Some(so_far.clone())
    });
    sum(prefixes)
}
