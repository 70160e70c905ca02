//! The inverse of a basis, as a product of matrices that each differ from the identity in one column.
//!
//! It begins as a sparse LU factorisation, and each pivot adds one more matrix.

use std::ops::Range;

/// Each number with the place of its row, or of its column.
pub(super) type Sparse = Vec<(u32, f64)>;

/// A smaller number is taken for an error of rounding.
pub(super) const NEGLIGIBLE: f64 = 1e-12;
/// A pivot is at least this share of the greatest in its column, which bounds the growth of errors.
const MIN_PIVOT_SHARE: f64 = 0.05;
/// A column with nothing greater depends on the others.
const MIN_PIVOT: f64 = 1e-9;

struct Eta {
    row: u32,
    /// The reciprocal of the entry in that row.
    scale: f64,
    others: Range<u32>,
}

#[derive(Default)]
pub(super) struct Inverse {
    etas: Vec<Eta>,
    entries: Sparse,
}

impl Inverse {
    /// How many numbers one solve reads, at most.
    pub fn size(&self) -> usize {
        self.entries.len() + 2 * self.etas.len()
    }

    fn eta(
        &mut self,
        row: u32,
        pivot: f64,
        others: impl Iterator<Item = (u32, f64)>,
    ) -> Option<Eta> {
        let start = self.entries.len() as u32;
        self.entries.extend(others.filter(|it| it.0 != row && it.1.abs() > NEGLIGIBLE));
        let others = start..self.entries.len() as u32;
        (pivot != 1.0 || !others.is_empty()).then(|| Eta { row, scale: 1.0 / pivot, others })
    }

    fn others(&self, eta: &Eta) -> &[(u32, f64)] {
        &self.entries[eta.others.start as usize..eta.others.end as usize]
    }

    /// Takes in that a column, which has been through [`solve`](Self::solve), now belongs to this row.
    pub fn pivot(&mut self, row: usize, column: &[f64]) {
        let eta = self.eta(row as u32, column[row], (0..).zip(column.iter().copied()));
        self.etas.extend(eta);
    }

    /// Multiplies a column by the inverse.
    pub fn solve(&self, column: &mut [f64]) {
        for eta in &self.etas {
            let value = column[eta.row as usize];
            if value.abs() > NEGLIGIBLE {
                let value = value * eta.scale;
                column[eta.row as usize] = value;
                self.others(eta).iter().for_each(|it| column[it.0 as usize] -= it.1 * value);
            }
        }
    }

    /// Multiplies a row by the inverse.
    pub fn solve_transposed(&self, row: &mut [f64]) {
        for eta in self.etas.iter().rev() {
            let others: f64 = self.others(eta).iter().map(|it| it.1 * row[it.0 as usize]).sum();
            row[eta.row as usize] = (row[eta.row as usize] - others) * eta.scale;
        }
    }

    /// Inverts a basis of these columns, and of a unit column for each row that `is_taken`. Tells the
    /// row that each column then belongs to, if it is independent of the others, and the work. A row
    /// that is still not taken has its unit column too.
    pub fn factor(
        &mut self,
        columns: &[&Sparse],
        is_taken: &mut [bool],
    ) -> (Vec<Option<u32>>, usize) {
        self.etas.clear();
        self.entries.clear();
        let (triangle, spikes) = order(columns, is_taken);
        let (mut homes, mut upper, mut work) = (vec![None; columns.len()], Vec::new(), 0);
        let (mut dense, mut spike) = (vec![0.0; is_taken.len()], Sparse::new());
        let planned = triangle.into_iter().map(|(column, row)| (column, Some(row)));
        for (column, row) in planned.chain(spikes.into_iter().map(|column| (column, None))) {
            let mut entries = columns[column];
            if row.is_none() {
                entries.iter().for_each(|it| dense[it.0 as usize] = it.1);
                self.solve(&mut dense);
                spike.clear();
                spike.extend(
                    (0..).zip(dense.iter_mut().map(std::mem::take)).filter(|it| it.1 != 0.0),
                );
                (entries, work) = (&spike, work + self.etas.len() + dense.len() + 4 * spike.len());
            }
            let open = entries.iter().filter(|it| !is_taken[it.0 as usize]);
            let eligible = open.clone().filter(|it| row.is_none_or(|row| row == it.0));
            let best = eligible.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
            let Some(&(row, pivot)) = best.filter(|it| it.1.abs() > MIN_PIVOT) else { continue };
            let lower = self.eta(row, 1.0, open.map(|it| (it.0, it.1 / pivot)));
            self.etas.extend(lower);
            let closed = entries.iter().filter(|it| is_taken[it.0 as usize]);
            upper.extend(self.eta(row, pivot, closed.copied()));
            (homes[column], is_taken[row as usize]) = (Some(row), true);
            work += 16 * (1 + columns[column].len());
        }
        self.etas.extend(upper.into_iter().rev());
        (homes, work)
    }
}

