//! Operations that follow from the others. They only prune, so a strategy may do without them.

use super::rows::RowId;
use super::sums::Equation;

/// Each row, and how far up its mask is shifted to line up with the others.
pub type Aligned = Vec<(RowId, u32)>;

/// A sum has at most so many runs.
pub const MAX_RUNS: usize = 8;

/// Some of what has been derived from the problem.
#[derive(Clone, Default, PartialEq)]
pub struct Extras {
    pub equations: Vec<Equation>,
    pub sums: Vec<DistinctSum>,
    pub sets: Vec<Sets>,
    pub overlaps: Vec<Overlap>,
    /// The rows whose bounds these use, and the program does not.
    pub bounded: Vec<RowId>,
}

/// The places of the runs and of the other rows add up to the total.
#[derive(Clone, PartialEq)]
pub struct DistinctSum {
    pub runs: Vec<Run>,
    pub plus: Vec<RowId>,
    pub minus: Vec<RowId>,
    pub total: i64,
}

/// The members take one of the sets.
#[derive(Clone, PartialEq)]
pub struct Sets {
    pub run: Run,
    pub sets: Vec<u64>,
}

/// Each of these values occurs on both sides or on neither.
#[derive(Clone, PartialEq)]
pub struct Overlap {
    pub sides: [Aligned; 2],
    pub values: u64,
}

/// The members take different values, and none that a peer takes.
#[derive(Clone, PartialEq)]
pub struct Run {
    pub is_negative: bool,
    pub members: Aligned,
    pub peers: Aligned,
}

impl Extras {
    pub fn cost(&self) -> u64 {
        let run = |it: &Run| 50 + 36 * it.members.len() + 4 * it.peers.len();
        let sum = |it: &DistinctSum| {
            it.runs.iter().map(run).sum::<usize>() + 10 * (it.plus.len() + it.minus.len())
        };
        let sets = |Sets { run, sets }: &Sets| {
            (sets.len() + 2) * (8 + 4 * run.members.len()) + 4 * run.peers.len()
        };
        let overlap = |it: &Overlap| 6 * (it.sides[0].len() + it.sides[1].len());
        let costs = (self.sums.iter().map(sum))
            .chain(self.sets.iter().map(sets))
            .chain(self.overlaps.iter().map(overlap));
        (costs.sum::<usize>() + 18 * self.bounded.len()) as u64
            + self.equations.iter().map(Equation::cost).sum::<u64>()
    }
}
