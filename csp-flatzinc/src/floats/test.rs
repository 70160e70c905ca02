//! A constraint on integers that can only be tried.

use std::sync::Arc;

use csp_core::{Change, Conflict, Operands, Propagator};

use super::formula::{Formula, give_up};
use super::sign::Sign;
use super::written::Written;
use crate::program::Guard;

/// The last open operand has its values tried if there are at most this many.
const MAX_VALUES: u64 = 1 << 16;

/// Its operands are the formula's integers and then the guard, if there is one.
#[derive(Clone)]
pub struct Test {
    pub(super) formula: Arc<Formula>,
    /// See [`Formula::rival`].
    pub(super) rival: Option<Arc<(Written, Formula)>>,
    /// Without one, the formula only has to be defined.
    pub(super) sign: Option<Sign>,
    pub(super) guard: Guard,
    pub(super) holds_if_undefined: bool,
}

impl Test {
    fn holds(&self, formula: &Formula, integers: &[i64]) -> bool {
        let value = formula.sign(integers);
        self.sign.map_or(value.is_finite(), |sign| sign.fits(value))
            || (self.holds_if_undefined && value.is_nan())
            || (self.sign == Some(Sign::Bounded) && formula.may_be_at_bound(integers))
    }
}

impl Propagator for Test {
    fn is_satisfied(&self, values: &[i64]) -> bool {
        let (integers, guard) = values.split_at(self.formula.integers.len());
        let holds = self.holds(&self.formula, integers);
        if let Some((Written { value, cut_from: Some((above, below)), .. }, rival)) =
            self.rival.as_deref()
            && self.holds(rival, integers) != holds
        {
            crate::printer::flush();
            let (value, above) = (value.abs(), above.abs());
            give_up(&format!(
                "cannot tell whether {value} was typed or stands for {above}/{below}, and the answer \
                 depends on it; write a decimal of up to 10 digits, or the fraction alone on its side"
            ))
        }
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
