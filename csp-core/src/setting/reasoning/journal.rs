//! Everything that was deduced, whether or not it led anywhere.

use crate::Domain;
use crate::kernel::Var;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::setting) enum By {
    /// The reader with this index.
    Reader(usize),
    /// A trial begins with this value, perhaps within the trial that began at `outer`.
    Supposition {
        value: i64,
        outer: Option<usize>,
    },
    /// A trial has ended in the entry with this index.
    Trial(usize),
    Search,
}

pub(in crate::setting) struct Entry {
    pub by: By,
    /// The index of the supposition under which it holds.
    pub within: Option<usize>,
    /// It follows from the entries before this index, bar those of other trials.
    pub sees: usize,
    /// A dead end has none. A variable that it fixes loses all its other values, even those that
    /// were gone.
    pub removals: Vec<(Var, Domain)>,
}

#[derive(Default)]
pub(in crate::setting) struct Journal {
    pub entries: Vec<Entry>,
    /// The supposition in force.
    pub(super) within: Option<usize>,
}

impl Journal {
    pub(super) fn add(&mut self, by: By, sees: usize, removals: Vec<(Var, Domain)>) {
        self.entries.push(Entry { by, within: self.within, sees, removals });
    }

    /// What a reader found in the round from `start` on clashes with what others found before it.
    /// So given their findings, it is at a dead end.
    pub(super) fn blame(&mut self, reader: usize, start: usize) {
        let by = By::Reader(reader);
        let others = self.entries[start..].iter().take_while(|entry| entry.by != by).count();
        self.entries.truncate(start + others);
        self.add(by, start + others, Vec::new());
    }
}
