//! Whether values are pairwise different.

use smallvec::SmallVec;

pub(crate) fn is_satisfied(values: &[i64]) -> bool {
    let mut sorted = SmallVec::<[i64; 16]>::from_slice(values);
    sorted.sort_unstable();
    sorted.windows(2).all(|pair| pair[0] != pair[1])
}
