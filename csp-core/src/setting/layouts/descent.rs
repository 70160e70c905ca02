//! Hill climbing, downhill.

/// Keeps each change that costs no more, until nothing is left of the cost or `patience` changes in
/// a row have not lowered it. Those that cost the same are what gets it across a plateau.
pub fn descend<T, E>(
    mut best: T,
    patience: usize,
    cost: impl Fn(&T) -> f64,
    mut changed: impl FnMut(&T) -> Result<Option<T>, E>,
) -> Result<T, E> {
    let mut idle = 0;
    while cost(&best) > 0.0 && idle < patience {
        idle += 1;
        if let Some(next) = changed(&best)?.filter(|it| cost(it) <= cost(&best)) {
            idle *= usize::from(cost(&next) == cost(&best));
            best = next;
        }
    }
    Ok(best)
}
