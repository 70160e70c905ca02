//! What is left of a table: the rows that agree with the operands so far.

use std::sync::Arc;

use super::relation::Table;
use crate::Domain;
use crate::constraints::residue::{ANY, NONE, Reading, Residue, State, Tie};
use crate::terms::Sorting;

/// A state is a range of `sorted`, or is empty when no forbidden row is left.
pub(super) struct Matching {
    table: Arc<Table>,
    /// The rows within the domains, in dictionary order of the columns as they are read.
    sorted: Vec<usize>,
    /// The most values that an operand has.
    widest: usize,
}

impl Matching {
    pub fn new(table: Arc<Table>) -> Self {
        Self { table, sorted: Vec::new(), widest: 0 }
    }

    fn cell(&self, row: usize, place: usize) -> i64 {
        self.table.rows.cells()[row * self.table.rows.width() + place]
    }
}

impl Residue for Matching {
    fn ties(&self, domains: &[Domain]) -> Vec<Tie> {
        vec![Tie::among(0..domains.len(), self.table.rows.count() as f64 + 1.0)]
    }

    fn begin(&mut self, reading: &Reading) -> State {
        let cells = |row| reading.order.iter().map(move |&place| (row, place));
        let fits =
            |(row, place): (_, usize)| reading.domains[place].contains(self.cell(row, place));
        let mut rows: Vec<_> =
            (0..self.table.rows.count()).filter(|&it| cells(it).all(fits)).collect();
        let values = |row| cells(row).map(|(row, place)| self.cell(row, place));
        rows.order_by(|&a, &b| values(a).cmp(values(b)));
        self.sorted = rows;
        self.widest = reading.domains.iter().map(Domain::len).max().unwrap_or(0).min(64) as usize;
        vec![0, self.sorted.len() as i64]
    }

    fn read(&mut self, reading: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        let [start, end] = state[..] else { return true };
        let (rows, place) = (&self.sorted[start as usize..end as usize], reading.order[step]);
        state[0] = start + rows.partition_point(|&row| self.cell(row, place) < value) as i64;
        state[1] = start + rows.partition_point(|&row| self.cell(row, place) <= value) as i64;
        if state[0] == state[1] {
            state.clear();
            return !self.table.are_allowed;
        }
        self.table.are_allowed || !reading.is_last(step)
    }

    fn bounds(&self, reading: &Reading, step: usize, state: &[i64]) -> (i64, i64) {
        if !self.table.are_allowed {
            return ANY;
        }
        let cell = |&row| self.cell(row, reading.order[step]);
        let rows = &self.sorted[state[0] as usize..state[1] as usize];
        rows.first().map(cell).zip(rows.last().map(cell)).unwrap_or(NONE)
    }

    fn pairs_listed(&self, _: &[Domain]) -> u64 {
        self.table.rows.count() as u64
    }

    /// Enough for every state, as rows with equal endings merge only so.
    fn reads_to_minimise(&self) -> usize {
        (self.sorted.len() + 1) * self.table.rows.width() * self.widest
    }
}
