//! A constraint on integers that can only be tried.

use std::sync::Arc;

use csp_core::{Change, Conflict, Operands, Propagator};

use super::formula::Formula;
use super::predicates::Sign;
use crate::program::Guard;

/// The last open operand has its values tried if there are at most this many.
const MAX_VALUES: u64 = 1 << 16;

/// Its operands are the formula's integers and then the guard, if there is one.
#[derive(Clone)]
pub struct Test {
    pub(super) formula: Arc<Formula>,
    /// Without one, the formula only has to be defined.
    pub(super) sign: Option<Sign>,
    pub(super) guard: Guard,
    pub(super) holds_if_undefined: bool,
}

impl Propagator for Test {
    fn is_satisfied(&self, values: &[i64]) -> bool {
        let (integers, guard) = values.split_at(self.formula.integers.len());
        let value = self.formula.sign(integers);
        let holds = self.sign.map_or(value.is_finite(), |sign| sign.fits(value))
            || (self.holds_if_undefined && value.is_nan())
            || (self.sign == Some(Sign::Bounded) && self.formula.may_be_at_bound(integers));
        match self.guard {
            Guard::Always => holds,
            Guard::Iff(_) => holds == (guard == [1]),
            Guard::If(_) => holds || guard == [0],
        }
    }

    fn propagate(&self, operands: &mut Operands) -> Result<(), Conflict> {
        let mut open = (0..operands.len()).filter(|&place| operands.value(place).is_none());
        let (Some(last), None) = (open.next(), open.next()) else { return Ok(()) };
        if operands.size(last) > MAX_VALUES {
            return Ok(());
        }
        let mut values: Vec<_> = (0..operands.len()).map(|place| operands.min(place)).collect();
        operands.retain(last, |_, value| {
            values[last] = value;
            self.is_satisfied(&values)
        })
    }

    fn wakes_on(&self) -> Change {
        Change::Bounds
    }

    fn kind(&self) -> &'static str {
        "floats"
    }
}
