//! From a model with no solution to a small set of its constraints with none.

use super::judge::{Effort, Groups, Judge, Verdict};
use crate::terms::Map;

/// The nodes allowed for each test in the first round. Tests that need more wait for the next,
/// so that one hard test does not hold up the easy ones.
const FIRST_BUDGET: u64 = 2_000;
const BUDGET_GROWTH: u64 = 8;
/// For a conflict up to this size, each member is left out in turn to look for a smaller one.
const MOST_RIVALS: usize = 24;
/// Each of those tests reads all the groups, and together they may read this many.
const RIVAL_EFFORT: usize = 1 << 16;
/// A larger conflict is not first made as small as propagation can still refute.
const MOST_PROPAGATED: usize = 256;

impl Judge<'_> {
    /// Of a model with no solution: groups that have none. If propagation refutes the model, they
    /// are few and it refutes them.
    pub fn suspects(&mut self) -> Groups {
        let all: Groups = (0..self.groups.len()).collect();
        for effort in [Effort::Written, Effort::Derived] {
            if let Verdict::Refuted(groups) = self.test(&all, effort) {
                return self.smallest(&all, groups, effort);
            }
        }
        all
    }

    /// Shrinks refuted groups until each is needed, and tells whether it got that far. Solving the
    /// whole model took so many `nodes`.
    pub fn minimize(&mut self, groups: &mut Groups, nodes: u64) -> bool {
        let (mut settled, mut budget) = (Map::default(), FIRST_BUDGET.max(nodes));
        // One core usually does away with most of them.
        if groups.len() == self.groups.len()
            && let Verdict::Refuted(core) =
                self.test(groups, Effort::Search(budget.saturating_mul(BUDGET_GROWTH)))
        {
            *groups = core;
        }
        while groups.iter().any(|it| !settled.contains_key(it)) && self.has_patience() {
            self.shrink(groups, Effort::Search(budget), &mut settled);
            budget = budget.saturating_mul(BUDGET_GROWTH);
        }
        groups.iter().all(|group| settled.get(group) == Some(&true))
    }

    /// The first failure that propagation meets need not be the simplest. Any other conflict lacks
    /// some member of this one, so it looks for one without each member in turn.
    fn smallest(&mut self, all: &Groups, mut best: Groups, effort: Effort) -> Groups {
        let trim = |judge: &mut Self, groups: &mut Groups| {
            if groups.len() <= MOST_PROPAGATED {
                judge.shrink(groups, effort, &mut Map::default());
            }
        };
        trim(self, &mut best);
        let mut tried = Groups::new();
        while (2..=MOST_RIVALS).contains(&best.len())
            && (tried.len() + 1) * all.len() <= RIVAL_EFFORT
            && self.has_patience()
            && let Some(&member) = best.difference(&tried).next()
        {
            tried.insert(member);
            if let Verdict::Refuted(mut rival) = self.test(&(all - &[member].into()), effort) {
                trim(self, &mut rival);
                best = std::cmp::min_by_key(best, rival, Groups::len);
            }
        }
        best
    }

    /// Drops groups while the rest stay refuted: twice as many at a time after each success.
    ///
    /// `settled` notes the groups that need no more tests: `true` for one that is needed, and `false`
    /// for one that cannot be judged, since without it the arithmetic could overflow.
    fn shrink(&mut self, groups: &mut Groups, effort: Effort, settled: &mut Map<usize, bool>) {
        let mut open: Vec<_> =
            groups.iter().rev().copied().filter(|it| !settled.contains_key(it)).collect();
        let mut count = 1;
        while let Some(&next) = open.last().filter(|_| self.has_patience()) {
            count = open.len().min(count);
            let rest = &*groups - &open[open.len() - count..].iter().copied().collect();
            match self.test(&rest, effort) {
                Verdict::Refuted(core) => {
                    open.retain(|group| core.contains(group));
                    (*groups, count) = (core, 2 * count);
                }
                _ if count > 1 => count /= 2,
                Verdict::Unknown => _ = open.pop(),
                verdict => {
                    settled.insert(next, matches!(verdict, Verdict::Solvable));
                    open.pop();
                }
            }
        }
    }
}
