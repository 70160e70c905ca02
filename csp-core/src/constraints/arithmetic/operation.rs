//! The functions of two numbers: their values and their bounds.

use super::span::{Extent, Hull};
use super::{bounds, power};

/// The operands are the two arguments and the result.
#[derive(Clone, Copy)]
pub(crate) enum Operation {
    Times,
    Div,
    Modulo,
    Pow,
}

impl Operation {
    /// The result, if there is one and it fits an `i64`.
    #[inline]
    pub(super) fn apply(self, x: i64, y: i64) -> Option<i64> {
        match self {
            Self::Times => x.checked_mul(y),
            Self::Div => x.checked_div(y),
            Self::Modulo => x.checked_rem(y),
            Self::Pow => power::of(x, y),
        }
    }

    /// Bounds on the operands that keep every solution.
    #[inline]
    pub(super) fn hull(self, operands: [impl Extent; 3]) -> Hull {
        match self {
            Self::Times => bounds::by_signs(operands, true, bounds::product),
            Self::Div => bounds::by_signs(operands, true, bounds::quotient),
            Self::Modulo => bounds::by_signs(operands, false, bounds::remainder),
            Self::Pow => power::bounds(operands),
        }
    }
}
