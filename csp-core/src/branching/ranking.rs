use std::ops::Range;

use fixedbitset::FixedBitSet;

/// A score, and the position that has it. The least is the best.
pub(super) type Rank = (u64, usize);

/// The rank of a variable that is fixed, or of none at all.
pub(super) const UNRANKED: Rank = (u64::MAX, usize::MAX);

const BLOCK: usize = 16;

/// Keeps the best of very many variables without looking at all of them at each node: a
/// tournament between blocks, in which only the blocks that changed play again.
pub(super) struct Ranking {
    positions: Range<usize>,
    /// Node `i` holds the better of nodes `2i` and `2i + 1`; the second half holds the blocks.
    tree: Vec<Rank>,
    stale: Vec<usize>,
    is_stale: FixedBitSet,
}

impl Ranking {
    pub fn new(positions: Range<usize>) -> Self {
        let blocks = positions.len().div_ceil(BLOCK);
        let mut is_stale = FixedBitSet::with_capacity(blocks);
        is_stale.insert_range(..);
        Self { positions, tree: vec![UNRANKED; 2 * blocks], stale: (0..blocks).collect(), is_stale }
    }

    #[inline]
    pub fn touch(&mut self, position: usize) {
        let block = (position - self.positions.start) / BLOCK;
        if !self.is_stale.put(block) {
            self.stale.push(block);
        }
    }

    pub fn best(&mut self, mut best_of: impl FnMut(Range<usize>) -> Rank) -> Rank {
        for block in self.stale.drain(..) {
            self.is_stale.remove(block);
            let start = self.positions.start + block * BLOCK;
            let mut rank = best_of(start..self.positions.end.min(start + BLOCK));
            let mut node = self.tree.len() / 2 + block;
            while std::mem::replace(&mut self.tree[node], rank) != rank && node > 1 {
                rank = rank.min(self.tree[node ^ 1]);
                node /= 2;
            }
        }
        self.tree[1]
    }
}
