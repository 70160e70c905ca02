//! The rows that have each value of a column.

use smallvec::{SmallVec, smallvec};

use crate::constraints::ranked;

/// A set of rows is stored in full if at least one word in this many has any of them.
const DENSITY: usize = 4;

/// A constant set of rows. Having two forms keeps a column's memory linear in the rows.
pub(super) enum RowSet {
    Dense(SmallVec<[u64; 2]>),
    /// The words that are not zero, each with its place.
    Sparse(Vec<(u32, u64)>),
}

impl RowSet {
    /// A word of the set of all `count` rows.
    pub fn full_word(word: usize, count: usize) -> u64 {
        u64::MAX >> (64 * (word + 1)).saturating_sub(count)
    }

    /// The words of a sparse set.
    #[inline]
    pub fn listed(&self) -> Option<&[(u32, u64)]> {
        if let Self::Sparse(words) = self { Some(words) } else { None }
    }

    pub fn word(&self, word: u32) -> u64 {
        match self {
            Self::Dense(words) => words[word as usize],
            Self::Sparse(words) => {
                words.binary_search_by_key(&word, |it| it.0).map_or(0, |place| words[place].1)
            }
        }
    }

    /// Visits the words that are not zero.
    #[inline]
    pub fn for_each_word(&self, mut visit: impl FnMut(u32, u64)) {
        match self {
            Self::Dense(words) => {
                (0..).zip(words).filter(|it| *it.1 != 0).for_each(|(word, &bits)| visit(word, bits))
            }
            Self::Sparse(words) => words.iter().for_each(|&(word, bits)| visit(word, bits)),
        }
    }
}

pub(super) struct Column {
    /// In ascending order, each once. A value's place here is its rank.
    pub values: Vec<i64>,
    /// By rank: the rows that have the value.
    pub rows: Vec<RowSet>,
    /// By row: the rank of its value.
    pub ranks: Vec<u32>,
}

impl Column {
    pub fn new(entries: impl Iterator<Item = i64> + Clone) -> Self {
        let (values, ranks) = ranked(entries);
        let mut sets = vec![Vec::<(u32, u64)>::new(); values.len()];
        for (word, ranks) in (0..).zip(ranks.chunks(64)) {
            for (bit, &rank) in ranks.iter().enumerate() {
                let set = &mut sets[rank as usize];
                match set.last_mut() {
                    Some(last) if last.0 == word => last.1 += 1 << bit,
                    _ => set.push((word, 1 << bit)),
                }
            }
        }
        let word_count = ranks.len().div_ceil(64);
        let fitted = |set: Vec<(u32, u64)>| {
            if set.len() * DENSITY < word_count {
                return RowSet::Sparse(set);
            }
            let mut words = smallvec![0; word_count];
            set.into_iter().for_each(|(word, bits)| words[word as usize] = bits);
            RowSet::Dense(words)
        };
        Self { values, rows: sets.into_iter().map(fitted).collect(), ranks }
    }

    pub fn rows_with(&self, value: i64) -> Option<&RowSet> {
        self.values.binary_search(&value).ok().map(|rank| &self.rows[rank])
    }
}
