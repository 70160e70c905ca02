//! The solutions that a race has reported, so that none comes twice.

use std::collections::HashSet;

use crate::kernel::Var;

/// With more values than this to remember, the race is decided. Memory then stays flat.
const MOST_VALUES: usize = 1 << 20;
/// Nor is there any doubt left after so many solutions.
pub(super) const MOST_SOLUTIONS: u64 = 1 << 12;

pub(super) struct Seen {
    chosen: Vec<Var>,
    /// The solutions, end to end, as long as one method has found them all and so repeated none.
    listed: Vec<i64>,
    finder: Option<usize>,
    /// The solutions, once a second method has found one.
    indexed: Option<HashSet<Box<[i64]>>>,
    count: u64,
}

impl Seen {
    pub fn new(chosen: Vec<Var>) -> Self {
        Self { chosen, listed: Vec::new(), finder: None, indexed: None, count: 0 }
    }

    pub fn clear(&mut self) {
        self.listed.clear();
        (self.finder, self.indexed, self.count) = (None, None, 0);
    }

    /// A method starts again, so even the one that has found them all may repeat one.
    pub fn expect_repeats(&mut self) {
        self.finder = Some(usize::MAX);
    }

    pub fn is_full(&self) -> bool {
        self.count as usize * self.chosen.len() > MOST_VALUES
    }

    /// Tells whether the solution is new. It need not be remembered if its method `is_alone`.
    #[inline]
    pub fn insert(&mut self, method: usize, values: &[i64], is_alone: bool) -> bool {
        let (start, width) = (self.listed.len(), self.chosen.len());
        let is_first = *self.finder.get_or_insert(method) == method && self.indexed.is_none();
        if is_first && is_alone {
            return true;
        }
        self.listed.extend(self.chosen.iter().map(|var| values[var.index()]));
        let is_new = is_first || {
            let (earlier, own) = self.listed.split_at(start);
            let rows =
                || (0..self.count as usize).map(|row| earlier[row * width..][..width].into());
            let set = self.indexed.get_or_insert_with(|| rows().collect());
            let is_new = !set.contains(own) && (is_alone || set.insert(own.into()));
            self.listed.clear();
            is_new
        };
        self.count += u64::from(is_new && !is_alone);
        is_new
    }
}
