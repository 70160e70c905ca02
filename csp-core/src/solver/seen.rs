//! The solutions that have been reported, so that none comes twice.

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::kernel::Var;
use crate::method::{Question, Scope};

/// A race remembers no more values than this, so that memory stays flat.
const MAX_VALUES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    New,
    Repeated,
    /// Nor are any that its method may still find.
    Unwanted,
}

impl From<bool> for Verdict {
    fn from(is_new: bool) -> Self {
        if is_new { Self::New } else { Self::Repeated }
    }
}

/// Those of the methods on one piece.
pub(super) struct Seen {
    chosen: Vec<Var>,
    /// The solutions' codes, end to end, as long as one method has found them all and so repeated none.
    listed: Vec<u8>,
    /// Where each of those ends.
    ends: Vec<u32>,
    finder: Option<usize>,
    /// The solutions, once a second method has found one.
    indexed: Option<HashSet<Box<[u8]>>>,
    count: usize,
    /// How many it takes, unless it is full. Only one method may go on then.
    capacity: Option<u64>,
}

impl Seen {
    pub fn new(Question { problem, query, .. }: &Question) -> Self {
        let (chosen, capacity) = (query.chosen_vars(problem), Some(problem.thresholds.max_seen));
        let (listed, ends) = Default::default();
        Self { chosen, listed, ends, finder: None, indexed: None, count: 0, capacity }
    }

    pub fn clear(&mut self) {
        self.listed.clear();
        self.ends.clear();
        (self.finder, self.indexed, self.count) = (None, None, 0);
    }

    /// A method starts again, so even the one that has found them all may repeat one.
    pub fn expect_repeats(&mut self) {
        self.finder = Some(usize::MAX);
    }

    /// Tells whether it has just become full, now that a method has found so many in all.
    #[inline]
    pub fn fills(&mut self, found: u64) -> bool {
        let values = self.count * self.chosen.len();
        self.capacity.take_if(|&mut most| found >= most || values > MAX_VALUES).is_some()
    }

    /// Tells whether the solution is new.
    #[inline]
    pub fn insert(&mut self, method: usize, values: &[i64]) -> bool {
        let (start, is_full) = (self.listed.len(), self.capacity.is_none());
        let is_first = *self.finder.get_or_insert(method) == method && self.indexed.is_none();
        if is_first && is_full {
            return true;
        }
        self.chosen.iter().for_each(|var| encode(values[var.index()], &mut self.listed));
        let is_new = if is_first {
            self.ends.push(self.listed.len() as u32);
            true
        } else {
            let starts = [&0].into_iter().chain(&self.ends);
            let rows = starts.zip(&self.ends).map(|(&a, &b)| &self.listed[a as usize..b as usize]);
            let set = self.indexed.get_or_insert_with(|| rows.map(Box::from).collect());
            let own = &self.listed[start..];
            let is_new = !set.contains(own) && (is_full || set.insert(own.into()));
            self.listed.clear();
            is_new
        };
        self.count += usize::from(is_new && !is_full);
        is_new
    }
}

/// Most values take one byte. In whole words, mapping the pages would take a good part of a short run.
#[inline]
fn encode(value: i64, code: &mut Vec<u8>) {
    match i8::try_from(value) {
        Ok(small) if small != i8::MIN => code.push(small as u8),
        _ => code.extend([i8::MIN as u8].into_iter().chain(value.to_le_bytes())),
    }
}

/// The first few of all threads, which searches of the whole and of the pieces may both find.
pub(super) struct SeenByThreads {
    chosen: Vec<Var>,
    capacity: usize,
    /// Each with the scope of the search that found it.
    open: Mutex<Vec<(Box<[i64]>, Scope)>>,
    /// Once it is full: those that the pieces may yet repeat. They are read without a lock.
    closed: OnceLock<Vec<Box<[i64]>>>,
}

impl SeenByThreads {
    pub fn new(Question { problem, query, .. }: &Question) -> Self {
        let (chosen, capacity) =
            (query.chosen_vars(problem), problem.thresholds.max_seen_by_threads);
        Self { chosen, capacity, open: Mutex::default(), closed: OnceLock::new() }
    }

    pub fn insert(&self, values: &[i64], scope: Scope) -> Verdict {
        let own = || self.chosen.iter().map(|var| values[var.index()]);
        let lock = || self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let open = self.closed.get().is_none().then(lock);
        if let Some(closed) = self.closed.get() {
            return match scope {
                Scope::Whole => Verdict::Unwanted,
                Scope::Piece => (!closed.iter().any(|it| own().eq(it.iter().copied()))).into(),
            };
        }
        let mut open = open.expect("a list that has not been closed");
        if open.iter().any(|it| own().eq(it.0.iter().copied())) {
            return Verdict::Repeated;
        }
        open.push((own().collect(), scope));
        if open.len() == self.capacity {
            let early = open.drain(..).filter(|it| it.1 == Scope::Whole).map(|it| it.0);
            self.closed.get_or_init(|| early.collect());
        }
        Verdict::New
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solutions_are_told_apart_whatever_the_size_of_their_values() {
        let values = [i64::MIN, -129, -128, -127, 0, 127, 128, 256, 1 << 40];
        let pairs = || values.into_iter().flat_map(|x| values.map(|y| [x, y]));
        let (chosen, capacity) = (vec![Var(0), Var(1)], Some(u64::MAX));
        let (listed, ends, finder, indexed, count) = Default::default();
        let mut seen = Seen { chosen, listed, ends, finder, indexed, count, capacity };
        assert!(pairs().step_by(2).all(|pair| seen.insert(0, &pair)));
        for (place, pair) in pairs().enumerate() {
            assert_eq!(seen.insert(1, &pair), place % 2 == 1, "{pair:?}");
        }
    }
}
