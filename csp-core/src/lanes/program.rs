//! A problem as the lane engine sees it: rows of bit masks, and operations on them.

use crate::kernel::Var;

/// The index of a row. A row holds one open variable's domain for each node.
pub(super) type RowId = u32;

/// A branching key has this many bits for the row.
pub(super) const ROW_BITS: u32 = 10;

#[derive(Default)]
pub(crate) struct Program {
    /// If not, propagation at the root failed and nothing else here means anything.
    pub(super) is_viable: bool,

    pub(super) rows: Vec<RowInfo>,
    /// By `Var`: its row, unless it is fixed at the root.
    pub(super) row_of: Vec<Option<RowId>>,
    /// By `Var`: its value if it is fixed at the root.
    pub(super) constants: Vec<i64>,
    /// Whether some row or group needs more than 32 bits.
    pub(super) is_wide: bool,
    pub(super) groups: Vec<Group>,
    pub(super) equations: Vec<Equation>,
    pub(super) comparisons: Vec<Comparison>,
    /// The rows that equations and comparisons use.
    pub(super) bounded: Vec<RowId>,
    pub(super) distances: Vec<Distance>,
    pub(super) differences: Vec<Difference>,
    pub(super) relations: Vec<Relation>,
    pub(super) tables: Vec<Table>,
    /// Each row that is determined once the others of some list are, with that list.
    pub(super) functions: Vec<(RowId, Vec<RowId>)>,
    /// The rows of each constraint.
    pub(super) scopes: Vec<Vec<RowId>>,
    /// Every row, in an order that completes constraints early.
    pub(super) closing_order: Vec<RowId>,
}

#[derive(Clone, Copy)]
pub(super) struct RowInfo {
    /// `None` for a row that only mirrors another, so that an all-different can shift it.
    pub var: Option<Var>,
    /// The value of bit 0.
    pub base: i64,
    /// The domain at the root.
    pub mask: u64,
}

/// An all-different. Shifting each row up puts equal values on the same bit.
pub(super) struct Group {
    pub members: Vec<(RowId, u32)>,
    pub is_shifted: bool,
    /// Whether there are so few spare values that counting them may prune.
    pub is_tight: bool,
}

/// `Σ plus − Σ minus = total`, over the places of the bits.
#[derive(Clone, PartialEq)]
pub(super) struct Equation {
    pub plus: Vec<RowId>,
    pub minus: Vec<RowId>,
    pub total: i64,
    /// Whether some group keeps any two of the rows off the same bit.
    pub is_distinct: bool,
}

/// `Σ weight · row` is equal to, or at most, `total`, over the places of the bits.
pub(super) struct Comparison {
    pub terms: Vec<Weighted>,
    pub is_equality: bool,
    pub total: i64,
    pub must_hold: Guard,
    pub must_fail: Guard,
}

#[derive(Clone, Copy)]
pub(super) struct Weighted {
    pub row: RowId,
    pub weight: i64,
    /// `2^RECIPROCAL_BITS / |weight|`, rounded up: vectors cannot divide.
    pub reciprocal: i64,
}

pub(super) const RECIPROCAL_BITS: u32 = 25;

#[derive(Clone, Copy)]
pub(super) enum Guard {
    Never,
    Always,
    /// When the row has just this bit.
    When(RowId, u64),
}

/// `z = |x − y|`, where `x` and `y` share a base and bit 0 of `z` stands for `shift`.
pub(super) struct Distance {
    pub x: RowId,
    pub y: RowId,
    pub z: RowId,
    pub shift: i32,
}

/// `var = x − y`. It has no row, and gets its value when a solution is read.
#[derive(Clone, Copy)]
pub(super) struct Difference {
    pub var: Var,
    pub x: Var,
    pub y: Var,
}

/// Any constraint on two rows, as a union of shapes in the grid of their values.
pub(super) struct Relation {
    pub x: RowId,
    pub y: RowId,
    pub shapes: Shapes,
}

#[derive(Clone, Default)]
pub(super) struct Shapes {
    pub diagonals: Vec<Diagonal>,
    /// Diagonals between `y` and the reversal of `x` as a 64-bit word.
    pub antidiagonals: Vec<Diagonal>,
    /// Any of these `x` with any of these `y`.
    pub blocks: Vec<(u64, u64)>,
}

/// Each bit of `ys` goes with the bit of `x` that lies `offset` places lower.
#[derive(Clone, Copy)]
pub(super) struct Diagonal {
    pub ys: u64,
    pub offset: i32,
}

/// Any constraint on a few rows, as a union of boxes: a box allows every combination of its masks.
pub(super) struct Table {
    pub rows: Vec<RowId>,
    /// One mask for each row, box after box.
    pub boxes: Vec<u64>,
}

/// The places of the bits of a mask, in ascending order.
pub(super) fn places(mask: u64) -> impl Iterator<Item = u32> {
    let rests = std::iter::successors(Some(mask), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(u64::trailing_zeros)
}

impl Equation {
    /// Each term's weight is 1 or −1.
    pub fn new(terms: impl Iterator<Item = (i64, RowId)> + Clone, total: i64) -> Self {
        let with = |sign| terms.clone().filter(|term| term.0 == sign).map(|term| term.1).collect();
        Self { plus: with(1), minus: with(-1), total, is_distinct: false }
    }

    pub fn rows(&self) -> impl Iterator<Item = RowId> + '_ {
        self.plus.iter().chain(&self.minus).copied()
    }

    pub fn note_groups(&mut self, groups: &[Group]) {
        let covers = |group: &Group| self.rows().all(|row| group.members.contains(&(row, 0)));
        self.is_distinct = groups.iter().any(covers);
    }

    pub fn cost(&self) -> u64 {
        28 + 15 * self.rows().count() as u64
    }
}

impl Program {
    /// About how many vector instructions one sweep takes, without what strategies add.
    pub(super) fn cost(&self) -> u64 {
        let members: usize = self.groups.iter().map(|group| group.members.len()).sum();
        let terms: usize = self.comparisons.iter().map(|it| it.terms.len() + 1).sum();
        let shapes = self.relations.iter().map(|Relation { shapes, .. }| {
            2 + shapes.diagonals.len() + shapes.antidiagonals.len() + shapes.blocks.len()
        });
        let cells: usize = self.tables.iter().map(|table| table.boxes.len()).sum();
        let rows = 30 * self.rows.len() + 18 * self.bounded.len() + 80 * self.distances.len();
        let rest = 8 * members + 25 * terms + 8 * shapes.sum::<usize>() + 6 * cells;
        (rows + rest) as u64 + self.equations.iter().map(Equation::cost).sum::<u64>()
    }
}
