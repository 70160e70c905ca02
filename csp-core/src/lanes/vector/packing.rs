//! Stores some lanes of a vector without gaps.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m256i, _mm256_permutevar8x32_epi32};

/// For each choice of the lanes in 16 bytes: where the bytes come from when those are packed.
pub(super) const fn block_sources<const CHOICES: usize>() -> [[u8; 16]; CHOICES] {
    let (size, mut all, mut lanes) = (16 / CHOICES.ilog2() as usize, [[0; 16]; CHOICES], 0);
    while lanes < CHOICES {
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
    pub(super) fn permute(avx2: Avx2, half: __m256i, sources: __m256i) -> __m256i {
        _mm256_permutevar8x32_epi32(half, sources)
    }
);

/// How many of these lanes come before that one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn before(lanes: u32, lane: usize) -> usize {
    (lanes & ((1 << lane) - 1)).count_ones() as usize
}
