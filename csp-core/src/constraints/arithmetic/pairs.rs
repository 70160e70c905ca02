//! Domain consistency for an operation whose arguments have few values.

use smallvec::SmallVec;

use super::operation::Operation;
use crate::kernel::{Propagated, Rest, Store, View};

#[derive(Default)]
pub(super) struct Pairs {
    /// Each value of the second argument, and whether it has a support.
    seconds: SmallVec<[(i64, bool); 2]>,
    results: SmallVec<[i64; 4]>,
}

impl Pairs {
    /// The most pairs of arguments that are worth trying.
    pub const MAX: u64 = 128;
    /// So few cost no more than bounds do.
    const FEW: u64 = 8;

    /// Where the result has more values than either argument, trying the pairs mostly punches holes in it.
    /// Those seldom prune, and they make reasons long.
    pub fn are_worth_trying([x, y, z]: [View; 3], is_asked: bool, store: &Store) -> bool {
        let pairs = store.size(x).saturating_mul(store.size(y));
        let prunes = || store.size(z) <= store.size(x).max(store.size(y));
        pairs <= Self::FEW || (pairs <= Self::MAX && (is_asked || prunes()))
    }

    pub fn try_all(
        &mut self,
        operation: Operation,
        [x, y, z]: [View; 3],
        store: &mut Store,
    ) -> Propagated {
        let Self { seconds, results } = self;
        results.clear();
        seconds.clear();
        seconds.extend(store.values(y).map(|value| (value, false)));
        store.spend(seconds.len() * store.size(x) as usize)?;
        store.retain(x, |store, first| {
            let known = results.len();
            for (second, is_supported) in seconds.iter_mut() {
                if let Some(result) = operation.apply(first, *second)
                    && store.contains(z, result)
                {
                    *is_supported = true;
                    results.push(result);
                }
            }
            results.len() > known
        })?;
        for &(second, _) in seconds.iter().filter(|(_, is_supported)| !is_supported) {
            store.remove(y, second)?;
        }
        results.sort_unstable();
        store.keep_listed(z, results.iter().copied())?;
        let all_hold = store.is_fixed(z) && results.len() as u64 == store.size(x) * store.size(y);
        Ok(if all_hold { Rest::Entailed } else { Rest::Fixpoint })
    }
}
