//! Vilím's trees: tasks are leaves in order of release, and each node sums up the tasks below it.

/// What a node knows of a set of tasks.
pub(super) trait Summary: Copy {
    const EMPTY: Self;

    /// Adds tasks that are released no earlier than these.
    fn then(self, later: Self) -> Self;
}

/// The energy of a set, and how far into the resource's life it must reach: the greatest
/// `capacity · release + energy` of any subset. With capacity 1 that is its earliest end.
#[derive(Clone, Copy)]
pub(super) struct Load {
    pub energy: i128,
    pub reach: i128,
}

impl Load {
    #[inline]
    fn max(self, other: Self) -> Self {
        Self { energy: self.energy.max(other.energy), reach: self.reach.max(other.reach) }
    }
}

impl Summary for Load {
    const EMPTY: Self = Self { energy: 0, reach: i128::MIN };

    #[inline]
    fn then(self, later: Self) -> Self {
        let reach = later.reach.max(self.reach + later.energy);
        Self { energy: self.energy + later.energy, reach }
    }
}

/// The load of a set, and the most it can be if one of some candidates joins it.
#[derive(Clone, Copy)]
pub(super) struct Loads {
    pub members: Load,
    pub with_candidate: Load,
}

impl Summary for Loads {
    const EMPTY: Self = Self { members: Load::EMPTY, with_candidate: Load::EMPTY };

    #[inline]
    fn then(self, later: Self) -> Self {
        let from_earlier = self.with_candidate.then(later.members);
        let with_candidate = from_earlier.max(self.members.then(later.with_candidate));
        Self { members: self.members.then(later.members), with_candidate }
    }
}

/// Node 1 is the root, node `n` has the children `2n` and `2n + 1`, and the later half are leaves.
pub(super) struct Tree<S>(Vec<S>);

impl<S> Default for Tree<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S: Summary> Tree<S> {
    pub const BYTES_PER_LEAF: usize = 2 * size_of::<S>();

    /// Makes it an empty set with room for `leaves` tasks.
    pub fn clear(&mut self, leaves: usize) {
        self.0.clear();
        self.0.resize(2 * leaves.next_power_of_two(), S::EMPTY);
    }

    pub fn fill(&mut self, leaves: impl ExactSizeIterator<Item = S>) {
        self.clear(leaves.len());
        let first = self.first_leaf();
        self.0[first..].iter_mut().zip(leaves).for_each(|(node, leaf)| *node = leaf);
        (1..first).rev().for_each(|node| self.refresh(node));
    }

    #[inline]
    pub fn set(&mut self, leaf: usize, summary: S) {
        let mut node = self.first_leaf() + leaf;
        self.0[node] = summary;
        while node > 1 {
            node /= 2;
            self.refresh(node);
        }
    }

    #[inline]
    pub fn all(&self) -> S {
        self.0[1]
    }

    /// What `all` would be if the leaf were empty.
    #[inline]
    pub fn without(&self, leaf: usize) -> S {
        let (mut node, mut rest) = (self.first_leaf() + leaf, S::EMPTY);
        while node > 1 {
            let sibling = self.0[node ^ 1];
            rest = if node % 2 == 0 { rest.then(sibling) } else { sibling.then(rest) };
            node /= 2;
        }
        rest
    }

    fn first_leaf(&self) -> usize {
        self.0.len() / 2
    }

    #[inline]
    fn refresh(&mut self, node: usize) {
        self.0[node] = self.0[2 * node].then(self.0[2 * node + 1]);
    }
}

impl Tree<Loads> {
    /// The leaf of the candidate that extends the reach most. There must be one that extends it.
    pub fn best_candidate(&self) -> usize {
        // Below a node that counts in full, the candidate is the one that adds the most energy.
        let (mut node, mut counts_in_full) = (1, false);
        while node < self.first_leaf() {
            let (best, earlier, later) =
                (self.0[node].with_candidate, self.0[2 * node], self.0[2 * node + 1]);
            let from_earlier = earlier.with_candidate.then(later.members);
            let is_earlier = if counts_in_full {
                from_earlier.energy == best.energy
            } else if later.with_candidate.reach == best.reach {
                false
            } else {
                counts_in_full = earlier.with_candidate.reach + later.members.energy != best.reach;
                !counts_in_full
            };
            node = 2 * node + usize::from(!is_earlier);
        }
        node - self.first_leaf()
    }
}
