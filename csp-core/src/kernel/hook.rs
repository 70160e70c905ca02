use super::{Change, Decision, Literal, Store, Var};
use crate::Engine;

/// Watches a search. The search loop is generic over it, so `NoHook` costs nothing.
///
/// Depth is the number of open choices. A choice's first branch is one deeper than the node
/// that made it; its second branch, a refutation, is back at that node's depth.
pub(crate) trait Hook: Send {
    /// Search begins, from the problem's compiled domains or what earlier starts have left of them.
    fn started(&mut self, _store: &Store) {}

    /// `decision` is about to be applied, and `depth` is the depth after it.
    fn deciding(&mut self, _decision: Decision, _reason: Motive, _depth: usize) {}

    /// A propagator of the compiled constraint with this index is about to run.
    fn running(&mut self, _constraint: usize) {}

    /// It has run and made `changes`. A domain that it would have emptied is left as it was.
    fn ran(
        &mut self,
        _constraint: usize,
        _store: &Store,
        _changes: &[(Var, Change)],
        _failed: bool,
    ) {
    }

    /// A conflict has shown that these literals cannot all hold. A jump back follows.
    fn learned(&mut self, _nogood: &dyn Fn() -> Vec<Literal>) {}

    /// All literals of a nogood but the first hold. It has ruled that one out, or else `failed`.
    fn nogood_ran(&mut self, _nogood: &dyn Fn() -> Vec<Literal>, _store: &Store, _failed: bool) {}

    /// Searches take turns, and the calls from now on are those of the one with this number. It is
    /// where it was when its last turn ended, or has yet to start.
    fn switched(&mut self, _search: usize, _engine: Engine) {}

    /// The search has a constraint of its own under this number: the terms total at most `limit`,
    /// which follows from those other constraints.
    fn combined(
        &mut self,
        _constraint: usize,
        _terms: &[(i64, Var)],
        _limit: i128,
        _from: &[usize],
    ) {
    }

    /// The search is about to take back choices that have not failed.
    fn restarting(&mut self) {}

    /// The current node has no solution, by the last propagator, nogood or decision, or else since
    /// bounds were running round a loop.
    fn failed(&mut self) {}

    /// The domains are as they were just before the choice that led to `depth + 1`.
    fn backtracked(&mut self, _store: &Store, _depth: usize) {}

    /// Every variable is fixed and every constraint holds.
    fn solved(&mut self, _store: &Store) {}

    /// The same, but another search has reported this solution, or one that is as good.
    fn repeated(&mut self) {}

    /// The solution that the search is at is about to be ruled out, as a failure.
    fn excluding(&mut self) {}

    /// The search has nothing left of what it was started on.
    fn exhausted(&mut self) {}
}

/// Why search narrows a domain by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motive {
    /// The first branch of a choice.
    Choice,
    /// The second branch, after the first has been explored.
    Refutation,
    /// A given, or a limit of the piece being searched.
    Assumption,
    /// The objective must improve on the best solution so far.
    Improvement,
}

pub(crate) struct NoHook;

impl Hook for NoHook {}
