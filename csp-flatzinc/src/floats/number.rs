//! What a formula needs of the numbers that it computes with.

use super::functions::Function;
use super::written::Written;

/// A way to compute with floats.
pub trait Number: Clone {
    fn integer(integer: i64) -> Self;
    fn written(number: Written) -> Self;
    fn to_f64(&self) -> f64;
    /// Each term comes after its weight.
    fn sum(terms: impl Iterator<Item = (Self, Self)>) -> Self;
    fn apply(function: Function, operands: &[Self]) -> Self;
}
