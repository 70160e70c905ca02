//! What a genre states its rules with.

mod lines;
mod pieces;
mod shading;

use std::fmt::Display;

use csp_core::graph::Grid;
use csp_core::{BoolVar, Condition, Constraint, ConstraintId, Domain, Expr, IntVar, Model, sum};

pub use self::lines::Lines;
pub(crate) use self::pieces::Budget;
use crate::board::{Board, Clue, Marks};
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
    /// The variables of the cells that have a clue in place of a mark.
    pub clued: Vec<IntVar>,
    /// The edges that take no mark, but have a variable.
    pub hidden_edges: Vec<(usize, IntVar)>,
    /// The values that the board shows.
    pub givens: Vec<(IntVar, i64)>,
    /// The further variables, on which a player can make notes.
    pub notes: Vec<IntVar>,
    /// Likewise, the ways in which pieces may lie.
    pub pieces: Vec<IntVar>,
    /// The cells at which a hint's picture shows a variable that is no part of the answer.
    pub spots: Vec<(IntVar, usize)>,
    /// The same for the constraint of a clue.
    pub seats: Vec<(ConstraintId, usize)>,
    /// Whether one answer may have several solutions of the model.
    pub has_free_helpers: bool,
    /// Whether the rest of the model must hold without those constraints too.
    pub may_lose_clues: bool,
    /// Over all cells, as one cell's own may give away what a player has to find out.
    pub greatest_digit: i64,
    pub refusal: Option<Error>,
}

impl Stated {
    /// The `lattice` has the edges of the answer.
    pub fn of(board: &Board, lattice: &Grid, state: fn(&Board, &mut Rules)) -> Result<Self, Error> {
        Self::default().state(board, lattice, state)
    }

    pub fn state(
        self,
        board: &Board,
        lattice: &Grid,
        state: fn(&Board, &mut Rules),
    ) -> Result<Self, Error> {
        let mut rules = Rules { board, stated: self };
        state(board, &mut rules);
        let mut stated = rules.stated;
        stated.cells.resize(board.clues.len(), None);
        stated.edges.resize(lattice.edges().len(), None);
        stated.refusal.take().map_or(Ok(stated), Err)
    }

    /// The variables of the cells, and then those of the edges.
    pub fn places(&self) -> impl Iterator<Item = Option<IntVar>> {
        self.cells.iter().chain(&self.edges).copied()
    }

    pub fn marks(&self, value: impl Fn(IntVar) -> Option<i64>) -> Marks {
        let values =
            |vars: &[Option<IntVar>]| vars.iter().map(|var| var.and_then(&value)).collect();
        let (cells, edges) = (values(&self.cells), values(&self.edges));
        Marks { cells, edges, ..Marks::blank(self.cells.len(), 0) }
    }
}

