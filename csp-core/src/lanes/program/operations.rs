//! The operations of a sweep, other than sums.

use std::ops::Range;

use super::rows::RowId;
use crate::constraints::parts::Apply;

/// A Boolean as some bits of a row: it is true if the row takes one of `yes`.
#[derive(Clone, Copy)]
pub struct Literal {
    pub row: RowId,
    pub yes: u64,
    pub no: u64,
}

impl Literal {
    pub fn negation(self) -> Self {
        Self { row: self.row, yes: self.no, no: self.yes }
    }
}

/// When an operation must hold, or must fail.
#[derive(Clone, Copy)]
pub enum Guard {
    Never,
    Always,
    When(Literal),
}

/// An all-different. Shifting each row up puts equal values on the same bit.
pub struct Group {
    pub members: Vec<(RowId, u32)>,
    pub is_shifted: bool,
    /// Whether there are so few spare values that counting them may prune.
    pub is_tight: bool,
}

/// Some literal is true.
pub struct Clause {
    pub literals: Vec<Literal>,
    pub must_hold: Guard,
    pub must_fail: Guard,
}

/// The bit of `y` lies `shift` places above that of `x`.
pub struct Likeness {
    pub x: RowId,
    pub y: RowId,
    pub shift: u32,
    pub must_hold: Guard,
    pub must_fail: Guard,
}

/// `value` equals the item that `index` picks.
pub struct Selection {
    pub index: RowId,
    pub value: RowId,
    pub picks: Vec<Pick>,
}

/// At these bits of the index, the value is the item shifted `up` and then `down`.
pub struct Pick {
    pub indices: u64,
    pub item: RowId,
    pub up: u32,
    pub down: u32,
}

/// A span that is a function of a row.
pub struct Lookup {
    pub row: RowId,
    pub span: RowId,
    /// In ascending order: each place of the span, with the bits of the row that give it.
    pub levels: Vec<(u64, u64)>,
}

/// `offset ± place`, for a row or a span.
#[derive(Clone, Copy)]
pub struct Number {
    pub row: RowId,
    pub is_negated: bool,
    pub offset: i64,
}

pub struct Greatest {
    pub result: Number,
    pub items: Vec<Number>,
}

/// A function that vectors cannot compute. It is called for each lane that has both inputs fixed.
pub struct Call {
    pub inputs: [Number; 2],
    pub result: Number,
    pub apply: Apply,
}

/// `z = |x − y|`, where `x` and `y` share a base and bit 0 of `z` stands for `shift`.
pub struct Distance {
    pub x: RowId,
    pub y: RowId,
    pub z: RowId,
    pub shift: i32,
}

/// Any constraint on two rows, as a union of shapes in the grid of their values.
pub struct Relation {
    pub x: RowId,
    pub y: RowId,
    pub shapes: Shapes,
}

#[derive(Clone, Default)]
pub struct Shapes {
    pub diagonals: Vec<Diagonal>,
    /// Diagonals between `y` and the reversal of `x` as a 64-bit word.
    pub antidiagonals: Vec<Diagonal>,
    /// Any of these `x` with any of these `y`.
    pub blocks: Vec<(u64, u64)>,
}

/// Each bit of `ys` goes with the bit of `x` that lies `offset` places lower.
#[derive(Clone, Copy)]
pub struct Diagonal {
    pub ys: u64,
    pub offset: i32,
}

/// Any constraint on a few rows, as a union of boxes: a box allows every combination of its masks.
pub struct Table {
    pub rows: Vec<RowId>,
    /// One mask for each row, box after box.
    pub boxes: Vec<u64>,
}

/// The rows must spell a path from the start to the end, one layer after the other.
#[derive(Default)]
pub struct Diagram {
    /// Each layer's row, and its places in `labels`.
    pub layers: Vec<(RowId, Range<usize>)>,
    /// Some bits of a layer's row.
    pub labels: Vec<u64>,
    /// In the order of their layers.
    pub steps: Vec<Step>,
    pub states: usize,
}

impl Diagram {
    pub const START: usize = 0;
    pub const END: usize = 1;
}

/// It can be taken if the row has one of the label's bits.
#[derive(Clone, Copy)]
pub struct Step {
    pub from: u16,
    pub to: u16,
    pub label: u16,
}
