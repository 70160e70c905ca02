//! Numbers distinct lists of words in the order in which they are first seen.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// The lists lie end to end, and are compared in full: a hash alone never decides.
#[derive(Default)]
pub(super) struct Keys {
    lists: Lists,
    index: HashTable<u32>,
}

#[derive(Default)]
struct Lists {
    words: Vec<i64>,
    count: usize,
    /// The length of every list, for as long as they agree.
    stride: usize,
    /// Where each list starts and the last ends, once they do not.
    starts: Vec<usize>,
}

impl Lists {
    #[inline]
    fn get(&self, id: u32) -> &[i64] {
        let id = id as usize;
        if self.starts.is_empty() {
            &self.words[id * self.stride..][..self.stride]
        } else {
            &self.words[self.starts[id]..self.starts[id + 1]]
        }
    }

    #[inline]
    fn push(&mut self, key: &[i64]) {
        if self.count == 0 {
            self.stride = key.len();
        } else if self.starts.is_empty() && key.len() != self.stride {
            self.starts.extend((0..=self.count).map(|id| id * self.stride));
        }
        self.words.extend(key.iter().copied());
        self.count += 1;
        if !self.starts.is_empty() {
            self.starts.push(self.words.len());
        }
    }
}

#[inline]
fn hash(key: &[i64]) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    key.iter().for_each(|&word| hasher.write_i64(word));
    hasher.finish()
}

impl Keys {
    pub fn with_capacity(keys: usize) -> Self {
        Self { lists: Lists::default(), index: HashTable::with_capacity(keys) }
    }

    pub fn of(key: &[i64]) -> Self {
        let mut keys = Self::default();
        keys.insert(key);
        keys
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.lists.count
    }

    #[inline]
    pub fn get(&self, id: u32) -> &[i64] {
        self.lists.get(id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &[i64]> {
        (0..self.len() as u32).map(|id| self.get(id))
    }

    #[inline]
    pub fn insert(&mut self, key: &[i64]) -> u32 {
        let Self { lists, index } = self;
        // Most keys are a word or two, which is too short for a call of `memcmp` to pay.
        let is_same = |&id: &u32| lists.get(id).iter().eq(key);
        match index.entry(hash(key), is_same, |&id| hash(lists.get(id))) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                let id = lists.count as u32;
                entry.insert(id);
                lists.push(key);
                id
            }
        }
    }

    /// Frees what only `insert` needs.
    pub fn sealed(self) -> Self {
        Self { index: HashTable::new(), ..self }
    }

    pub fn bytes(&self) -> usize {
        8 * (self.lists.words.capacity() + self.lists.starts.capacity())
            + self.index.allocation_size()
    }
}
