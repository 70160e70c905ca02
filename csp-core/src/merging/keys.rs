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
    /// A key that is one word below `reach` is not hashed: this has its number plus one, or 0.
    direct: Vec<u32>,
    reach: usize,
}

/// Keys that are this sparse among the small numbers still miss the cache less often than hashed ones.
const REACH_PER_KEY: usize = 16;
const MAX_REACH: usize = 1 << 24;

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
        let reach = keys.saturating_mul(REACH_PER_KEY).min(MAX_REACH);
        Self { index: HashTable::with_capacity(keys), reach, ..Self::default() }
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
        let Self { lists, index, direct, reach } = self;
        if let &[word] = key
            && (word as u64) < *reach as u64
        {
            if direct.is_empty() {
                *direct = vec![0; *reach];
            }
            let slot = &mut direct[word as usize];
            if *slot == 0 {
                lists.push(key);
                *slot = lists.count as u32;
            }
            return *slot - 1;
        }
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

    /// Like `insert`, for a key that something else nearly tells from all others. `first` is the
    /// number of the first key that shared that, or `None` if this is the one. Those are never hashed.
    #[inline]
    pub fn insert_like(&mut self, key: &[i64], first: Option<u32>) -> u32 {
        match first {
            Some(id) if self.get(id).iter().eq(key) => id,
            Some(_) => self.insert(key),
            None => {
                self.lists.push(key);
                self.lists.count as u32 - 1
            }
        }
    }

    /// Frees what only `insert` needs.
    pub fn sealed(self) -> Self {
        Self { lists: self.lists, ..Self::default() }
    }

    pub fn bytes(&self) -> usize {
        8 * (self.lists.words.capacity() + self.lists.starts.capacity())
            + size_of_val(&self.direct[..])
            + self.index.allocation_size()
    }
}
