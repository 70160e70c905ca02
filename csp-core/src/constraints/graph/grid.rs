//! The graph of most pencil puzzles.

use std::ops::Deref;

use super::Graph;

/// Cells in rows and columns, each joined to the cells beside it. It serves as a [`Graph`].
///
/// Cells are counted row by row. So are the edges within the rows, and then those between them.
///
/// ```text
/// (0)─0─(1)─1─(2)
///  4     5     6
/// (3)─2─(4)─3─(5)
/// ```
///
/// ```
/// use csp_core::graph::Grid;
///
/// let grid = Grid::new(2, 3);
/// assert!(grid.neighbours(grid.cell(1, 2)).eq([4, 2]));
/// assert_eq!(grid.square(0, 1), [1, 2, 4, 5]);
/// assert_eq!(grid.sides(0, 1), [1, 3, 5, 6]);
/// ```
#[derive(Clone, Debug)]
pub struct Grid {
    rows: usize,
    columns: usize,
    graph: Graph,
}

impl Grid {
    /// A grid of so many rows and columns.
    pub fn new(rows: usize, columns: usize) -> Self {
        let cells = rows.checked_mul(columns).expect("a graph has fewer than 2^32 nodes");
        let across = (1..cells).filter(|cell| cell % columns != 0).map(|cell| (cell - 1, cell));
        let down = (columns..cells).map(|cell| (cell - columns, cell));
        Self { rows, columns, graph: Graph::new(cells, across.chain(down)) }
    }

    /// The row and column of each cell, in order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = (usize, usize)> + Clone + use<> {
        let columns = self.columns;
        (0..self.node_count()).map(move |cell| (cell / columns, cell % columns))
    }

    /// The node of a cell. This and the next two panic outside the grid.
    pub fn cell(&self, row: usize, column: usize) -> usize {
        assert!(row < self.rows && column < self.columns, "({row}, {column}) is outside the grid");
        row * self.columns + column
    }

    /// The four cells of the 2×2 square that has this one at its top left, row by row.
    pub fn square(&self, row: usize, column: usize) -> [usize; 4] {
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| self.cell(row + down, column + right))
    }

    /// The edges of that square: top, bottom, left and right.
    pub fn sides(&self, row: usize, column: usize) -> [usize; 4] {
        let [a, b, c, d] = self.square(row, column);
        [(a, b), (c, d), (a, c), (b, d)]
            .map(|(from, to)| self.edge_between(from, to).expect("a side"))
    }
}

impl Deref for Grid {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        &self.graph
    }
}
