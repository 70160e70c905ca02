//! Parities as rows of bits.

use crate::constraints::algorithms::ones;

/// Rows of bits. A last column, which counts as set, holds the wanted parities.
#[derive(Clone)]
pub(crate) struct Matrix {
    pub(super) columns: usize,
    /// Words in a row.
    pub(super) width: usize,
    pub(super) words: Vec<u64>,
}

#[inline]
pub(super) fn has(row: &[u64], column: usize) -> bool {
    row[column / 64] >> (column % 64) & 1 == 1
}

/// The columns that both have.
#[inline]
pub(super) fn common<'a>(row: &'a [u64], other: &'a [u64]) -> impl Iterator<Item = usize> + 'a {
    let words = row.iter().zip(other).enumerate();
    words.flat_map(|(at, (a, b))| ones(a & b).map(move |bit| 64 * at + bit))
}

impl Matrix {
    pub fn new(columns: usize) -> Self {
        Self { columns, width: columns / 64 + 1, words: Vec::new() }
    }

    pub fn push(&mut self, columns: impl IntoIterator<Item = usize>, is_odd: bool) {
        let start = self.words.len();
        self.words.resize(start + self.width, 0);
        for column in columns.into_iter().chain(is_odd.then_some(self.columns)) {
            self.words[start + column / 64] ^= 1 << (column % 64);
        }
    }

    pub fn len(&self) -> usize {
        self.words.len() / self.width
    }

    pub(super) fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    /// Takes a column out of all other rows, and tells how many words that changed.
    pub(super) fn pivot(&mut self, row: usize, column: usize) -> usize {
        let (before, rest) = self.words.split_at_mut(row * self.width);
        let (own, after) = rest.split_at_mut(self.width);
        let others = before.chunks_exact_mut(own.len()).chain(after.chunks_exact_mut(own.len()));
        let add = |other: &mut [u64]| other.iter_mut().zip(&*own).for_each(|(a, b)| *a ^= b);
        own.len() * others.filter(|other| has(other, column)).map(add).count()
    }

    /// Whether it leaves over a quarter of its columns free.
    pub fn is_loose(&self) -> bool {
        4 * self.len() < 3 * self.columns
    }

    /// Leaves each of these columns in turn to just one row, if one without a pivot has it. Gives each
    /// row's pivot.
    pub(super) fn eliminate(&mut self, columns: impl Iterator<Item = usize>) -> Vec<Option<usize>> {
        let mut pivots = vec![None; self.len()];
        for column in columns {
            if let Some(row) =
                (0..self.len()).find(|&it| pivots[it].is_none() && has(self.row(it), column))
            {
                self.pivot(row, column);
                pivots[row] = Some(column);
            }
        }
        pivots
    }

    /// What follows for the first so many columns, whatever the others are.
    pub fn projected(mut self, columns: usize) -> Self {
        let pivots = self.eliminate(columns..self.columns);
        let (mut rest, all) = (Self::new(columns), vec![u64::MAX; self.width]);
        for row in (0..self.len()).filter(|&row| pivots[row].is_none()).map(|row| self.row(row)) {
            rest.push(common(row, &all).filter(|&it| it < columns), has(row, self.columns));
        }
        rest
    }
}
