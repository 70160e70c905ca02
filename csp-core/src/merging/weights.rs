//! A column of natural numbers in one allocation. A `BigUint` for each state would spend most of a
//! count in the allocator.

use num_bigint::BigUint;

/// Every number has the same count of limbs, the least significant first.
pub(super) struct Weights {
    limbs: Vec<u64>,
    stride: usize,
}

impl Weights {
    pub fn one() -> Self {
        Self { limbs: vec![1], stride: 1 }
    }

    /// So many zeros, each with room for a number of so many bits.
    pub fn zeros(len: usize, bits: usize) -> Self {
        let stride = bits.div_ceil(64).max(1);
        Self { limbs: vec![0; len * stride], stride }
    }

    pub fn len(&self) -> usize {
        self.limbs.len() / self.stride
    }

    /// Bits enough for any sum of so many of these numbers.
    pub fn bits_of_sum(&self, terms: usize) -> usize {
        let used = |limb: usize| {
            let all = self.limbs.iter().skip(limb).step_by(self.stride).fold(0, |all, it| all | it);
            all.checked_ilog2().map(|top| 64 * limb + top as usize + 1)
        };
        let widest = (0..self.stride).rev().find_map(used).unwrap_or(0);
        widest + terms.next_power_of_two().ilog2() as usize
    }

    #[inline]
    pub fn get(&self, at: u32) -> &[u64] {
        &self.limbs[at as usize * self.stride..][..self.stride]
    }

    pub fn number(&self, at: u32) -> BigUint {
        BigUint::new(self.get(at).iter().flat_map(|&it| [it as u32, (it >> 32) as u32]).collect())
    }

    /// The result must fit.
    #[inline]
    pub fn add(&mut self, at: u32, number: &[u64]) {
        self.add_product(at, number, &[1]);
    }

    /// The result must fit.
    #[inline]
    pub fn add_product(&mut self, at: u32, left: &[u64], right: &[u64]) {
        let sum = &mut self.limbs[at as usize * self.stride..][..self.stride];
        for (shift, &factor) in right.iter().enumerate() {
            let mut carry = 0;
            for (place, limb) in sum.iter_mut().skip(shift).enumerate() {
                let product =
                    u128::from(left.get(place).copied().unwrap_or(0)) * u128::from(factor);
                carry += product + u128::from(*limb);
                *limb = carry as u64;
                carry >>= 64;
            }
            debug_assert_eq!(carry, 0);
        }
    }

    pub fn bytes(&self) -> usize {
        8 * self.limbs.capacity()
    }
}