/// Columns, each with a row, in an order that needs no elimination, and the spikes that had to be set
/// aside for that.
fn order(columns: &[&Sparse], is_taken: &[bool]) -> (Vec<(usize, u32)>, Vec<usize>) {
    let mut is_taken = is_taken.to_vec();
    let mut by_row = vec![smallvec::SmallVec::<[u32; 4]>::new(); is_taken.len()];
    let mut lengths = vec![0; columns.len()];
    for (column, entries) in columns.iter().enumerate() {
        for &(row, _) in entries.iter().filter(|it| !is_taken[it.0 as usize]) {
            by_row[row as usize].push(column as u32);
            lengths[column] += 1;
        }
    }
    // First the columns that have one row left, which make no lower factor.
    let (mut triangle, mut is_placed) = (Vec::new(), vec![false; columns.len()]);
    let mut ready = Vec::from_iter((0..columns.len()).filter(|&it| lengths[it] == 1));
    while let Some(column) = ready.pop() {
        let last = columns[column].iter().find(|it| !is_taken[it.0 as usize]);
        let Some(&(row, _)) = last.filter(|it| it.1.abs() > MIN_PIVOT) else { continue };
        (is_taken[row as usize], is_placed[column]) = (true, true);
        triangle.push((column, row));
        for &other in &by_row[row as usize] {
            lengths[other as usize] -= 1;
            ready.extend((lengths[other as usize] == 1).then_some(other as usize));
        }
    }
    // Then the rows that have one column left. When there is none, the shortest row loses its longest.
    let left = |row: &smallvec::SmallVec<[u32; 4]>| {
        row.iter().filter(|&&it| !is_placed[it as usize]).count()
    };
    let mut counts = Vec::from_iter(by_row.iter().map(left));
    let rows = (0..counts.len()).filter(|&row| counts[row] > 0);
    let mut shortest = std::collections::BinaryHeap::from_iter(rows.map(|row| (!counts[row], row)));
    let mut spikes = Vec::new();
    while let Some((count, row)) = shortest.pop() {
        let open = by_row[row].iter().map(|&it| it as usize).filter(|&it| !is_placed[it]);
        let Some(column) = open.max_by_key(|&it| lengths[it]).filter(|_| !count == counts[row])
        else {
            continue;
        };
        let open = columns[column].iter().filter(|it| !is_taken[it.0 as usize]);
        let own = open.clone().find(|it| it.0 as usize == row).map_or(0.0, |it| it.1.abs());
        let is_stable =
            own > MIN_PIVOT && open.clone().all(|it| own >= MIN_PIVOT_SHARE * it.1.abs());
        let is_pivot = counts[row] == 1 && is_stable;
        for other in open.map(|it| it.0 as usize) {
            counts[other] -= 1;
            shortest.extend((counts[other] > 0).then_some((!counts[other], other)));
        }
        (is_placed[column], is_taken[row]) = (true, is_pivot);
        if is_pivot { triangle.push((column, row as u32)) } else { spikes.push(column) }
    }
    spikes.reverse();
    (triangle, spikes)
}
