//! Which rows share an all-different, as sets of bits.

/// A bit for each row.
pub(super) type Rows = u128;

pub(super) const MAX_VALUES: usize = 16;

pub(super) struct Peers {
    /// By row: the others that share a group with it, and a bit for each of its `full` groups.
    pub of_row: Vec<(Rows, u64)>,
    /// The groups in which each value must be taken.
    pub full: Vec<Rows>,
    /// By value: a bit for each full group that has it.
    pub wanted: [u64; MAX_VALUES],
    pub values: usize,
}
