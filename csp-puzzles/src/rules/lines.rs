//! Rules about lines and loops.

use std::fmt::{Display, Formatter};

use csp_core::graph::{Grid, connected_by_edges, single_loop};
use csp_core::{BoolVar, Condition, sum};

use super::Rules;
use crate::board::{Board, Direction};

/// Lines between the centres of cells, or along their sides.
#[derive(Debug)]
#[non_exhaustive]
pub struct Lines {
    /// The points that they join.
    pub grid: Grid,
    /// By edge: whether it is drawn.
    pub edges: Vec<BoolVar>,
    /// By point: whether a line reaches it.
    pub visited: Vec<BoolVar>,
}

impl Lines {
    /// That a line leaves a cell in a direction.
    pub fn leaves(&self, board: &Board, cell: usize, direction: Direction) -> Condition {
        board.edge(cell, direction).map_or(false.into(), |edge| self.edges[edge].into())
    }

    /// That so many lines meet at a point if it is visited, and else none.
    pub(crate) fn degree(&self, point: usize, degree: i64) -> Condition {
        sum(self.grid.edges_at(point).map(|edge| self.edges[edge]))
            .equals(degree * self.visited[point])
    }
}

struct Dot(usize, usize);

impl Display for Dot {
    fn fmt(&self, f: &mut Formatter<'_>) -> std::fmt::Result {
        write!(f, "dot {},{}", self.0 + 1, self.1 + 1)
    }
}

impl Rules<'_> {
    pub(crate) fn lines(&mut self) -> Lines {
        Lines {
            grid: self.board.grid().clone(),
            edges: self.edges(),
            visited: self.cell_states("visited"),
        }
    }

    /// Makes the answer one loop through the centres of some cells.
    pub fn single_loop(&mut self) -> Lines {
        let lines = self.lines();
        self.close(lines)
    }

    /// Makes the answer one loop along the sides of cells.
    pub fn fence(&mut self) -> Lines {
        let grid = Grid::new(self.board.height() + 1, self.board.width() + 1);
        let edges = self.edge_answers(grid.edges().len());
        let dots = grid.cells().map(|(row, column)| Dot(row, column));
        let visited = self.states(dots, ["not visited", "visited"]);
        self.close(Lines { grid, edges, visited })
    }

    fn close(&mut self, lines: Lines) -> Lines {
        self.rule(
            "the lines form one loop",
            single_loop(&lines.grid, &lines.visited, &lines.edges),
        );
        lines
    }

    /// For a board on which the other rules may be met with no loop at all.
    pub(crate) fn loop_or_nothing(&mut self) -> Lines {
        let lines = self.lines();
        for cell in self.board.cells() {
            self.rule("the loop neither branches nor ends", lines.degree(cell, 2));
        }
        self.rule(
            "there is just one loop",
            connected_by_edges(&lines.grid, &lines.visited, &lines.edges),
        );
        lines
    }

    /// No line reaches a cell. That is plain to see, so its edges take no mark and need no hint.
    pub(crate) fn avoid(&mut self, name: &str, lines: &Lines, cell: usize) {
        self.rule(name, !lines.visited[cell]);
        self.shows(lines.visited[cell].var(), 0);
        for edge in lines.grid.edges_at(cell) {
            let Some(var) = self.stated.edges[edge].take() else { continue };
            self.stated.hidden_edges.push((edge, var));
            self.shows(var, 0);
        }
    }

    /// With the further rule, the loop visits every point.
    pub(crate) fn full_by_option(&mut self, lines: &Lines) {
        for &visited in lines.visited.iter().filter(|_| self.board.has_option) {
            self.rule("the loop goes everywhere", visited);
        }
    }
}
