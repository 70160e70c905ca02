//! The rows whose values are all still in their domains, as a bit set that backtracking restores.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use crate::constraints::ranked;
use crate::kernel::{Cell, Conflict, Store, View};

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

/// A set of rows that shrinks as search goes down.
pub(super) struct Words {
    words: Box<[Cell]>,
    /// The places of the words, with the `nonzero` ones first.
    order: Box<[u32]>,
    nonzero: Cell,
    /// Scratch space, which means something only for the words that are not zero.
    mask: Box<[u64]>,
}

impl Words {
    fn full(row_count: usize, store: &mut Store) -> Self {
        let count = row_count.div_ceil(64);
        let bits = |word: usize| RowSet::full_word(word, row_count);
        Self {
            words: (0..count).map(|word| store.new_cell(bits(word) as i64)).collect(),
            order: (0..count as u32).collect(),
            nonzero: store.new_cell(count as i64),
            mask: vec![0; count].into(),
        }
    }

    #[inline]
    fn word(&self, word: u32, store: &Store) -> u64 {
        store.cell(self.words[word as usize]) as u64
    }

    #[inline]
    pub fn nonzero(&self, store: &Store) -> &[u32] {
        &self.order[..store.cell(self.nonzero) as usize]
    }

    pub fn count(&self, store: &Store) -> u64 {
        self.nonzero(store).iter().map(|&it| u64::from(self.word(it, store).count_ones())).sum()
    }

    pub fn count_shared(&self, set: &RowSet, store: &Store) -> u64 {
        let shared = |word, bits: u64| u64::from((self.word(word, store) & bits).count_ones());
        match set {
            RowSet::Dense(words) => {
                self.nonzero(store).iter().map(|&word| shared(word, words[word as usize])).sum()
            }
            RowSet::Sparse(words) => words.iter().map(|&(word, bits)| shared(word, bits)).sum(),
        }
    }

    /// Whether a row is in both sets. `hint` remembers where in `set` the last one was found.
    #[inline]
    pub fn meets(&self, set: &RowSet, hint: &mut u32, store: &Store) -> bool {
        let found = match set {
            RowSet::Dense(words) => {
                let is_shared = |&word: &u32| self.word(word, store) & words[word as usize] != 0;
                [*hint].iter().chain(self.nonzero(store)).copied().find(is_shared)
            }
            RowSet::Sparse(words) => {
                [*hint].into_iter().chain(0..words.len() as u32).find(|&place| {
                    let (word, bits) = words[place as usize];
                    self.word(word, store) & bits != 0
                })
            }
        };
        found.inspect(|&place| *hint = place).is_some()
    }

    /// Keeps only the rows that are in one of `sets` or, unless `inside`, only those in none.
    fn keep<'a>(
        &mut self,
        inside: bool,
        sets: impl Iterator<Item = &'a RowSet>,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        let mut count = store.cell(self.nonzero) as usize;
        let (nonzero, mask) = (&self.order[..count], &mut self.mask);
        nonzero.iter().for_each(|&word| mask[word as usize] = 0);
        for set in sets {
            store.spend(count)?;
            match set {
                RowSet::Dense(words) => {
                    nonzero.iter().for_each(|&word| mask[word as usize] |= words[word as usize]);
                }
                RowSet::Sparse(words) => {
                    words.iter().for_each(|&(word, bits)| mask[word as usize] |= bits);
                }
            }
        }
        for place in (0..count).rev() {
            let word = self.order[place];
            let (old, mask) = (self.word(word, store), self.mask[word as usize]);
            let new = old & if inside { mask } else { !mask };
            if new != old {
                store.set_cell(self.words[word as usize], new as i64);
            }
            if new == 0 {
                count -= 1;
                self.order.swap(place, count);
            }
        }
        store.set_cell(self.nonzero, count as i64);
        Ok(())
    }
}

/// What the live rows know of an operand's domain.
pub(super) struct Operand {
    pub view: View,
    /// The ranks of the column's values, with the `present` ones first.
    pub ranks: Box<[u32]>,
    pub present: Cell,
    /// The size of the domain that `present` reflects, or 0 at the start.
    pub size: Cell,
}

impl Operand {
    /// Takes the ranks that `keep` rejects out of the present ones, and tells how many are left.
    #[inline]
    pub fn retain(
        &mut self,
        store: &mut Store,
        mut keep: impl FnMut(&mut Store, usize) -> Result<bool, Conflict>,
    ) -> Result<usize, Conflict> {
        let mut count = store.cell(self.present) as usize;
        store.spend(count)?;
        for place in (0..count).rev() {
            if !keep(store, self.ranks[place] as usize)? {
                count -= 1;
                self.ranks.swap(place, count);
            }
        }
        store.set_cell(self.present, count as i64);
        store.set_cell(self.size, store.size(self.view) as i64);
        Ok(count)
    }
}

pub(super) struct LiveRows {
    pub columns: Arc<[Column]>,
    pub operands: Box<[Operand]>,
    pub rows: Words,
}

impl LiveRows {
    pub fn views(&self) -> SmallVec<[View; 8]> {
        self.operands.iter().map(|operand| operand.view).collect()
    }

    pub fn new(count: usize, columns: &Arc<[Column]>, views: &[View], store: &mut Store) -> Self {
        let operands = columns.iter().zip(views).map(|(column, &view)| Operand {
            view,
            ranks: (0..column.values.len() as u32).collect(),
            present: store.new_cell(column.values.len() as i64),
            size: store.new_cell(0),
        });
        let operands = operands.collect();
        Self { columns: Arc::clone(columns), operands, rows: Words::full(count, store) }
    }

    /// Drops the rows that have lost a value. If just one operand has changed, it tells which.
    pub fn update(&mut self, store: &mut Store) -> Result<Option<usize>, Conflict> {
        let (mut changes, mut changed) = (0, 0);
        for (place, (operand, column)) in self.operands.iter_mut().zip(&*self.columns).enumerate() {
            let view = operand.view;
            if store.cell(operand.size) == store.size(view) as i64 {
                continue;
            }
            (changes, changed) = (changes + 1, place);
            let before = store.cell(operand.present) as usize;
            let count = operand
                .retain(store, |store, rank| Ok(store.contains(view, column.values[rank])))?;
            let (kept, lost) = operand.ranks[..before].split_at(count);
            if !lost.is_empty() {
                let by_kept = kept.len() < lost.len();
                let ranks = if by_kept { kept } else { lost };
                self.rows.keep(
                    by_kept,
                    ranks.iter().map(|&it| &column.rows[it as usize]),
                    store,
                )?;
            }
        }
        Ok((changes == 1).then_some(changed))
    }
}
