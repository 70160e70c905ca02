//! The ways to move cells that take rows and columns to rows and columns.

use fastrand::Rng;

use crate::{Cell, rules};

/// Above this order the swaps are too many to list (there are 2^k k! for k = order / 2), and only
/// puzzles with so many givens that no swap survives can be counted.
const LARGEST_ORDER_WITH_SWAPS: usize = 9;
/// The same for all orders of the rows with all orders of the columns: 2 n!² is 28,800 at order 5,
/// and over a million at order 6.
const LARGEST_ORDER_WITH_FREE_LINES: usize = 5;

/// A permutation of the rows and one of the columns, then perhaps a transposition, then a shift
/// that wraps round the edges.
#[derive(Clone)]
pub(crate) struct Motion {
    /// Where each row goes.
    rows: Vec<usize>,
    columns: Vec<usize>,
    transposed: bool,
    /// Down and to the right.
    shift: (usize, usize),
}

impl Motion {
    /// The eight rotations and reflections.
    pub(crate) fn turns(order: usize) -> Vec<Self> {
        Self::combined(vec![(1..=order).collect(), (1..=order).rev().collect()])
    }

    /// The rotations, the reflections and the row-and-column swaps, which form a group.
    pub(crate) fn keeping_diagonals(order: usize) -> Vec<Self> {
        if order > LARGEST_ORDER_WITH_SWAPS {
            return Self::turns(order);
        }
        let mut swaps: Vec<Vec<usize>> = vec![(1..=order).collect()];
        for line in 0..order / 2 {
            let choices = (line..order - line).filter(|&other| 2 * other + 1 != order);
            swaps = choices
                .flat_map(|other| swaps.iter().map(move |lines| swapped(lines, line, other)))
                .collect();
        }
        Self::combined(swaps)
    }

    /// The same, each with every shift. Those that keep the broken diagonals are the affine maps,
    /// which form a group too.
    pub(crate) fn wrapping(order: usize) -> Vec<Self> {
        let motions = Self::keeping_diagonals(order);
        if order > LARGEST_ORDER_WITH_SWAPS {
            return motions;
        }
        Cell::all(order)
            .flat_map(|to| {
                motions.iter().map(move |motion| motion.clone().shifted(to.row - 1, to.column - 1))
            })
            .collect()
    }

    /// The group that puts the rows in any order and the columns in any other, and may transpose.
    pub(crate) fn without_diagonals(order: usize) -> Vec<Self> {
        if order > LARGEST_ORDER_WITH_FREE_LINES {
            return Self::keeping_diagonals(order);
        }
        let mut orders: Vec<Vec<usize>> = vec![Vec::new()];
        for line in 1..=order {
            let with_line_at = |lines: &[usize], at| [&lines[..at], &[line], &lines[at..]].concat();
            orders = (0..line)
                .flat_map(|at| orders.iter().map(move |lines| with_line_at(lines, at)))
                .collect();
        }
        let pairs =
            orders.iter().flat_map(|rows| orders.iter().map(move |columns| (rows, columns)));
        pairs
            .flat_map(|(rows, columns)| {
                [false, true].map(|transposed| Self {
                    rows: rows.clone(),
                    columns: columns.clone(),
                    transposed,
                    shift: (0, 0),
                })
            })
            .collect()
    }

    pub(crate) fn shifted(self, down: usize, right: usize) -> Self {
        Self { shift: (down, right), ..self }
    }

    /// A random rotation or reflection, after random swaps if `with_swaps`.
    pub(crate) fn random(order: usize, with_swaps: bool, rng: &mut Rng) -> Self {
        let mut lines: Vec<usize> = (1..=order).collect();
        if rng.bool() {
            lines.reverse();
        }
        for line in (0..order / 2).filter(|_| with_swaps) {
            let other = rng.u32(line as u32..order as u32 / 2) as usize;
            lines = swapped(&lines, line, if rng.bool() { other } else { order - 1 - other });
        }
        Self::of_lines(lines, rng.bool(), rng.bool())
    }

    pub(crate) fn apply(&self, cell: Cell) -> Cell {
        let (row, column) = (self.rows[cell.row - 1], self.columns[cell.column - 1]);
        let moved = if self.transposed { Cell::new(column, row) } else { Cell::new(row, column) };
        rules::step(self.rows.len(), moved, self.shift.0, self.shift.1)
    }

    /// Moves rows and columns alike. If lines opposite through the centre stay opposite, that
    /// keeps the diagonals.
    fn of_lines(rows: Vec<usize>, mirrored: bool, transposed: bool) -> Self {
        let column = |&line: &usize| if mirrored { rows.len() + 1 - line } else { line };
        Self { columns: rows.iter().map(column).collect(), rows, transposed, shift: (0, 0) }
    }

    fn combined(swaps: Vec<Vec<usize>>) -> Vec<Self> {
        let flips = [(false, false), (false, true), (true, false), (true, true)];
        let with_flips = |lines: Vec<usize>| {
            flips.map(|(mirrored, transposed)| Self::of_lines(lines.clone(), mirrored, transposed))
        };
        swaps.into_iter().flat_map(with_flips).collect()
    }
}

/// Exchanges two lines, and the two opposite them.
fn swapped(lines: &[usize], first: usize, second: usize) -> Vec<usize> {
    let (mut lines, last) = (lines.to_vec(), lines.len() - 1);
    lines.swap(first, second);
    if first + second != last {
        lines.swap(last - first, last - second);
    }
    lines
}
