//! The vector operations that the lane engine is written in.
//!
//! The number of lanes depends only on the word, and a vector takes as many registers as it needs.
//! So every machine holds the same nodes side by side, visits the same tree, and finds solutions
//! in the same order.
//!
//! Everything must be inlined into the one function that is compiled for each instruction set,
//! except in a debug build, where that function's frame would overflow the stack. WebAssembly has
//! one instruction set, and keeps the main loops apart: a browser allocates registers badly in a
//! function of that size.

mod bits;
mod packing;
#[cfg(test)]
pub(super) mod tests;
mod widths;

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use fearless_simd::Simd;

/// The integer that holds one domain of one node, with a bit for each value.
pub(super) trait Word: Copy + Default + Into<u64> + Send + 'static {
    const BITS: u32;
    const LANES: usize;
    /// A vector at rest.
    type Block: Copy + Default + Send + AsRef<[Self]> + AsMut<[Self]>;
    type Vector<S: Simd>: Vector<Word = Self, Simd = S>;

    fn truncated(bits: u64) -> Self;
}

/// One word for each node. A comparison gives all ones where it holds, which is −1.
pub(super) trait Vector:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Word: Word;
    type Simd: Simd;

    fn filled(simd: Self::Simd, word: u64) -> Self;
    fn load(simd: Self::Simd, words: &[Self::Word]) -> Self;
    fn store(self, words: &mut [Self::Word]);
    /// Chooses the lanes that have a bit in `lanes`.
    fn packing(self, lanes: u32) -> Packing<Self>;
    /// Stores the chosen lanes without gaps, and clobbers what follows them.
    fn store_packed(self, packing: Packing<Self>, words: &mut [Self::Word]);
    fn simd(self) -> Self::Simd;

    fn equals(self, other: Self) -> Self;
    /// Like `least` and `greatest`, it takes words as signed.
    fn exceeds(self, other: Self) -> Self;
    fn least(self, other: Self) -> Self;
    fn greatest(self, other: Self) -> Self;
    /// A bit for each lane where this comparison holds.
    fn lanes(self) -> u32;
    /// The comparison that holds in these lanes.
    fn in_lanes(self, lanes: u32) -> Self;

    /// A lane that is shifted by its width or more holds anything.
    fn shifted_up(self, places: Self) -> Self;
    fn shifted_down(self, places: Self) -> Self;
    fn reversed(self) -> Self;
    fn size(self) -> Self;
    /// The place of the lowest bit. An empty lane gives anything, here and in `highest`.
    fn lowest(self) -> Self;
    fn highest(self) -> Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bits(self, word: u64) -> Self {
        Self::filled(self.simd(), word)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn number(self, number: i64) -> Self {
        self.bits(number as u64)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_zero(self) -> Self {
        self.equals(self.bits(0))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_negative(self) -> Self {
        self.bits(0).exceeds(self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn without_lowest(self) -> Self {
        self & (self + self.number(-1))
    }

    /// Where the domain has one value, or none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_fixed(self) -> Self {
        self.without_lowest().is_zero()
    }

    /// `yes` where this comparison holds, and `no` elsewhere.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn choose(self, yes: Self, no: Self) -> Self {
        (self & yes) | (!self & no)
    }

    /// Shifted up by a signed number of places.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn moved(self, places: Self) -> Self {
        let up = places.greatest(self.bits(0));
        self.shifted_up(up).shifted_down(up - places)
    }
}

/// Some lanes to store, worked out once for all the lines of a node.
#[derive(Clone, Copy)]
pub(super) struct Packing<V> {
    lanes: u32,
    /// For each part of a vector that is packed on its own: where its words or bytes come from.
    sources: V,
}
