//! Random numbers for the constructions.

use fastrand::Rng;

/// Draws alike on every machine, which `Rng::usize` does not.
pub(super) fn below(bound: usize, rng: &mut Rng) -> usize {
    rng.u32(..bound as u32) as usize
}
