//! The operations that are put together from several instructions, beside plain integers.

use fastrand::Rng;
use fearless_simd::{Level, Simd, dispatch};

use super::{Vector, Word, bits};

pub fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let older = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let older: [Option<Level>; 0] = [];
    [Level::fallback(), Level::baseline(), best]
        .into_iter()
        .chain(older.into_iter().flatten())
        .collect()
}

fn words<V: Vector>(vector: V) -> Vec<u64> {
    let mut block = <V::Word as Word>::Block::default();
    vector.store(block.as_mut());
    block.as_ref().iter().map(|&it| it.into()).collect()
}

fn check<W: Word, S: Simd>(simd: S, rng: &mut Rng) {
    let cut = |word: u64| W::truncated(word).into();
    let mut draw = |word: &dyn Fn(&mut Rng) -> u64| {
        let list = Vec::from_iter((0..W::LANES).map(|_| W::truncated(word(rng))));
        W::Vector::<S>::load(simd, &list)
    };
    let places = draw(&|rng| rng.u32(..W::BITS).into());
    let masks = draw(&|rng| (rng.u64(..) >> rng.u32(..64) | 1) << rng.u32(..W::BITS));
    let each = |apply: &dyn Fn(u64, u64) -> u64| {
        Vec::from_iter(words(masks).into_iter().zip(words(places)).map(|it| apply(it.0, it.1)))
    };
    assert_eq!(words(masks.lowest()), each(&|mask, _| mask.trailing_zeros().into()));
    assert_eq!(words(masks.highest()), each(&|mask, _| mask.ilog2().into()));
    assert_eq!(words(masks.shifted_up(places)), each(&|mask, place| cut(mask << place)));
    assert_eq!(words(masks.shifted_down(places)), each(&|mask, place| mask >> place));

    let lanes = rng.u32(..1 << W::LANES);
    assert_eq!(masks.in_lanes(lanes).lanes(), lanes);
    let mut packed = vec![W::default(); W::LANES];
    masks.store_packed(masks.packing(lanes), &mut packed);
    let chosen = words(masks).into_iter().enumerate().filter(|it| lanes >> it.0 & 1 == 1);
    let packed = packed.into_iter().take(lanes.count_ones() as usize).map(Into::<u64>::into);
    assert!(chosen.map(|it| it.1).eq(packed));
}

#[test]
fn every_width_agrees_with_plain_integers_on_every_instruction_set() {
    let rng = &mut Rng::with_seed(1);
    for level in levels().into_iter().cycle().take(500) {
        dispatch!(level, simd => check::<u16, _>(simd, rng));
        dispatch!(level, simd => check::<u32, _>(simd, rng));
        dispatch!(level, simd => check::<u64, _>(simd, rng));
    }
}

/// Only WebAssembly shifts that way.
#[test]
fn a_power_of_two_is_looked_up_on_every_instruction_set() {
    use fearless_simd::SimdInto;
    for (level, first) in levels().into_iter().flat_map(|it| [(it, 0), (it, 16)]) {
        let exponents: [u32; 16] = std::array::from_fn(|lane| first + lane as u32);
        let powers: [u32; 16] =
            dispatch!(level, simd => bits::power_of_two(exponents.simd_into(simd)).into());
        assert_eq!(powers, exponents.map(|it| 1 << it));
    }
}
