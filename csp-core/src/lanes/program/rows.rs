//! Rows of bit masks, and where in them each variable has its value.

use crate::constraints::algorithms::ones;
use crate::kernel::Var;

/// The index of a row. A row holds one open variable's domain for each node.
pub type RowId = u32;

#[derive(Clone, Copy)]
pub struct RowInfo {
    /// The variable of the problem whose value is `base` plus the place of the row's bit, if any.
    pub var: Option<Var>,
    pub base: i64,
    /// The domain at the root.
    pub mask: u64,
    pub is_span: bool,
}

/// Where a variable's value is found.
#[derive(Clone, Copy)]
pub enum Home {
    Constant,
    Row(RowId),
    /// These two have a place in `Program::spans` or `Program::images`.
    Span(usize),
    Image(usize),
    Difference,
}

/// A row for more values than a mask holds. A node keeps only its bounds, counted from the row's
/// base. Its mask has a bit for each half of them, so that choosing a value bisects it.
#[derive(Clone, Copy)]
pub struct Span {
    pub row: RowId,
    pub var: Option<Var>,
    /// The high bound at the root.
    pub width: u64,
}

impl Span {
    pub const LOWER_HALF: u64 = 0b01;
    pub const UPPER_HALF: u64 = 0b10;

    pub fn mask(low: u64, high: u64) -> u64 {
        if low < high { Self::LOWER_HALF | Self::UPPER_HALF } else { u64::from(low == high) }
    }
}

/// A variable that is a function of one row, and takes no room of its own.
pub struct Image {
    pub var: Var,
    pub row: RowId,
    /// By place.
    pub values: Vec<i64>,
}

/// `var = x − y`. It has no row, and gets its value when a solution is read.
#[derive(Clone, Copy)]
pub struct Difference {
    pub var: Var,
    pub x: Var,
    pub y: Var,
}

/// The places of the bits of a mask, in ascending order.
pub fn places(mask: u64) -> impl Iterator<Item = u32> + Clone {
    ones(mask).map(|place| place as u32)
}

/// The bits of a mask whose places pass a test.
pub fn bits_where(mask: u64, mut passes: impl FnMut(usize) -> bool) -> u64 {
    places(mask).fold(0, |bits, place| bits | u64::from(passes(place as usize)) << place)
}
