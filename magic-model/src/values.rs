//! The numbers that fill a square.

use std::fmt;

use crate::PuzzleError;
use crate::limits::MAX_MAGNITUDE;

/// Different integers, in ascending order.
///
/// ```
/// use magic_model::Values;
///
/// let primes = Values::new([17, 89, 71, 113, 59, 5, 47, 29, 101])?;
/// assert_eq!(primes.rank(17), Some(1));
/// assert_eq!(Values::new(0..=15)?.to_string(), "0 to 15");
/// # Ok::<(), magic_model::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Values(Vec<i64>);

impl Values {
    /// The given numbers, which must all differ and be within ±(2³¹ − 1).
    pub fn new(values: impl IntoIterator<Item = i64>) -> Result<Self, PuzzleError> {
        let mut values: Vec<i64> = values.into_iter().collect();
        values.sort_unstable();
        if let Some(&huge) =
            values.iter().find(|value| !(-MAX_MAGNITUDE..=MAX_MAGNITUDE).contains(value))
        {
            return Err(PuzzleError::HugeValue(huge));
        }
        match values.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(PuzzleError::RepeatedValue(pair[0])),
            None => Ok(Self(values)),
        }
    }

    /// The values, smallest first.
    pub fn as_slice(&self) -> &[i64] {
        &self.0
    }

    /// How many values are smaller than `value`, if it is one of them.
    #[inline]
    pub fn rank(&self, value: i64) -> Option<usize> {
        // Values are nearly always consecutive, and every cell of every solution comes through here.
        let guess = value.wrapping_sub(*self.0.first()?) as usize;
        if self.0.get(guess) == Some(&value) {
            Some(guess)
        } else {
            self.0.binary_search(&value).ok()
        }
    }

    pub(crate) fn total(&self) -> i64 {
        self.0.iter().sum()
    }

    /// The common sum of the k-th smallest and k-th largest value, if there is one.
    pub(crate) fn pair_sum(&self) -> Option<i64> {
        let mut sums = self.0.iter().zip(self.0.iter().rev()).map(|(low, high)| low + high);
        let first = sums.next()?;
        sums.all(|sum| sum == first).then_some(first)
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = self.0.chunk_by(|low, high| low + 1 == *high).map(|run| match run {
            [first, .., last] => format!("{first} to {last}"),
            _ => run[0].to_string(),
        });
        f.write_str(&runs.collect::<Vec<_>>().join(", "))
    }
}
