//! Sets of options, as bits.

use crate::lanes::program::RowId;

/// Sets are cut into blocks of one vector register.
pub(super) type Block = [u64; 4];
pub(super) const BLOCK_BITS: usize = 256;

/// An option: it gives a row the bit at `place`, and so covers some items.
pub(super) struct Choice {
    pub row: RowId,
    pub place: u32,
    pub items: Vec<u32>,
}

/// For each item, the set of the options that cover it.
#[derive(Clone, Default)]
pub(super) struct Matrix {
    /// The option that each bit stands for.
    pub options: Vec<u32>,
    pub items: usize,
    /// The length of each set.
    pub blocks: usize,
    columns: Vec<Block>,
}

impl Matrix {
    /// Starts afresh with only the `kept` options.
    pub fn fill(&mut self, all: &[Choice], items: usize, kept: impl Iterator<Item = u32>) {
        self.options.clear();
        self.options.extend(kept);
        (self.items, self.blocks) = (items, self.options.len().div_ceil(BLOCK_BITS).max(1));
        self.columns.clear();
        self.columns.resize(items * self.blocks, Block::default());
        let (words, stride) = (self.columns.as_flattened_mut(), self.blocks * BLOCK_BITS / 64);
        for (bit, &option) in self.options.iter().enumerate() {
            for &item in &all[option as usize].items {
                words[item as usize * stride + bit / 64] |= 1 << (bit % 64);
            }
        }
    }

    /// `blocks` is the matrix's own, passed so that the caller can make it a constant.
    #[inline(always)]
    pub fn column(&self, item: u32, blocks: usize) -> &[Block] {
        &self.columns[item as usize * blocks..][..blocks]
    }
}

#[inline(always)]
pub(super) fn count_common(a: &[Block], b: &[Block]) -> u32 {
    let mut count = 0;
    for (a, b) in a.iter().zip(b) {
        for word in 0..a.len() {
            count += (a[word] & b[word]).count_ones();
        }
    }
    count
}

#[inline(always)]
pub(super) fn remove_all(set: &mut [Block], gone: &[Block]) {
    for (set, gone) in set.iter_mut().zip(gone) {
        for word in 0..set.len() {
            set[word] &= !gone[word];
        }
    }
}

#[inline(always)]
pub(super) fn contains(set: &[Block], bit: usize) -> bool {
    set.as_flattened()[bit / 64] >> (bit % 64) & 1 == 1
}

/// Calls `visit` with each bit that both sets have.
#[inline(always)]
pub(super) fn for_common(a: &[Block], b: &[Block], mut visit: impl FnMut(usize)) {
    for (word, (a, b)) in a.as_flattened().iter().zip(b.as_flattened()).enumerate() {
        let mut bits = a & b;
        while bits != 0 {
            visit(64 * word + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}
