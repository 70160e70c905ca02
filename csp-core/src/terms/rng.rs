//! All the solver's random numbers.
//!
//! Shards run on different installs, and a library may change its stream in any release. Each
//! would then deal other shares, and their sum would be wrong. So this stream is our own to keep.

/// Random numbers that are the same on every machine: Wang Yi's public-domain generator wyrand.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// The stream of this seed.
    pub fn with_seed(seed: u64) -> Self {
        Self(seed)
    }

    /// Any 64 bits.
    pub fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x2d35_8dcc_aa6c_78a5);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0x8bb8_4b93_962e_acc9);
        product as u64 ^ (product >> 64) as u64
    }

    /// A number from 0 to `bound` − 1, with a bias of at most `bound` in 2³².
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.roll() as u32) * u64::from(bound)) >> 32) as u32
    }

    /// A number from 0 to `bound` − 1, with no bias. `bound` must not be 0.
    pub(crate) fn below_u64(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.roll()) * u128::from(bound);
            // The rolls that would make some results likelier are drawn again.
            if product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// One of the items, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts the items in any order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|at| items.swap(at, self.below(at as u32 + 1) as usize));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_that_does_not_divide_the_range_gives_no_bias() {
        let (mut rng, bound) = (Rng::with_seed(1), 3 << 62);
        let thirds = (0..3000).filter(|_| rng.below_u64(bound).is_multiple_of(3)).count();
        assert!((900..1100).contains(&thirds), "{thirds}");
    }

    #[test]
    fn the_stream_never_changes() {
        assert_eq!(Rng::with_seed(0).roll(), 0x9a45_cd88_8d59_f0d6);
        let mut cards = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        Rng::with_seed(0).shuffle(&mut cards);
        assert_eq!(cards, [4, 7, 5, 0, 9, 8, 6, 1, 3, 2]);
    }
}
