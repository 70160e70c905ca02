use fastrand::Rng;

/// Shuffles alike on every machine. `Rng::shuffle` draws `usize`s, whose width differs.
pub(crate) fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    (1..items.len()).for_each(|at| items.swap(at, rng.u32(..=at as u32) as usize));
}
