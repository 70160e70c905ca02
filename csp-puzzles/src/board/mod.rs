//! A board and its clues.

mod clue;
mod marks;
pub(crate) mod variant;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::iter::successors;
use std::ops::Range;

use csp_core::graph::Grid;

pub use self::clue::{Clue, Direction};
pub use self::marks::Marks;
use self::variant::Variant;
use crate::error::{Error, Result, unreadable};

/// puzz.link's own limit, and twice the side of the largest boards that people publish.
pub(crate) const MAX_SIDE: usize = 200;

/// A board and its clues. Cells are numbered row by row from 0, and edges as in [`Grid`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Board {
    grid: Grid,
    height: usize,
    width: usize,
    /// By cell.
    pub clues: Vec<Option<Clue>>,
    /// By edge: whether a border is drawn on it.
    pub borders: Vec<bool>,
    /// By cell.
    pub is_grey: Vec<bool>,
    /// By side, in the order of [`Direction::ALL`], and then by column or row: the numbers beside it.
    pub outside: [Vec<Vec<i64>>; 4],
    /// How many stars each row, column and room has.
    pub stars: i64,
    /// Whether the genre's [further rule](crate::Genre::option) holds.
    pub has_option: bool,
    /// A sudoku's regions, by cell. They need not be connected, so borders would not do.
    pub(crate) regions: Vec<Option<usize>>,
    pub(crate) variants: Vec<Variant>,
}

/// A cell's name, such as `r1c2`.
#[derive(Clone, Copy, Debug)]
pub struct Place(usize, usize);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.0 + 1, self.1 + 1)
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.contents() == other.contents()
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.contents().hash(state);
    }
}

impl Board {
    /// A board without clues.
    ///
    /// # Errors
    ///
    /// Unless each side is from 1 to 200.
    pub fn new(height: usize, width: usize) -> Result<Self> {
        if height.max(width) > MAX_SIDE {
            return Err(Error::TooLarge(format!(
                "the board is {width}×{height}, and the limit is {MAX_SIDE}×{MAX_SIDE}"
            )));
        } else if height.min(width) == 0 {
            return unreadable("the board has no cells");
        }
        let grid = Grid::new(height, width);
        Ok(Self {
            height,
            width,
            clues: vec![None; height * width],
            borders: vec![false; grid.edges().len()],
            is_grey: vec![false; height * width],
            outside: [width, width, height, height].map(|lines| vec![Vec::new(); lines]),
            stars: 1,
            has_option: false,
            regions: Vec::new(),
            variants: Vec::new(),
            grid,
        })
    }

    /// How many rows it has.
    pub fn height(&self) -> usize {
        self.height
    }

    /// How many columns it has.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Its cells as a graph.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// All cells.
    pub fn cells(&self) -> Range<usize> {
        0..self.height * self.width
    }

    /// A cell's row and column, from 0.
    pub fn position(&self, cell: usize) -> (usize, usize) {
        (cell / self.width, cell % self.width)
    }

    /// A cell's name.
    pub fn place(&self, cell: usize) -> Place {
        Place(cell / self.width, cell % self.width)
    }

    /// The cell in a row and a column, if that is on the board.
    pub fn cell_at(&self, (row, column): (isize, isize)) -> Option<usize> {
        let (row, column) = (usize::try_from(row).ok()?, usize::try_from(column).ok()?);
        (row < self.height && column < self.width).then(|| row * self.width + column)
    }

    /// The cell so many rows and columns away, if there is one.
    pub fn moved(&self, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
        let (row, column) = self.position(cell);
        self.cell_at((row as isize + down, column as isize + right))
    }

    /// The next cell in a direction, if there is one.
    pub fn step(&self, cell: usize, direction: Direction) -> Option<usize> {
        self.moved(cell, direction.offset())
    }

    /// The edge to that cell.
    pub fn edge(&self, cell: usize, direction: Direction) -> Option<usize> {
        self.grid.edge_between(cell, self.step(cell, direction)?)
    }

    /// The cells after one, up to the board's end.
    pub fn ray(&self, cell: usize, direction: Direction) -> impl Iterator<Item = usize> + Clone {
        successors(self.step(cell, direction), move |&it| self.step(it, direction))
    }

