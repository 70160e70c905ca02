//! The vector operations that the lane engine is written in.
//!
//! A vector is always 512 bits, in as many registers as that takes. So every machine holds the
//! same nodes side by side, visits the same tree, and finds solutions in the same order.
//!
//! Everything must be inlined into the one function that is compiled for each instruction set,
//! except in a debug build, where that function's frame would overflow the stack. WebAssembly has
//! one instruction set, and keeps the main loops apart: a browser allocates registers badly in a
//! function of that size.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m256i, _mm256_permutevar8x32_epi32};
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;
#[cfg(target_arch = "x86_64")]
use fearless_simd::u32x8;
use fearless_simd::{f32x16, u8x64, u32x16, u64x8};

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
    /// With AVX2, for each half of a vector: where each 32 bits of the packed half come from.
    /// Without, the same for the bytes of each quarter.
    sources: V,
}

/// Those of a quarter, by its chosen lanes of so many bytes.
const fn quarter_sources(size: usize) -> [[u8; 16]; 16] {
    let (mut all, mut lanes) = ([[0; 16]; 16], 0);
    while lanes < 16 {
        let (mut from, mut to) = (0, 0);
        while from < 16 {
            all[lanes][to] = from as u8;
            to += lanes >> (from / size) & 1;
            from += 1;
        }
        lanes += 1;
    }
    all
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// It is one instruction. `compress` is four, as it also looks up the sources and clears the rest.
    #[inline(always)]
    fn permute(avx2: Avx2, half: __m256i, sources: __m256i) -> __m256i {
        _mm256_permutevar8x32_epi32(half, sources)
    }
);

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Aligned<T>(T);

impl<W, const N: usize> AsRef<[W]> for Aligned<[W; N]> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn as_ref(&self) -> &[W] {
        &self.0
    }
}

impl<W, const N: usize> AsMut<[W]> for Aligned<[W; N]> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn as_mut(&mut self) -> &mut [W] {
        &mut self.0
    }
}

