//! Gauss-Jordan elimination during search.
//!
//! Each row has a *pivot*: an open column that no other row has. While a row has another open column
//! too, it can be met whatever the others do. Any pivots will serve, so backtracking undoes nothing.

use super::matrix::{Matrix, common, has};
use crate::kernel::{Conflict, Filter, Propagated, Reason, Rest, Store, View};

pub(super) struct Elimination {
    matrix: Matrix,
    views: Box<[View]>,
    /// By row. A row that has no open column may keep a fixed one, or have none.
    pivots: Vec<Option<usize>>,
    /// By column, the row that last fixed it, and then the row that last failed.
    causes: Vec<u64>,
    /// The columns that are open, and those that are 1.
    open: Vec<u64>,
    set: Vec<u64>,
}

impl Elimination {
    pub fn new(matrix: Matrix, views: &[View]) -> Self {
        Self {
            pivots: vec![None; matrix.len()],
            causes: vec![0; (views.len() + 1) * matrix.width],
            open: vec![0; matrix.width],
            set: vec![0; matrix.width],
            views: views.into(),
            matrix,
        }
    }

    fn read(&mut self, store: &Store) {
        self.open.fill(0);
        self.set.fill(0);
        let bounds = self.views.iter().map(|&view| store.bounds(view)).chain([(1, 1)]);
        for (column, (min, max)) in bounds.enumerate() {
            self.open[column / 64] |= u64::from(min < max) << (column % 64);
            self.set[column / 64] |= u64::from(min == 1) << (column % 64);
        }
    }

    fn blame(&mut self, row: usize, column: usize) {
        let width = self.matrix.width;
        self.causes[column * width..][..width].copy_from_slice(self.matrix.row(row));
    }
}

impl Filter for Elimination {
    fn run(&mut self, store: &mut Store) -> Propagated {
        self.read(store);
        store.spend(self.matrix.words.len())?;
        for row in 0..self.pivots.len() {
            if self.pivots[row].is_none_or(|column| !has(&self.open, column))
                && let Some(column) = common(self.matrix.row(row), &self.open).last()
            {
                self.pivots[row] = Some(column);
                store.spend(self.pivots.len() + self.matrix.pivot(row, column) / 2)?;
            }
        }
        for row in 0..self.pivots.len() {
            let bits = self.matrix.row(row);
            let (first, second) = {
                let mut open = common(bits, &self.open);
                (open.next(), open.next())
            };
            let parity =
                || bits.iter().zip(&self.set).fold(0, |all, (a, b)| all ^ (a & b)).count_ones() % 2;
            match (first, second) {
                (Some(column), None) => {
                    let value = parity().into();
                    // It is open unless two operands share a variable.
                    let place =
                        if store.is_fixed(self.views[column]) { self.views.len() } else { column };
                    self.blame(row, place);
                    store.fix(self.views[column], value)?;
                }
                (None, _) if parity() == 1 => {
                    self.blame(row, self.views.len());
                    return Err(Conflict);
                }
                _ => {}
            }
        }
        Ok(Rest::Fixpoint)
    }

    /// The row that was noted still follows from the others. It is checked here, and not trusted.
    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let is_subject = |view: &View| Some(view.var) == reason.subject();
        let column = self.views.iter().position(is_subject).unwrap_or(self.views.len());
        let row = &self.causes[column * self.matrix.width..][..self.matrix.width];
        let mut parity = 0;
        for view in common(row, row).map(|column| self.views.get(column)) {
            parity ^= view.map_or(Some(1), |&view| reason.value(view))?;
            view.inspect(|&&view| reason.cite_domain(view));
        }
        (parity == 1).then_some(())
    }
}
