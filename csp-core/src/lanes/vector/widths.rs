//! The vectors of 16, 32 and 64 bits a lane.

use fearless_simd::prelude::*;
#[cfg(target_arch = "x86_64")]
use fearless_simd::u32x8;
use fearless_simd::{u8x32, u8x64, u16x16, u32x16, u64x8};

#[cfg(target_arch = "x86_64")]
use super::packing::permute;
use super::packing::{before, block_sources};
use super::{Packing, Vector, Word, bits};

/// For an operation that SSE2 has no instruction for. There it takes so many that a call adds
/// little, and a copy at each use would only lengthen every build.
macro_rules! called_in_sse2 {
    ($vector:ident, $operation:expr) => {
        match $vector.simd.level() {
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Sse2(_) => call(|| $operation),
            _ => $operation,
        }
    };
}

#[cfg(target_arch = "x86_64")]
#[inline(never)]
fn call<T>(operation: impl FnOnce() -> T) -> T {
    operation()
}

macro_rules! width {
    ($word:ty, $vector:ident, $lanes:literal, { $($own:tt)* }) => {
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const LANES: usize = $lanes;
            type Block = [$word; $lanes];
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
            fn in_lanes(self, lanes: u32) -> Self {
                const BITS: [$word; $lanes] = {
                    let (mut bits, mut lane) = ([0; $lanes], 0);
                    while lane < $lanes {
                        bits[lane] = 1 << lane;
                        lane += 1;
                    }
                    bits
                };
                let bits = Self::load(self.simd, &BITS);
                (self.bits(lanes.into()) & bits).equals(bits)
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn reversed(self) -> Self {
                called_in_sse2!(self, self.reverse_bits())
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn size(self) -> Self {
                called_in_sse2!(self, self.count_ones())
            }
            $($own)*
        }
    };
}

/// What the vectors of 512 bits have in common. AVX2 packs them by halves, and the others by quarters.
macro_rules! long_vector {
    ($word:ty, $half_mask:ident, $lanes:literal) => {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn packing(self, lanes: u32) -> Packing<Self> {
            #[cfg(target_arch = "x86_64")]
            if self.simd.level().as_avx2().is_some() {
                let places = u32x8::from_slice(self.simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
                let (places, _) = places.combine(places).bitcast::<Self>().split();
                let low = places
                    .compress(fearless_simd::$half_mask::from_bitmask(self.simd, lanes.into()));
                let high_lanes = lanes >> ($lanes / 2);
                let high = places.compress(fearless_simd::$half_mask::from_bitmask(
                    self.simd,
                    high_lanes.into(),
                ));
                return Packing { lanes, sources: low.combine(high) };
            }
            const QUARTER: usize = $lanes / 4;
            const SOURCES: [[u8; 16]; 1 << QUARTER] = block_sources();
            let mut bytes = [0; 64];
            for (at, quarter) in bytes.chunks_exact_mut(16).enumerate() {
                quarter.copy_from_slice(
                    &SOURCES[lanes as usize >> (at * QUARTER) & ((1 << QUARTER) - 1)],
                );
            }
            Packing { lanes, sources: u8x64::from_slice(self.simd, &bytes).bitcast() }
        }
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn store_packed(self, Packing { lanes, sources }: Packing<Self>, words: &mut [$word]) {
            const HALF: usize = $lanes / 2;
            const QUARTER: usize = $lanes / 4;
            let words = &mut words[..$lanes];
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = self.simd.level().as_avx2() {
                let (mut packed, sources) = (self.split(), sources.split());
                packed.0 = permute(avx2, packed.0.into(), sources.0.into()).simd_into(self.simd);
                packed.1 = permute(avx2, packed.1.into(), sources.1.into()).simd_into(self.simd);
                packed.0.store_slice(&mut words[..HALF]);
                return packed.1.store_slice(&mut words[before(lanes, HALF)..][..HALF]);
            }
            let sources = sources.bitcast::<u8x64<S>>();
            let (low, high) =
                called_in_sse2!(self, self.swizzle_dyn_within_blocks(sources)).split();
            let ((first, second), (third, fourth)) = (low.split(), high.split());
            first.store_slice(&mut words[..QUARTER]);
            second.store_slice(&mut words[before(lanes, QUARTER)..][..QUARTER]);
            third.store_slice(&mut words[before(lanes, HALF)..][..QUARTER]);
            fourth.store_slice(&mut words[before(lanes, HALF + QUARTER)..][..QUARTER]);
        }
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn shifted_down(self, places: Self) -> Self {
            called_in_sse2!(self, self >> places)
        }
    };
}

width!(u16, u16x16, 16, {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn packing(self, lanes: u32) -> Packing<Self> {
        static SOURCES: [[u8; 16]; 256] = block_sources();
        let [low, high] = [lanes as u8, (lanes >> 8) as u8];
        let low = fearless_simd::u8x16::from_slice(self.simd, &SOURCES[usize::from(low)]);
        let high = fearless_simd::u8x16::from_slice(self.simd, &SOURCES[usize::from(high)]);
        Packing { lanes, sources: low.combine(high).bitcast() }
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store_packed(self, Packing { lanes, sources }: Packing<Self>, words: &mut [u16]) {
        let words = &mut words[..16];
        let sources = sources.bitcast::<u8x32<S>>();
        let (low, high) = called_in_sse2!(self, self.swizzle_dyn_within_blocks(sources)).split();
        low.store_slice(&mut words[..8]);
        high.store_slice(&mut words[before(lanes, 8)..][..8]);
    }
    // Few instruction sets can shift each lane of 16 bits by its own number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shifted_up(self, places: Self) -> Self {
        called_in_sse2!(self, self * bits::short_power_of_two(places))
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shifted_down(self, places: Self) -> Self {
        self.reversed().shifted_up(places).reversed()
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lowest(self) -> Self {
        called_in_sse2!(self, bits::short_lowest(self))
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn highest(self) -> Self {
        called_in_sse2!(self, bits::short_highest(self))
    }
});

width!(u32, u32x16, 16, {
    long_vector!(u32, mask32x8, 16);
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shifted_up(self, places: Self) -> Self {
        // WebAssembly can shift lanes only all by the same number.
        if cfg!(target_family = "wasm") {
            self * bits::power_of_two(places)
        } else {
            called_in_sse2!(self, self << places)
        }
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lowest(self) -> Self {
        bits::exponent(self ^ self.without_lowest())
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn highest(self) -> Self {
        // With the bit after the highest clear, rounding to a float cannot carry into it.
        bits::exponent(self & !(self >> 1))
    }
});

width!(u64, u64x8, 8, {
    long_vector!(u64, mask64x4, 8);
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shifted_up(self, places: Self) -> Self {
        called_in_sse2!(self, self << places)
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lowest(self) -> Self {
        ((self - 1) & !self).size()
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn highest(self) -> Self {
        self.reversed().lowest() ^ 63
    }
});