macro_rules! width {
    ($word:ty, $vector:ident, $half_mask:ident, $lanes:literal, { $($own:tt)* }) => {
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const LANES: usize = $lanes;
            type Block = Aligned<[$word; $lanes]>;
            type Vector<S: Simd> = $vector<S>;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn truncated(bits: u64) -> Self {
                bits as Self
            }
        }

        impl<S: Simd> Vector for $vector<S> {
            type Word = $word;
            type Simd = S;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn filled(simd: S, word: u64) -> Self {
                Self::splat(simd, word as $word)
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn load(simd: S, words: &[$word]) -> Self {
                Self::from_slice(simd, &words[..$lanes])
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn store(self, words: &mut [$word]) {
                self.store_slice(&mut words[..$lanes]);
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn packing(self, lanes: u32) -> Packing<Self> {
                #[cfg(target_arch = "x86_64")]
                if self.simd.level().as_avx2().is_some() {
                    let places = u32x8::from_slice(self.simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
                    let (places, _) = places.combine(places).bitcast::<Self>().split();
                    let low = places.compress(fearless_simd::$half_mask::from_bitmask(self.simd, lanes.into()));
                    let high_lanes = lanes >> ($lanes / 2);
                    let high = places.compress(fearless_simd::$half_mask::from_bitmask(self.simd, high_lanes.into()));
                    return Packing { lanes, sources: low.combine(high) };
                }
                const QUARTER: usize = $lanes / 4;
                const SOURCES: [[u8; 16]; 16] = quarter_sources(size_of::<$word>());
                let mut bytes = [0; 64];
                for (at, quarter) in bytes.chunks_exact_mut(16).enumerate() {
                    quarter.copy_from_slice(&SOURCES[lanes as usize >> (at * QUARTER) & ((1 << QUARTER) - 1)]);
                }
                Packing { lanes, sources: u8x64::from_slice(self.simd, &bytes).bitcast() }
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn store_packed(self, Packing { lanes, sources }: Packing<Self>, words: &mut [$word]) {
                const HALF: usize = $lanes / 2;
                const QUARTER: usize = $lanes / 4;
                let words = &mut words[..$lanes];
                let before = |lane: usize| (lanes & ((1 << lane) - 1)).count_ones() as usize;
                #[cfg(target_arch = "x86_64")]
                if let Some(avx2) = self.simd.level().as_avx2() {
                    let (mut packed, sources) = (self.split(), sources.split());
                    packed.0 = permute(avx2, packed.0.into(), sources.0.into()).simd_into(self.simd);
                    packed.1 = permute(avx2, packed.1.into(), sources.1.into()).simd_into(self.simd);
                    packed.0.store_slice(&mut words[..HALF]);
                    return packed.1.store_slice(&mut words[before(HALF)..][..HALF]);
                }
                let (low, high) = self.swizzle_dyn_within_blocks(sources.bitcast::<u8x64<S>>()).split();
                let ((first, second), (third, fourth)) = (low.split(), high.split());
                first.store_slice(&mut words[..QUARTER]);
                second.store_slice(&mut words[before(QUARTER)..][..QUARTER]);
                third.store_slice(&mut words[before(HALF)..][..QUARTER]);
                fourth.store_slice(&mut words[before(HALF + QUARTER)..][..QUARTER]);
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn simd(self) -> S {
                self.simd
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn equals(self, other: Self) -> Self {
                self.simd_eq(other).to_vector().cast_unsigned()
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn exceeds(self, other: Self) -> Self {
                self.cast_signed().simd_gt(other.cast_signed()).to_vector().cast_unsigned()
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn least(self, other: Self) -> Self {
                self.cast_signed().min(other.cast_signed()).cast_unsigned()
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn greatest(self, other: Self) -> Self {
                self.cast_signed().max(other.cast_signed()).cast_unsigned()
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn lanes(self) -> u32 {
                <Self as SimdBase<S>>::Mask::from_vector(self.cast_signed()).to_bitmask() as u32
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn shifted_down(self, places: Self) -> Self {
                self >> places
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn reversed(self) -> Self {
                self.reverse_bits()
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn size(self) -> Self {
                self.count_ones()
            }
            $($own)*
        }
    };
}

width!(u32, u32x16, mask32x8, 16, {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shifted_up(self, places: Self) -> Self {
        // WebAssembly can shift lanes only all by the same number.
        if cfg!(target_family = "wasm") { self * power_of_two(places) } else { self << places }
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lowest(self) -> Self {
        exponent(self ^ self.without_lowest())
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn highest(self) -> Self {
        // With the bit after the highest clear, rounding to a float cannot carry into it.
        exponent(self & !(self >> 1))
    }
});

/// The place of the highest bit, read off a float's exponent. Only the signed conversion is one
/// instruction everywhere, and it turns bit 31 into a sign bit just above the exponent.
#[cfg_attr(not(debug_assertions), inline(always))]
fn exponent<S: Simd>(bits: u32x16<S>) -> u32x16<S> {
    let float: u32x16<S> = bits.cast_signed().to_float::<f32x16<S>>().bitcast();
    ((float >> 23) - 127).min(31)
}

/// Each byte of a lane looks its bit up in a table. An exponent past 31 gives anything.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn power_of_two<S: Simd>(exponents: u32x16<S>) -> u32x16<S> {
    let simd = exponents.simd;
    let bytes = |block: [u8; 16]| u8x64::block_splat(block.simd_into(simd));
    let spread = exponents
        .bitcast::<u8x64<S>>()
        .swizzle_dyn_within_blocks(bytes([0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12]));
    let places = spread - bytes([0, 8, 16, 24, 0, 8, 16, 24, 0, 8, 16, 24, 0, 8, 16, 24]);
    bytes([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0])
        .swizzle_dyn_within_blocks(places.min(8))
        .bitcast()
}

width!(u64, u64x8, mask64x4, 8, {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shifted_up(self, places: Self) -> Self {
        self << places
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lowest(self) -> Self {
        ((self - 1) & !self).count_ones()
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn highest(self) -> Self {
        self.reverse_bits().lowest() ^ 63
    }
});
