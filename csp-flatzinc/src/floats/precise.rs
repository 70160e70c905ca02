//! Numbers of some 70 digits, for the comparisons that double precision leaves in doubt.

use astro_float_num::{BigFloat, WORD_BIT_SIZE};

use super::formula::Number;
use super::functions::{BITS, Function, MODE};
use super::written::Written;

/// The relative error that one step adds, with many bits to spare.
const ROUNDING: f64 = 1e-70;

#[derive(Clone)]
pub struct Precise {
    value: BigFloat,
    /// Next to nothing, unless a number of the file is known only to its 16 digits.
    error: f64,
}

impl Precise {
    /// What cannot be told from a whole number is one, so that `sqrt(n) * sqrt(n) = n` holds and
    /// a function at the edge of its domain is defined.
    fn new(value: BigFloat, error: f64) -> Self {
        let magnitude = to_f64(&value).abs();
        if !magnitude.is_finite() {
            return Self { value: BigFloat::nan(None), error: 0.0 };
        }
        let error = error + ROUNDING * magnitude;
        if magnitude <= error {
            return Self::integer(0);
        }
        let whole = value.add(&BigFloat::from_f64(0.5, BITS), BITS, MODE).floor();
        Self { value: if distance(&whole, &value) <= error { whole } else { value }, error }
    }
}

impl Number for Precise {
    fn integer(integer: i64) -> Self {
        Self { value: BigFloat::from_i64(integer, BITS), error: 0.0 }
    }

    fn written(number: Written) -> Self {
        let big = |integer| BigFloat::from_i64(integer, BITS);
        match number.fraction {
            Some((whole, 1)) => Self::integer(whole),
            Some((above, below)) => Self::new(big(above).div(&big(below), BITS, MODE), 0.0),
            None => Self { value: BigFloat::from_f64(number.value, BITS), error: number.error },
        }
    }

    fn to_f64(&self) -> f64 {
        to_f64(&self.value)
    }

    fn sum(terms: impl Iterator<Item = (Self, Self)>) -> Self {
        let (mut value, mut error) = (BigFloat::new(BITS), 0.0);
        for (weight, term) in terms {
            value = value.add(&weight.value.mul(&term.value, BITS, MODE), BITS, MODE);
            let (factor, size) = (weight.to_f64().abs(), term.to_f64().abs());
            error += factor * term.error + weight.error * size + ROUNDING * factor * size;
        }
        Self::new(value, error)
    }

    /// Moves each operand by its error, to see how far the result follows.
    fn apply(function: Function, operands: &[Self]) -> Self {
        let mut values: Vec<_> = operands.iter().map(|operand| operand.value.clone()).collect();
        let (value, mut error) = ((function.precise)(&values), 0.0);
        for (place, operand) in operands.iter().enumerate().filter(|it| it.1.error > 0.0) {
            let shifts = [-operand.error, operand.error].map(|step| {
                values[place] = operand.value.add(&BigFloat::from_f64(step, BITS), BITS, MODE);
                distance(&(function.precise)(&values), &value)
            });
            values[place] = operand.value.clone();
            error += shifts.into_iter().filter(|shift| shift.is_finite()).fold(0.0, f64::max);
        }
        Self::new(value, error)
    }
}

fn distance(a: &BigFloat, b: &BigFloat) -> f64 {
    to_f64(&a.sub(b, BITS, MODE)).abs()
}

fn to_f64(number: &BigFloat) -> f64 {
    let Some((words, _, _, exponent, _)) = number.as_raw_parts() else { return f64::NAN };
    let leading = words.iter().rev().chain([&0; 4]).take(128 / WORD_BIT_SIZE);
    let leading = leading.fold(0_u128, |bits, &word| bits << WORD_BIT_SIZE | u128::from(word));
    let magnitude = leading as f64 * 2_f64.powi(-128) * 2_f64.powi(exponent);
    if number.is_negative() && leading > 0 { -magnitude } else { magnitude }
}