    /// The cells that share a side with one.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.grid.neighbours(cell)
    }

    /// The eight cells around one, clockwise.
    pub fn ring(&self, cell: usize) -> [Option<usize>; 8] {
        [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]
            .map(|it| self.moved(cell, it))
    }

    /// How many moves a king needs from one cell to another.
    pub(crate) fn distance(&self, one: usize, other: usize) -> usize {
        let (one, other) = (self.position(one), self.position(other));
        one.0.abs_diff(other.0).max(one.1.abs_diff(other.1))
    }

    /// Whether a cell lies along the board's edge.
    pub fn is_on_rim(&self, cell: usize) -> bool {
        self.neighbours(cell).count() < Direction::ALL.len()
    }

    /// The cells of each 2×2 square, row by row.
    pub fn squares(&self) -> impl Iterator<Item = [usize; 4]> {
        let corners = self.cells().filter(|&cell| self.moved(cell, (1, 1)).is_some());
        corners.map(|cell| [cell, cell + 1, cell + self.width, cell + self.width + 1])
    }

    /// The name and the cells of the column or row with this index, as seen from one side.
    pub fn line(&self, side: Direction, index: usize) -> (String, Vec<usize>) {
        let (noun, mut cells) = match side.is_vertical() {
            true => ("column", Vec::from_iter(self.cells().skip(index).step_by(self.width))),
            false => ("row", Vec::from_iter(index * self.width..(index + 1) * self.width)),
        };
        if matches!(side, Direction::Down | Direction::Right) {
            cells.reverse();
        }
        (format!("{noun} {}", index + 1), cells)
    }

    /// The most numbers that a nonogram has beside one line.
    pub(crate) fn most_runs(&self, side: Direction) -> usize {
        if side.is_vertical() { self.height } else { self.width }.div_ceil(2)
    }

    /// The name and the cells of each row, and then of each column.
    pub fn lines(&self) -> impl Iterator<Item = (String, Vec<usize>)> {
        let rows = (0..self.height).map(|row| self.line(Direction::Left, row));
        rows.chain((0..self.width).map(|column| self.line(Direction::Up, column)))
    }

    /// Each cell that has a clue, with that.
    pub fn clued(&self) -> impl Iterator<Item = (usize, &Clue)> + Clone {
        self.clues.iter().enumerate().filter_map(|(cell, clue)| Some((cell, clue.as_ref()?)))
    }

    /// The number in a cell.
    pub fn number(&self, cell: usize) -> Option<i64> {
        self.clues[cell].as_ref()?.number()
    }

    /// Each cell that has a number, with that.
    pub fn numbers(&self) -> impl Iterator<Item = (usize, i64)> + Clone {
        self.cells().filter_map(|cell| Some((cell, self.number(cell)?)))
    }

    /// The areas that the borders enclose, in the order of their first cells.
    pub fn rooms(&self) -> Vec<Vec<usize>> {
        self.areas(|cell| self.clues[cell] != Some(Clue::Block), |edge| !self.borders[edge])
    }

    /// The groups of some cells that some edges join. Each is in ascending order.
    pub fn areas(
        &self,
        has_cell: impl Fn(usize) -> bool,
        has_edge: impl Fn(usize) -> bool,
    ) -> Vec<Vec<usize>> {
        let (mut areas, mut is_free) = (Vec::new(), Vec::from_iter(self.cells().map(has_cell)));
        for first in self.cells() {
            if !std::mem::take(&mut is_free[first]) {
                continue;
            }
            let (mut area, mut next) = (vec![first], 0);
            while let Some(&cell) = area.get(next) {
                let links = self.grid.edges_at(cell).zip(self.neighbours(cell));
                let joined = links.filter(|link| has_edge(link.0)).map(|link| link.1);
                area.extend(joined.filter(|&other| std::mem::take(&mut is_free[other])));
                next += 1;
            }
            area.sort_unstable();
            areas.push(area);
        }
        areas
    }

    /// By cell: the place of the area that has it.
    pub fn owners(&self, areas: &[Vec<usize>]) -> Vec<Option<usize>> {
        let mut owners = vec![None; self.clues.len()];
        for (index, area) in areas.iter().enumerate() {
            area.iter().for_each(|&cell| owners[cell] = Some(index));
        }
        owners
    }

    /// Whether some border has the same room on both sides.
    pub(crate) fn has_loose_borders(&self) -> bool {
        let owners = self.owners(&self.rooms());
        let mut edges = self.grid().edges().iter().zip(&self.borders);
        edges.any(|(&(a, b), &is_border)| is_border && owners[a] == owners[b])
    }

    /// Where a room's number stands: the top cell of its first column.
    pub(crate) fn corner_of(&self, room: &[usize]) -> usize {
        room.iter().copied().min_by_key(|cell| cell % self.width).expect("a room has cells")
    }

    /// Moves the first clue of each room to its [corner](Self::corner_of), and drops the others.
    pub(crate) fn gather_room_numbers(&mut self) {
        for room in self.rooms() {
            let corner = self.corner_of(&room);
            let clues = Vec::from_iter(room.iter().filter_map(|&it| self.clues[it].take()));
            self.clues[corner] = clues.into_iter().next();
        }
    }

    /// The number of a room, wherever in it that stands.
    pub fn number_of(&self, room: &[usize]) -> Option<i64> {
        room.iter().find_map(|&cell| self.number(cell))
    }

    /// Draws a border wherever two neighbours differ.
    pub(crate) fn enclose<T: PartialEq>(&mut self, labels: &[T]) {
        self.borders = self.grid.edges().iter().map(|&(a, b)| labels[a] != labels[b]).collect();
    }

    /// It without all that [`overlay`](Self::overlay) puts back.
    pub(crate) fn bare(&self) -> Self {
        let mut bare = self.clone();
        bare.clues.fill(None);
        bare.borders.fill(false);
        bare.is_grey.fill(false);
        bare.clear_outside();
        bare
    }

    pub(crate) fn clear_outside(&mut self) {
        self.outside.iter_mut().flatten().for_each(Vec::clear);
    }

    /// Puts back all that a setter has placed on a draft of it.
    pub(crate) fn overlay(&mut self, draft: &Self) {
        draft.clued().for_each(|(cell, clue)| self.clues[cell] = Some(clue.clone()));
        self.borders.iter_mut().zip(&draft.borders).for_each(|(it, placed)| *it |= placed);
        self.is_grey.iter_mut().zip(&draft.is_grey).for_each(|(it, placed)| *it |= placed);
        let lines = self.outside.iter_mut().flatten().zip(draft.outside.iter().flatten());
        lines.filter(|it| !it.1.is_empty()).for_each(|(it, placed)| it.clone_from(placed));
    }

    pub(crate) fn set_regions(&mut self, regions: Vec<Option<usize>>) {
        self.enclose(&regions);
        self.regions = regions;
    }

    /// All but the grid, which follows from the size.
    fn contents(&self) -> impl Eq + Hash {
        let Self {
            width,
            clues,
            borders,
            is_grey,
            outside,
            stars,
            has_option,
            regions,
            variants,
            ..
        } = self;
        (width, clues, borders, is_grey, outside, stars, has_option, regions, variants)
    }

    /// For boxes that are as near to square as can be, and wider than high.
    pub(crate) fn usual_box_height(&self) -> usize {
        (1..=self.width.isqrt()).rfind(|&it| self.width.is_multiple_of(it)).unwrap_or(1)
    }

    /// Half the side.
    pub(crate) fn usual_whispers_gap(&self) -> i64 {
        (self.width as i64 + 1) / 2
    }

    /// The first of these steps that leads onto the board from a place outside it.
    pub(crate) fn way_in(
        &self,
        from: (isize, isize),
        steps: impl IntoIterator<Item = (isize, isize)>,
    ) -> Option<(isize, isize)> {
        let enters = |it: &(isize, isize)| self.cell_at((from.0 + it.0, from.1 + it.1)).is_some();
        steps.into_iter().find(enters).filter(|_| self.cell_at(from).is_none())
    }

    /// The cell that has a corner of the board's cells, given by its row and column, as its upper
    /// left one. On the far sides it is the nearest.
    pub(crate) fn cell_at_corner(&self, row: usize, column: usize) -> usize {
        self.grid.cell(row.min(self.height() - 1), column.min(self.width - 1))
    }

    /// The regions of a sudoku whose boxes have so many rows and columns.
    pub(crate) fn boxes(&self, high: usize, wide: usize) -> Vec<Option<usize>> {
        let across = self.width.div_ceil(wide);
        self.grid.cells().map(|(row, column)| Some(row / high * across + column / wide)).collect()
    }
}
