//! A set of rows that shrinks as search goes down.

use super::column::RowSet;
use super::shrinking::Shrinking;
use crate::constraints::algorithms::ones;
use crate::kernel::{Cell, Conflict, Store};

pub(super) struct Words {
    /// A word means something only while it is in `nonzero`, and so does its `mask`.
    words: Box<[Cell]>,
    nonzero: Shrinking,
    mask: Box<[u64]>,
    /// The rows that have gone since the caller set this, unless they were too many to list.
    pub dropped: Option<Vec<u32>>,
}

impl Words {
    pub fn full(row_count: usize, store: &mut Store) -> Self {
        let count = row_count.div_ceil(64);
        let bits = |word: usize| RowSet::full_word(word, row_count);
        Self {
            words: (0..count).map(|word| store.new_cell(bits(word) as i64)).collect(),
            nonzero: Shrinking::full(count, store),
            mask: vec![0; count].into(),
            dropped: None,
        }
    }

    /// For a word that is known not to be zero.
    #[inline]
    fn bits(&self, word: u32, store: &Store) -> u64 {
        store.cell(self.words[word as usize]) as u64
    }

    #[inline]
    fn word(&self, word: u32, store: &Store) -> u64 {
        if self.nonzero.contains(word, store) { self.bits(word, store) } else { 0 }
    }

    #[inline]
    pub fn nonzero(&self, store: &Store) -> &[u32] {
        self.nonzero.members(store)
    }

    pub fn count(&self, store: &Store) -> u64 {
        self.nonzero(store).iter().map(|&it| u64::from(self.bits(it, store).count_ones())).sum()
    }

    pub fn rows(&self, store: &Store) -> impl Iterator<Item = usize> {
        let of_word =
            |&word: &u32| ones(self.bits(word, store)).map(move |bit| 64 * word as usize + bit);
        self.nonzero(store).iter().flat_map(of_word)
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
            RowSet::Dense(words) if self.word(*hint, store) & words[*hint as usize] != 0 => {
                return true;
            }
            RowSet::Dense(words) => {
                let is_shared = |&word: &u32| self.bits(word, store) & words[word as usize] != 0;
                self.nonzero(store).iter().copied().find(is_shared)
            }
            RowSet::Sparse(words) => (*hint..words.len() as u32).chain(0..*hint).find(|&place| {
                let (word, bits) = words[place as usize];
                self.word(word, store) & bits != 0
            }),
        };
        found.inspect(|&place| *hint = place).is_some()
    }

    /// Keeps only the rows that are in one of `sets` or, unless `inside`, only those in none.
    pub fn keep<'a>(
        &mut self,
        inside: bool,
        sets: impl Iterator<Item = &'a RowSet> + Clone,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        let count = self.nonzero.len(store);
        let add =
            |sum: usize, set: &RowSet| Some(sum + set.listed()?.len()).filter(|&it| it < count);
        if let Some(work) = sets.clone().try_fold(0, add) {
            // The sets touch few of the words, and the rest need not be looked at.
            store.spend(work)?;
            let listed = sets.clone().flat_map(|set| set.listed().unwrap_or_default());
            if !inside {
                listed.for_each(|&(word, bits)| self.strike(word, bits, store));
                return Ok(());
            }
            self.nonzero.keep_only(listed.map(|it| it.0), store);
        }
        self.dropped = None;
        let Self { words, nonzero, mask, .. } = self;
        nonzero.members(store).iter().for_each(|&word| mask[word as usize] = 0);
        for set in sets {
            store.spend(set.listed().map_or(count, <[_]>::len))?;
            match set {
                RowSet::Dense(words) => {
                    let live = nonzero.members(store);
                    live.iter().for_each(|&word| mask[word as usize] |= words[word as usize]);
                }
                RowSet::Sparse(words) => {
                    words.iter().for_each(|&(word, bits)| mask[word as usize] |= bits);
                }
            }
        }
        nonzero.retain(store, |store, word| {
            let (cell, mask) = (words[word as usize], mask[word as usize]);
            let old = store.cell(cell) as u64;
            let new = old & if inside { mask } else { !mask };
            if new != old && new != 0 {
                store.set_cell(cell, new as i64);
            }
            new != 0
        });
        Ok(())
    }

    fn strike(&mut self, word: u32, bits: u64, store: &mut Store) {
        let old = self.word(word, store);
        if let Some(dropped) = &mut self.dropped {
            dropped.extend(ones(old & bits).map(|bit| 64 * word + bit as u32));
        }
        if old & !bits == 0 {
            self.nonzero.remove(word, store);
        } else if old & bits != 0 {
            store.set_cell(self.words[word as usize], (old & !bits) as i64);
        }
    }
}
