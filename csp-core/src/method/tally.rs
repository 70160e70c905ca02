//! What is known of the solutions over some variables, and how such knowledge combines.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::kernel::Var;
use crate::terms::Rng;

/// About what one value's frequency takes in a tally.
pub(crate) const BYTES_PER_FREQUENCY: usize = 128;

/// What is wanted besides the number.
#[derive(Clone, Copy, Default)]
pub(crate) struct TallyRequest {
    pub frequencies: bool,
    pub samples: usize,
}

impl TallyRequest {
    pub fn is_count_only(self) -> bool {
        !self.frequencies && self.samples == 0
    }
}

/// The default is that of no solution.
#[derive(Default)]
pub(crate) struct Tally {
    pub count: BigUint,
    /// For each chosen variable and each value that it takes: in how many solutions.
    pub frequencies: BTreeMap<(Var, i64), BigUint>,
    /// Independent uniform draws, each with a value for every chosen variable.
    pub samples: Vec<Vec<(Var, i64)>>,
}

impl Tally {
    pub fn is_zero(&self) -> bool {
        self.count == BigUint::ZERO
    }

    /// Joins tallies over variables that no constraint connects. None of them may be zero.
    pub fn product(factors: Vec<Self>, request: TallyRequest) -> Self {
        let count: BigUint = factors.iter().map(|it| &it.count).product();
        let mut all = Self { count, samples: vec![Vec::new(); request.samples], ..Self::default() };
        for factor in factors {
            if !factor.frequencies.is_empty() {
                let others = &all.count / factor.count;
                let scaled = factor.frequencies.into_iter().map(|(key, it)| (key, it * &others));
                all.frequencies.extend(scaled);
            }
            all.samples.iter_mut().zip(factor.samples).for_each(|(all, part)| all.extend(part));
        }
        all
    }

    /// Adds the tally of other solutions over the same variables.
    pub fn absorb(&mut self, other: Self, rng: &mut Rng) {
        self.count += &other.count;
        for (key, frequency) in other.frequencies {
            *self.frequencies.entry(key).or_default() += frequency;
        }
        self.samples.resize(self.samples.len().max(other.samples.len()), Vec::new());
        for (own, rival) in self.samples.iter_mut().zip(other.samples) {
            if uniform_below(&self.count, rng) < other.count {
                *own = rival;
            }
        }
    }
}

/// `end` must not be 0. Drawing again, unlike taking a remainder, favours no number.
pub(crate) fn uniform_below(end: &BigUint, rng: &mut Rng) -> BigUint {
    let digits = end.bits().div_ceil(32);
    loop {
        let random = BigUint::new((0..digits).map(|_| rng.roll() as u32).collect());
        let drawn = random >> (32 * digits - end.bits());
        if drawn < *end {
            return drawn;
        }
    }
}