impl Rules<'_> {
    /// States a rule of the genre, under a name in a player's words.
    pub fn rule(&mut self, name: impl Display, constraint: impl Into<Constraint>) {
        let id = self.stated.model.post(constraint).named(name).apart().id();
        self.stated.general.push(id);
    }

    /// States what a clue says. If there is no solution, such names are listed as those that clash.
    pub fn clue(&mut self, name: impl Display, constraint: impl Into<Constraint>) {
        self.stated.model.post(constraint).named(name);
    }

    /// The same for one of several things that a clue says, which hints take one at a time.
    pub(crate) fn clue_apart(&mut self, name: impl Display, constraint: impl Into<Constraint>) {
        self.stated.model.post(constraint).named(name).apart();
    }

    /// The same for the clue in a cell, which is then called `the 3 in r1c2` or the like.
    pub fn number(&mut self, cell: usize, constraint: impl Into<Constraint>) {
        let place = self.board.place(cell);
        match (self.board.number(cell), &self.board.clues[cell]) {
            (Some(number), _) => {
                self.clue_in(cell, format_args!("the {number} in {place}"), constraint)
            }
            (_, Some(Clue::Circle(_))) => {
                self.clue_in(cell, format_args!("the circle in {place}"), constraint)
            }
            _ => self.clue_in(cell, format_args!("the clue in {place}"), constraint),
        }
    }

    /// The same under another name.
    pub(crate) fn clue_in(
        &mut self,
        cell: usize,
        name: impl Display,
        constraint: impl Into<Constraint>,
    ) {
        let id = self.stated.model.post(constraint).named(name).id();
        self.stated.seats.push((id, cell));
    }

    /// The same for a room, which is then called `the room at r1c2`.
    pub fn room(&mut self, room: &[usize], constraint: impl Into<Constraint>) {
        self.clue(format_args!("the room at {}", self.board.place(room[0])), constraint);
    }

    /// Tells hints that a value, which a rule or a clue states, is there for all to see.
    pub(crate) fn shows(&mut self, var: IntVar, value: i64) {
        self.stated.givens.push((var, value));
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
        let board = self.board;
        let var = |cell: usize| {
            self.stated.cells[cell].unwrap_or_else(|| {
                let zero = self.stated.model.constant(0);
                self.set_aside(cell, zero);
                zero
            })
        };
        board.cells().map(var).collect()
    }

    /// Takes a cell out of the answer. Hints still name and show the variable that stands for it.
    fn set_aside(&mut self, cell: usize, var: IntVar) {
        self.stated.model.set_name(var, self.board.place(cell));
        self.stated.clued.push(var);
        self.stated.spots.push((var, cell));
        self.stated.cells[cell] = None;
    }

    /// Makes the answer digits from 1, of which the numbers on the board are given.
    pub fn digits(&mut self, greatest: impl Fn(usize) -> Option<usize>) -> Vec<IntVar> {
        self.stated.greatest_digit =
            self.board.cells().filter_map(&greatest).max().unwrap_or(0) as i64;
        // A variable with one value would count as filled in, and no hint would tell of it.
        let digits = self.values(|cell| Some((1..=greatest(cell)?.max(2) as i64).into()));
        for cell in self.board.cells().filter(|&cell| greatest(cell) == Some(1)) {
            self.rule("a cell by itself holds 1", digits[cell].equals(1));
        }
        for (cell, number) in self.board.numbers() {
            self.number(cell, digits[cell].equals(number));
            self.shows(digits[cell], number);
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

    /// For each of some things, whether it is in some state. The answer determines that.
    pub(crate) fn states(
        &mut self,
        things: impl Iterator<Item = impl Display>,
        [no, yes]: [&str; 2],
    ) -> Vec<BoolVar> {
        let Stated { model, notes, .. } = &mut self.stated;
        let states = Vec::from_iter(things.map(|thing| {
            let state = model.bool_var();
            model.set_name(state, thing);
            notes.push(state.var());
            state
        }));
        model.name_values(&states, [(0, no), (1, yes)]);
        states
    }

    /// The same for each cell.
    pub(crate) fn cell_states(&mut self, state: &str) -> Vec<BoolVar> {
        let board = self.board;
        let places = board.cells().map(|cell| board.place(cell));
        let states = self.states(places, [&format!("not {state}"), state]);
        self.stated.spots.extend(states.iter().map(|it| it.var()).zip(0..));
        states
    }

    /// A node that every solution has, under a name for hints.
    pub(crate) fn landmark(&mut self, name: impl Display) -> Condition {
        let landmark = self.stated.model.constant(1);
        self.stated.model.set_name(landmark, name);
        self.stated.model.name_values([landmark], [(1, "to be reached")]);
        landmark.at_least(1)
    }

    /// A number about a cell, which the answer determines.
    pub(crate) fn number_helper(
        &mut self,
        cell: usize,
        name: impl Display,
        values: impl Into<Domain>,
    ) -> IntVar {
        let helper = self.stated.model.int_var(values);
        self.stated.model.set_name(helper, name);
        self.stated.notes.push(helper);
        self.stated.spots.push((helper, cell));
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
