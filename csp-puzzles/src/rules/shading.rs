//! Rules about cells that are shaded or not.

use csp_core::{BoolVar, Condition, any_of, clause, graph, sum};

use super::{Rules, leading};
use crate::board::Direction;

impl Rules<'_> {
    /// Makes the answer a Boolean in each cell.
    pub fn shading(&mut self) -> Vec<BoolVar> {
        let shaded = self.stated.model.bool_var_vec(self.board.clues.len());
        self.stated.cells = shaded.iter().map(|it| Some(it.var())).collect();
        shaded
    }

    /// The same, where a cell with a clue takes no mark and is not shaded.
    pub fn shading_between_clues(&mut self) -> Vec<BoolVar> {
        let shaded = self.shading();
        for (cell, _) in self.board.clued() {
            self.rule("clues are not shaded", !shaded[cell]);
            self.shows(shaded[cell].var(), 0);
            self.set_aside(cell, shaded[cell].var());
        }
        shaded
    }

    /// Some cell is shaded, as puzz.link asks in most genres.
    pub fn some(&mut self, shaded: &[BoolVar]) {
        self.rule("some cell is shaded", any_of(shaded.iter().copied()));
    }

    /// No two shaded cells share a side.
    pub fn apart(&mut self, shaded: &[BoolVar]) {
        for &(a, b) in self.board.grid().edges() {
            self.rule("shaded cells do not touch", clause([!shaded[a], !shaded[b]]));
        }
    }

    /// The cells of a `colour` are connected, if there are any.
    pub fn connected(&mut self, colour: &str, cells: &[BoolVar]) {
        self.rule(
            format_args!("the {colour} cells are connected"),
            graph::connected(self.board.grid(), cells),
        );
    }

    /// Each shaded cell is joined to the board's edge by others, in steps of these offsets either way.
    pub(crate) fn reach_the_edge(
        &mut self,
        name: &str,
        shaded: &[BoolVar],
        steps: &[(isize, isize)],
    ) {
        let (board, edge) = (self.board, shaded.len());
        let inner = board.cells().flat_map(|cell| {
            steps.iter().filter_map(move |&it| Some((cell, board.moved(cell, it)?)))
        });
        let outer = board.cells().filter(|&cell| board.is_on_rim(cell)).map(|cell| (cell, edge));
        let nodes = shaded.iter().map(|&it| Condition::from(it)).chain([self.landmark("the edge")]);
        self.rule(name, graph::connected(&graph::Graph::new(edge + 1, inner.chain(outer)), nodes));
    }

    /// No 2×2 square is all of one `colour`.
    pub fn no_square(&mut self, colour: &str, cells: &[BoolVar]) {
        let name = format!("no 2×2 square is all {colour}");
        for square in self.board.squares() {
            self.rule(&name, clause(square.map(|cell| !cells[cell])));
        }
    }

    /// Each number counts the white cells that it sees in its row and column, itself included.
    pub fn views(&mut self, white: &[BoolVar]) {
        let board = self.board;
        for (cell, number) in board.numbers() {
            let seen =
                |way| leading(board.ray(cell, way).take(number as usize).map(|it| white[it]));
            self.number(cell, sum(Direction::ALL.map(seen)).equals(number - 1));
        }
    }

    /// That so many of a cell's neighbours are `chosen`.
    pub fn beside(&self, cell: usize, chosen: &[BoolVar], count: i64) -> Condition {
        sum(self.board.neighbours(cell).map(|it| chosen[it])).equals(count)
    }
}
