//! Numbers of some 70 digits and nearly any size, for what double precision leaves in doubt.

use astro_float_num::{BigFloat, RoundingMode, WORD_BIT_SIZE};

use super::functions::{BITS, Function, Kind, MODE};
use super::number::Number;
use super::written::Written;

/// The relative error that one step adds, with many bits to spare.
const ROUNDING: f64 = 1e-70;
/// The largest binary exponent. A product of such numbers still fits the library's 32 bits.
const MAX_EXPONENT: f64 = 4e8;
/// An angle that may be further off than this has no known sine.
const MAX_ANGLE_ERROR: f64 = 1e-3;

#[derive(Clone)]
pub struct Precise {
    /// Not a number if it is undefined or out of reach.
    value: BigFloat,
    /// Next to nothing, unless a number of the file is known only to its 16 digits.
    error: BigFloat,
    pub is_out_of_reach: bool,
}

impl Precise {
    /// What cannot be told from a whole number is one, so that `sqrt(n) * sqrt(n) = n` holds and
    /// a function at the edge of its domain is defined.
    fn new(value: BigFloat, error: BigFloat) -> Self {
        let Some(exponent) = value.exponent() else { return Self::missing(false) };
        if !value.is_zero() && f64::from(exponent).abs() > MAX_EXPONENT {
            return Self::missing(true);
        }
        let error = plus_product(&error, &big(ROUNDING), &value);
        if value.is_zero() || value.abs() <= error {
            return Self::integer(0);
        }
        let whole = value.add(&big(0.5), BITS, MODE).floor();
        let value = if distance(&whole, &value) <= error { whole } else { value };
        Self { value, error, is_out_of_reach: false }
    }

    fn missing(is_out_of_reach: bool) -> Self {
        Self { value: BigFloat::nan(None), error: big(0.0), is_out_of_reach }
    }

    /// The result of any step with these operands, if one of them has no value.
    fn missing_among<'a>(operands: impl Iterator<Item = &'a Self>) -> Option<Self> {
        operands.filter(|it| it.value.is_nan()).min_by_key(|it| it.is_out_of_reach).cloned()
    }

    /// -1, 0 or 1, or not a number.
    pub fn sign(&self) -> f64 {
        if self.value.is_zero() { 0.0 } else { self.to_f64().signum() }
    }
}

impl Number for Precise {
    fn integer(integer: i64) -> Self {
        Self { value: BigFloat::from_i64(integer, BITS), error: big(0.0), is_out_of_reach: false }
    }

    fn written(number: Written) -> Self {
        let whole = |integer| BigFloat::from_i64(integer, BITS);
        match number.fraction {
            Some((whole, 1)) => Self::integer(whole),
            Some((above, below)) => {
                Self::new(whole(above).div(&whole(below), BITS, MODE), big(0.0))
            }
            None => {
                Self { value: big(number.value), error: big(number.error), is_out_of_reach: false }
            }
        }
    }

    fn to_f64(&self) -> f64 {
        to_f64(&self.value)
    }

    fn sum(terms: impl Iterator<Item = (Self, Self)>) -> Self {
        let terms = Vec::from_iter(terms);
        if let Some(missing) = Self::missing_among(terms.iter().map(|term| &term.1)) {
            return missing;
        }
        let (mut value, mut error) = (big(0.0), big(0.0));
        for (weight, term) in terms {
            let product = weight.value.mul(&term.value, BITS, MODE);
            value = value.add(&product, BITS, MODE);
            error = plus_product(&error, &weight.value, &term.error);
            error = plus_product(&error, &weight.error, &term.value);
            error = plus_product(&error, &big(ROUNDING), &product);
        }
        Self::new(value, error)
    }

    /// Moves each operand by its error, to see how far the result follows.
    fn apply(function: Function, operands: &[Self]) -> Self {
        if let Some(missing) = Self::missing_among(operands.iter()) {
            return missing;
        }
        if !is_within_reach(function.kind, operands) {
            return Self::missing(true);
        }
        let mut values: Vec<_> = operands.iter().map(|operand| operand.value.clone()).collect();
        let (value, mut error) = ((function.precise)(&values), big(0.0));
        for (place, operand) in operands.iter().enumerate().filter(|it| !it.1.error.is_zero()) {
            let shifts = [operand.error.neg(), operand.error.clone()].map(|step| {
                values[place] = operand.value.add(&step, BITS, MODE);
                distance(&(function.precise)(&values), &value)
            });
            values[place] = operand.value.clone();
            let shifts = shifts.into_iter().filter(|shift| shift.exponent().is_some());
            error = error.add(&shifts.fold(big(0.0), |most, it| most.max(&it)), BITS, MODE);
        }
        Self::new(value, error)
    }
}

fn is_within_reach(kind: Kind, operands: &[Precise]) -> bool {
    let first = &operands[0];
    match kind {
        Kind::Wave | Kind::Tangent => to_f64(&first.error) < MAX_ANGLE_ERROR,
        Kind::Exponential | Kind::Hyperbolic => first.to_f64().abs() < MAX_EXPONENT,
        Kind::Power if !first.value.is_zero() => {
            let bits = first.to_f64().abs().log2();
            let bits =
                if bits.is_finite() { bits } else { first.value.exponent().map_or(0.0, f64::from) };
            bits == 0.0 || (bits * operands[1].to_f64()).abs() < MAX_EXPONENT
        }
        _ => true,
    }
}

fn big(number: f64) -> BigFloat {
    BigFloat::from_f64(number, BITS)
}

/// `sum + |a * b|`, in the few digits that an error needs.
fn plus_product(sum: &BigFloat, a: &BigFloat, b: &BigFloat) -> BigFloat {
    let (bits, mode) = (WORD_BIT_SIZE, RoundingMode::Up);
    sum.add(&a.mul(b, bits, mode).abs(), bits, mode)
}

fn distance(a: &BigFloat, b: &BigFloat) -> BigFloat {
    a.sub(b, BITS, MODE).abs()
}

fn to_f64(number: &BigFloat) -> f64 {
    let Some((words, _, _, exponent, _)) = number.as_raw_parts() else { return f64::NAN };
    let leading = words.iter().rev().chain([&0; 4]).take(128 / WORD_BIT_SIZE);
    let leading = leading.fold(0_u128, |bits, &word| bits << WORD_BIT_SIZE | u128::from(word));
    // In two steps, as the whole power may not fit a double though the result does.
    let [first, second] = [exponent / 2, exponent - exponent / 2].map(|half| 2_f64.powi(half));
    let magnitude = leading as f64 * 2_f64.powi(-128) * first * second;
    if number.is_negative() && leading > 0 { -magnitude } else { magnitude }
}
