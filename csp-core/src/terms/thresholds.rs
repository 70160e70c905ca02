//! The sizes at which the solver changes its ways. Tests pass in small ones, so that models which
//! brute force can check take the paths of large models.

/// Work is in steps, of which some 200,000 take a millisecond.
#[derive(Clone, Copy)]
pub(crate) struct Thresholds {
    /// The first method's head start. Most small searches end within it.
    pub head_start: u64,
    /// A change of method costs the caches their contents, so no turn is shorter.
    pub min_turn: u64,
    /// News from other threads is heard only between turns, so none is longer.
    pub max_turn: u64,
    /// A propagation of more steps, beside a thousand runs of each propagator, is likely to be
    /// creeping round a loop.
    pub long_propagation: u64,
    /// A race remembers so many solutions. By then the fastest method is plain, and goes on alone.
    pub max_seen: u64,
    /// With more solutions than this, threads gain more from dividing the space than from sharing
    /// what they learn.
    pub max_seen_by_threads: usize,
    /// Half of the nogoods are deleted when there are so many, and then at a tenth more each time.
    pub first_nogood_limit: usize,
    /// The conflicts in the shortest run between two restarts.
    pub restart_conflicts: u64,
    /// So many solutions are each ruled out by a clause, which leaves the search free.
    pub max_blocked: u32,
    /// The work before totals are sought, which would not repay a shorter search.
    pub totals_delay: u64,
    /// The work before the methods that only optimise join, and the longer one before that which only
    /// improves solutions. Most optima of puzzles are proved sooner.
    pub specialist_delays: [u64; 2],
    /// After so much work with no solution, learning also searches from its fullest assignment.
    pub first_solution_delay: u64,
    /// A system of parities that leaves over a quarter of its variables free skips so many wakes
    /// after its first run. Elimination would slow a short search down.
    pub elimination_delay: u64,
    /// From so many terms, following each change of a sum costs less than a pass over them.
    pub long_sum: usize,
    /// Learning gives a long count a subtotal for so many Booleans. Smaller ones cost more to keep up
    /// than their nogoods gain.
    pub subtotal_terms: usize,
    /// Up to so many successors of each node are listed, so that a search of a grid takes linear time.
    pub listed_successors: u64,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self {
            head_start: 3 << 18,
            min_turn: 1 << 15,
            max_turn: 1 << 22,
            long_propagation: 1 << 22,
            max_seen: 1 << 12,
            max_seen_by_threads: 16,
            first_nogood_limit: 4_000,
            restart_conflicts: 50,
            max_blocked: 256,
            totals_delay: 1 << 24,
            specialist_delays: [1 << 21, 1 << 25],
            first_solution_delay: 1 << 25,
            elimination_delay: 1 << 16,
            long_sum: 40,
            subtotal_terms: 8,
            listed_successors: 16,
        }
    }
}
