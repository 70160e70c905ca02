//! The integers that a sum is computed in.

use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

/// `i64` where that cannot overflow, and else `i128`.
pub(crate) trait Number:
    Copy
    + Ord
    + From<i64>
    + Into<i128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + Neg<Output = Self>
    + Send
    + 'static
{
    const FITS_A_CELL: bool;

    /// The number must fit.
    fn narrowed(number: i128) -> Self;
}

impl Number for i64 {
    const FITS_A_CELL: bool = true;

    fn narrowed(number: i128) -> Self {
        number as Self
    }
}

impl Number for i128 {
    const FITS_A_CELL: bool = false;

    fn narrowed(number: i128) -> Self {
        number
    }
}
