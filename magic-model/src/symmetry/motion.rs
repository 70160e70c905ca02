//! The ways to move cells that take rows, columns and diagonals to rows, columns and diagonals.

use fastrand::Rng;

use crate::{Cell, rules};

/// Above this order the swaps are too many to list (there are 2^k k! for k = order / 2), and only
/// puzzles with so many givens that no swap survives can be counted.
const LARGEST_ORDER_WITH_SWAPS: usize = 9;

/// One permutation applied to both rows and columns, then perhaps a mirror and a transposition,
/// then a shift that wraps round the edges.
#[derive(Clone)]
pub(crate) struct Motion {
    /// Where each line goes. Lines opposite through the centre stay opposite, which keeps the diagonals.
    lines: Vec<usize>,
    mirrored: bool,
    transposed: bool,
    /// Down and to the right.
    shift: (usize, usize),
}

impl Motion {
    /// The eight rotations and reflections.
    pub(crate) fn turns(order: usize) -> Vec<Self> {
        Self::combined(vec![(1..=order).collect(), (1..=order).rev().collect()])
    }

    /// The rotations, the reflections and the row-and-column swaps, which form a group. If the
    /// diagonals wrap, each comes with every shift; those that keep the broken diagonals are then
    /// the affine maps, which form a group too.
    pub(crate) fn all(order: usize, diagonals_wrap: bool) -> Vec<Self> {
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
        let motions = Self::combined(swaps);
        let shifts = Cell::all(if diagonals_wrap { order } else { 1 });
        shifts
            .flat_map(|to| {
                motions.iter().map(move |motion| motion.clone().shifted(to.row - 1, to.column - 1))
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
        Self { lines, mirrored: rng.bool(), transposed: rng.bool(), shift: (0, 0) }
    }

    pub(crate) fn apply(&self, cell: Cell) -> Cell {
        let (row, column) = (self.lines[cell.row - 1], self.lines[cell.column - 1]);
        let column = if self.mirrored { self.lines.len() + 1 - column } else { column };
        let moved = if self.transposed { Cell::new(column, row) } else { Cell::new(row, column) };
        rules::step(self.lines.len(), moved, self.shift.0, self.shift.1)
    }

    fn combined(swaps: Vec<Vec<usize>>) -> Vec<Self> {
        let flips = [(false, false), (false, true), (true, false), (true, true)];
        let with_flips = |lines: Vec<usize>| {
            flips.map(|(mirrored, transposed)| Self {
                lines: lines.clone(),
                mirrored,
                transposed,
                shift: (0, 0),
            })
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
