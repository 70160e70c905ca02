//! What is left of an all-different: the taken values that an unread operand could still want.

use crate::Domain;
use crate::constraints::residue::{Reading, Residue, State, Tie};

/// With more values than this, a state lists those that are taken. Otherwise it is a mask.
const MAX_MASKED: u64 = 512;

#[derive(Default)]
pub(crate) struct Taken {
    exceptions: Domain,
    /// The values that may be taken once, in ascending order, if states are masks.
    values: Option<Vec<i64>>,
    /// By step: the mask of the values that later operands have.
    wanted: Vec<[i64; MAX_MASKED as usize / 64]>,
    /// By step: how many later operands need one of them.
    needed: Vec<u32>,
}

impl Taken {
    pub fn new(exceptions: Domain) -> Self {
        Self { exceptions, ..Self::default() }
    }

    fn few_values(&self, domains: &[Domain]) -> Option<Vec<i64>> {
        let all = Domain::from_ranges(domains.iter().flat_map(Domain::ranges));
        let values = all.difference(&self.exceptions);
        (values.len() <= MAX_MASKED).then(|| values.iter().collect())
    }
}

impl Residue for Taken {
    fn ties(&self, domains: &[Domain]) -> Vec<Tie> {
        let places = 0..domains.len();
        let Some(values) = self.few_values(domains) else {
            return vec![Tie::among(places, f64::INFINITY)];
        };
        let takers = |&value| places.clone().filter(move |&place| domains[place].contains(value));
        let open = domains.iter().filter(|domain| domain.len() > 1).count();
        let choices: usize = values.iter().map(|value| takers(value).count()).sum();
        // Where most operands have most values, it matters only how many have been read.
        if 3 * choices > 2 * open * values.len() {
            let subsets = (1..values.len()).fold(1.0, |subsets, _| 2.0 * subsets);
            return vec![Tie::among(places, subsets)];
        }
        values.iter().map(|value| Tie::counting(takers(value), 2.0)).collect()
    }

    fn pairs_listed(&self, domains: &[Domain]) -> u64 {
        self.few_values(domains).map_or(0, |values| (values.len() * domains.len()) as u64)
    }

    fn begin(&mut self, reading: &Reading) -> State {
        self.values = self.few_values(&reading.domains);
        let Some(values) = &self.values else { return Vec::new() };
        self.wanted = reading.after_each([0; _], |mut mask, place| {
            for (bit, &value) in values.iter().enumerate() {
                mask[bit / 64] |= i64::from(reading.domains[place].contains(value)) << (bit % 64);
            }
            mask
        });
        self.needed = reading.after_each(0, |needed, place| {
            needed + u32::from(reading.domains[place].intersection(&self.exceptions).is_empty())
        });
        vec![0; values.len().div_ceil(64)]
    }

    fn read(&mut self, _: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        let Some(values) = &self.values else {
            let Err(at) = state.binary_search(&value) else { return false };
            if !self.exceptions.contains(value) {
                state.insert(at, value);
            }
            return true;
        };
        // The values seldom have gaps.
        let guess = value.wrapping_sub(values.first().copied().unwrap_or(0)) as usize;
        let bit = if values.get(guess) == Some(&value) {
            Ok(guess)
        } else {
            values.binary_search(&value)
        };
        if let Ok(bit) = bit {
            if state[bit / 64] >> (bit % 64) & 1 == 1 {
                return false;
            }
            state[bit / 64] |= 1 << (bit % 64);
        }
        let mut free = 0;
        for (taken, wanted) in state.iter_mut().zip(&self.wanted[step]) {
            *taken &= wanted;
            free += (wanted ^ *taken).count_ones();
        }
        free >= self.needed[step]
    }
}
