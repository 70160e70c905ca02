//! What is left of some parities: a bit for each that is not met so far.

use super::matrix::{Matrix, has};
use crate::Domain;
use crate::constraints::residue::{Reading, Residue, State, Tie};

/// No two rows end at the same step, so every state that is kept can be completed.
pub(super) struct Syndrome {
    matrix: Matrix,
    /// By place: the rows that have it, and the one that it is the last of.
    columns: Vec<(State, Option<usize>)>,
}

impl Syndrome {
    pub fn new(matrix: Matrix) -> Self {
        Self { matrix, columns: Vec::new() }
    }

    fn rows_with(&self, column: usize) -> State {
        let mut bits = vec![0; self.matrix.len().div_ceil(64)];
        for row in 0..self.matrix.len() {
            bits[row / 64] |= i64::from(has(self.matrix.row(row), column)) << (row % 64);
        }
        bits
    }
}

impl Residue for Syndrome {
    /// The constraints that it follows from tell the order better.
    fn ties(&self, _: &[Domain]) -> Vec<Tie> {
        Vec::new()
    }

    fn begin(&mut self, reading: &Reading) -> State {
        let pivots = self.matrix.eliminate(reading.order.iter().rev().copied());
        self.columns =
            (0..reading.order.len()).map(|place| (self.rows_with(place), None)).collect();
        for (row, pivot) in pivots.into_iter().enumerate() {
            pivot.inspect(|&place| self.columns[place].1 = Some(row));
        }
        self.rows_with(self.matrix.columns)
    }

    fn read(&mut self, reading: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        let (rows, ending) = &self.columns[reading.order[step]];
        state.iter_mut().zip(rows).for_each(|(bits, rows)| *bits ^= rows & -value);
        ending.is_none_or(|row| state[row / 64] >> (row % 64) & 1 == 0)
            && (!reading.is_last(step) || state.iter().all(|&bits| bits == 0))
    }
}
