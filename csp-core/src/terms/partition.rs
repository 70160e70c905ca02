//! Sets that can be joined.

/// Of the numbers below some count. Each set is known by one of its members.
pub(crate) struct Partition {
    parents: Vec<usize>,
}

impl Partition {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    pub fn root(&mut self, mut at: usize) -> usize {
        while self.parents[at] != at {
            self.parents[at] = self.parents[self.parents[at]];
            at = self.parents[at];
        }
        at
    }

    /// The set of `into` keeps its root.
    pub fn join(&mut self, from: usize, into: usize) {
        let from = self.root(from);
        self.parents[from] = self.root(into);
    }
}
