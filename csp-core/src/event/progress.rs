//! How long a depth-first search may still take.

use super::search::EventSearch;
use crate::method::Question;

/// Until a search has failed this often, it may well go straight to a solution.
const FEW_FAILURES: u64 = 256;
/// One that keeps refuting choices within this depth is on its way to the end, however much of the
/// tree seems to be left.
const NEAR_THE_TOP: usize = 3;
/// After either sign it expects to need so many times its work so far, or just as much again under
/// a branching that must be followed. That grows once the sign has been wrong for about a second.
const PROMISE: f64 = 16.0;
const FADING: f64 = (1 << 27) as f64;

/// When optimising, later branches are smaller than their share, as they start under a better bound.
const LATER_BRANCHES: f64 = 0.25;

/// Where a search stood at the start of a spell, in which its work doubles.
#[derive(Clone, Copy)]
struct Spell {
    spent: u64,
    /// The share of the tree.
    left: f64,
    /// The least depth at which it refuted a choice within the spell.
    shallowest: usize,
}

/// Only the last two spells count, as a search can be stuck after a good start.
pub(super) struct Progress([Spell; 2]);

impl Progress {
    pub fn new(spent: u64) -> Self {
        Self([Spell { spent, left: 1.0, shallowest: usize::MAX }; 2])
    }

    /// The work to come on its piece, if it can tell.
    pub fn forecast(&mut self, search: &mut EventSearch, question: &Question) -> Option<f64> {
        let (spent, left) = (search.store().meter.spent(), search.share_left());
        let [earlier, latest] = &mut self.0;
        latest.shallowest = latest.shallowest.min(search.take_shallowest());
        if spent / 2 >= latest.spent {
            *earlier = *latest;
            *latest = Spell { spent, left: left.unwrap_or(1.0), shallowest: usize::MAX };
        }
        let shrinkage = if question.goal.objective().is_some() { LATER_BRANCHES } else { 1.0 };
        let pace = |left: f64| shrinkage * (spent - earlier.spent) as f64 / (earlier.left - left);
        let by_share = left.map(|it| if it < earlier.left { it * pace(it) } else { f64::INFINITY });
        let is_promising = search.statistics().failures < FEW_FAILURES
            || earlier.shallowest.min(latest.shallowest) <= NEAR_THE_TOP;
        let promise = if question.is_ordered { 1.0 } else { PROMISE };
        let by_signs =
            is_promising.then_some(promise * spent as f64 * (1.0 + spent as f64 / FADING));
        by_share.into_iter().chain(by_signs).reduce(f64::min)
    }
}
