//! How far a search got, and what that took.

use std::time::Duration;

use super::Engine;

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The question is answered, perhaps by there being no solution.
    Complete,
    /// As many solutions were found as were asked for. There may be more.
    SolutionLimit,
    /// The node limit was reached.
    NodeLimit,
    /// The time limit was reached.
    TimeLimit,
    /// A [`CancelHandle`](crate::CancelHandle) or the caller's own callback stopped it.
    Cancelled,
    /// The search would have needed more memory than it may use.
    MemoryLimit,
    /// The count is beyond a `u64`. [`count_exact`](crate::Solver::count_exact) gives it.
    Overflow,
    /// The best solution is as near to the proved bound as was asked for. It may not be the optimum.
    GapLimit,
}

/// The effort that a search took, over all its threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The method that answered or, if none did, the one that worked most.
    pub engine: Engine,
    /// Solutions reported.
    pub solutions: u64,
    /// Branches taken, and states visited in a count by merging.
    pub nodes: u64,
    /// Branches that propagation refuted.
    pub failures: u64,
    /// Runs of a propagator. In the lanes, one run serves many nodes.
    pub propagations: u64,
    /// Restarts.
    pub restarts: u64,
    /// Nogoods learned from conflicts.
    pub nogoods: u64,
    /// When optimising, what has been proved of the objective: no solution is better than this. It
    /// is the best solution's own value once the outcome is complete.
    pub bound: Option<i64>,
    /// The most choices open at once. The lanes do not track it.
    pub peak_depth: u64,
    /// Wall-clock time since the question was asked.
    pub elapsed: Duration,
    /// For a [`Shard`](crate::Shard), a fingerprint of the problem and of how it was split. Shards
    /// whose fingerprints differ may overlap or leave gaps, and must not be added up.
    pub split: Option<u64>,
}

impl Statistics {
    /// Adds the nodes, failures, propagations, restarts and nogoods of another search, such as
    /// another shard, and keeps the greater depth.
    pub fn absorb(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.failures += other.failures;
        self.propagations += other.propagations;
        self.nogoods += other.nogoods;
        self.restarts += other.restarts;
        self.peak_depth = self.peak_depth.max(other.peak_depth);
    }
}
