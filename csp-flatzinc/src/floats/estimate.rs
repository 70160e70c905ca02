//! Numbers in double precision that know how far off they may be.

/// A sum that is this small beside its terms is taken for 0, even if the terms are exact.
const TOLERANCE: f64 = 1e-14;
/// The relative error that one step adds. MiniZinc writes 16 digits.
const ROUNDING: f64 = 1e-15;

#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: f64,
    error: f64,
}

impl Estimate {
    /// A whole number counts as exact, since it may be an index or an exponent.
    pub fn rounded(value: f64) -> Self {
        Self { value, error: if value.fract() == 0.0 { 0.0 } else { ROUNDING * value.abs() } }
    }

    /// Terms that cancel leave their errors behind. A sum within those is 0.
    pub fn sum(terms: impl Iterator<Item = (f64, Self)>) -> Self {
        let (mut value, mut size, mut error) = (0.0, 0.0, 0.0);
        for (weight, term) in terms {
            value += weight * term.value;
            size += (weight * term.value).abs();
            error += weight.abs() * term.error;
        }
        if value.abs() < TOLERANCE * size + error {
            return Self::rounded(0.0);
        }
        Self { value, error: error + ROUNDING * size }
    }

    /// Moves each operand by its error, to see how far the result follows.
    pub fn apply(function: fn(&[f64]) -> f64, operands: &[Self]) -> Self {
        let mut values: Vec<_> = operands.iter().map(|operand| operand.value).collect();
        let mut result = Self::rounded(function(&values));
        for (place, operand) in operands.iter().enumerate().filter(|it| it.1.error > 0.0) {
            let mut shift = 0.0_f64;
            for moved in [operand.value - operand.error, operand.value + operand.error] {
                values[place] = moved;
                let change = (function(&values) - result.value).abs();
                if change.is_finite() {
                    shift = shift.max(change);
                }
            }
            values[place] = operand.value;
            result.error += shift;
        }
        result
    }
}
