//! Powers and logarithms of two, where a vector has no instruction for them.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i8x32, u8x32, u8x64, u16x16, u32x16};

/// The place of the highest bit, read off a float's exponent. Only the signed conversion is one
/// instruction everywhere, and it turns bit 31 into a sign bit just above the exponent.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn exponent<S: Simd>(bits: u32x16<S>) -> u32x16<S> {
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

/// The byte of the table at each byte of the lanes, which is below 16 or else gives anything.
#[cfg_attr(not(debug_assertions), inline(always))]
fn look_up<S: Simd>(table: [u8; 16], indices: u16x16<S>) -> u16x16<S> {
    let table = u8x32::block_splat(table.simd_into(indices.simd));
    table.swizzle_dyn_within_blocks(indices.bitcast::<u8x32<S>>()).bitcast()
}

/// The low byte looks up the exponent, and the high byte that less 8.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn short_power_of_two<S: Simd>(exponents: u16x16<S>) -> u16x16<S> {
    let exponents = (exponents | exponents << 8) ^ 0x0800;
    look_up([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0], exponents)
}

/// Shifted by the lowest bit, a de Bruijn sequence has another four bits on top for each place.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn short_lowest<S: Simd>(bits: u16x16<S>) -> u16x16<S> {
    let lowest = bits & (u16x16::splat(bits.simd, 0) - bits);
    look_up([0, 1, 2, 5, 3, 9, 6, 11, 15, 4, 8, 10, 14, 7, 13, 12], (lowest * 0x09af) >> 12)
}

/// Each group of four bits looks up its highest. An empty one gives less than the others can.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn short_highest<S: Simd>(bits: u16x16<S>) -> u16x16<S> {
    const NONE: u8 = 0x80;
    let low = look_up([NONE, 0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3], bits & 0x0f0f);
    let high = look_up([NONE, 4, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 7, 7], bits >> 4 & 0x0f0f);
    let bytes: u16x16<S> = low.bitcast::<i8x32<S>>().max(high.bitcast::<i8x32<S>>()).bitcast();
    (bytes | 0x0800).cast_signed().max((bytes << 8).cast_signed()).cast_unsigned() >> 8
}
