//! Cells, and square tables with one entry for each cell.

use std::fmt;
use std::ops::{Index, IndexMut};

/// A place in a grid. Rows and columns are numbered from 1, and cells order row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub column: usize,
}

impl Cell {
    /// The cell in `row` and `column`.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// Every cell of a grid of this order, row by row.
    pub fn all(order: usize) -> impl Iterator<Item = Self> + Clone {
        (0..order * order).map(move |index| Self::new(index / order + 1, index % order + 1))
    }

    /// The name of the cell's variable: `A23`, or `A2_3` from order 10, where digits could run together.
    pub fn name(self, order: usize) -> String {
        let gap = if order < 10 { "" } else { "_" };
        format!("A{}{gap}{}", self.row, self.column)
    }

    /// Whether a grid of this order has the cell.
    pub fn is_within(self, order: usize) -> bool {
        (1..=order).contains(&self.row) && (1..=order).contains(&self.column)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}

/// A square table, indexed by [`Cell`].
///
/// ```
/// use magic_model::{Cell, Grid};
///
/// let grid = Grid::from_fn(3, |cell| 10 * cell.row + cell.column);
/// assert_eq!(grid[Cell::new(2, 3)], 23);
/// assert_eq!(grid.rows().next(), Some(&[11, 12, 13][..]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid<T> {
    order: usize,
    entries: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid of `order` rows and columns, filled row by row.
    pub fn from_fn(order: usize, entry: impl FnMut(Cell) -> T) -> Self {
        Self { order, entries: Cell::all(order).map(entry).collect() }
    }

    /// The number of rows, and of columns.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The entries, row by row.
    pub fn entries(&self) -> &[T] {
        &self.entries
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.entries.chunks(self.order.max(1))
    }

    /// Each cell with its entry, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        Cell::all(self.order).zip(&self.entries)
    }

    /// A grid of the same order with each entry converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { order: self.order, entries: self.entries.iter().map(convert).collect() }
    }

    fn position(&self, cell: Cell) -> usize {
        assert!(cell.is_within(self.order), "{cell} is outside the grid");
        (cell.row - 1) * self.order + cell.column - 1
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.entries[self.position(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let position = self.position(cell);
        &mut self.entries[position]
    }
}
