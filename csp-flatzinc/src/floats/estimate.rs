//! Numbers in double precision that know how far off they may be. They settle most comparisons.

use super::functions::Function;
use super::number::Number;
use super::written::Written;

/// The relative error that one step adds, with room for a library function's.
const ROUNDING: f64 = 2.0 * f64::EPSILON;
/// Whole numbers below this, and their sums and products, are not rounded.
const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
/// Below this, a number or its error may have underflowed.
const TINY: f64 = f64::MIN_POSITIVE / f64::EPSILON;

#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: f64,
    pub error: f64,
    /// Whether rounding may have decided the sign of this or an earlier step, or if it is defined.
    pub is_doubtful: bool,
}

impl Estimate {
    fn new(value: f64, error: f64, is_doubtful: bool) -> Self {
        let may_be_zero = error > 0.0 && value.abs() <= error;
        // An overflow looks like an undefined value.
        let is_finite = value.is_finite() && error.is_finite();
        Self { value, error, is_doubtful: is_doubtful || may_be_zero || !is_finite }
    }
}

impl Number for Estimate {
    fn integer(integer: i64) -> Self {
        let value = integer as f64;
        Self::new(value, if value.abs() < EXACT { 0.0 } else { ROUNDING * value.abs() }, false)
    }

    fn written(number: Written) -> Self {
        Self::new(number.value, number.error, false)
    }

    fn to_f64(&self) -> f64 {
        self.value
    }

    fn sum(terms: impl Iterator<Item = (Self, Self)>) -> Self {
        let (mut value, mut size, mut error, mut is_doubtful) = (0.0, 0.0, 0.0, false);
        for (weight, term) in terms {
            value += weight.value * term.value;
            size += (weight.value * term.value).abs();
            error += weight.value.abs() * term.error + weight.error * term.value.abs();
            if error > 0.0 || size >= EXACT {
                error += f64::EPSILON * size;
            }
            is_doubtful |= weight.is_doubtful || term.is_doubtful;
            is_doubtful |= weight.value != 0.0
                && term.value != 0.0
                && (weight.value * term.value).abs() < TINY;
        }
        Self::new(value, error, is_doubtful)
    }

    /// Moves each operand by its error, to see how far the result follows.
    fn apply(function: Function, operands: &[Self]) -> Self {
        let mut values: Vec<_> = operands.iter().map(|operand| operand.value).collect();
        let value = (function.double)(&values);
        let mut is_doubtful = operands.iter().any(|operand| operand.is_doubtful);
        is_doubtful |= value.abs() < TINY && !values.contains(&0.0);
        let mut error = ROUNDING * value.abs();
        for (place, operand) in operands.iter().enumerate().filter(|it| it.1.error > 0.0) {
            let mut shift = 0.0_f64;
            for moved in [operand.value - operand.error, operand.value + operand.error] {
                values[place] = moved;
                let other = (function.double)(&values);
                is_doubtful |= other.is_finite() != value.is_finite();
                shift = shift.max((other - value).abs());
            }
            values[place] = operand.value;
            error += shift;
        }
        Self::new(value, error, is_doubtful)
    }
}
