//! The functions of expressions that have no operator.

use super::{Condition, Expr, Function};
use crate::terms::IntVar;

fn call(function: Function, operands: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
    Expr::call(function, Vec::from_iter(operands.into_iter().map(Into::into)))
}

/// The least of `items`. With no items it has no value.
pub fn min_of(items: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
    extremum(Function::Min, items)
}

/// The greatest of `items`. With no items it has no value.
///
/// ```
/// use csp_core::{Model, max_of, min_of};
///
/// let mut model = Model::new();
/// let dice: [_; 3] = model.int_vars(1..=6);
/// model.post((max_of(dice) - min_of(dice)).equals(5));
/// assert_eq!(model.compile()?.solutions().count(), 30);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn max_of(items: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
    extremum(Function::Max, items)
}

fn extremum(function: Function, items: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
    let mut items = items.into_iter().peekable();
    if items.peek().is_some() { call(function, items) } else { Expr::from(0).provided(false) }
}

/// How many of `items` equal `value`.
pub fn count_of(items: impl IntoIterator<Item = impl Into<Expr>>, value: impl Into<Expr>) -> Expr {
    call(Function::Count, [value.into()].into_iter().chain(items.into_iter().map(Into::into)))
}

/// Indexes an array of numbers, variables or expressions by an expression.
///
/// ```
/// use csp_core::{At, Model};
///
/// let days = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
/// let mut model = Model::new();
/// let month = model.int_var(0..12);
/// model.post(days.at(month).equals(days.at(month + 1)));
/// assert_eq!(model.compile()?.solutions().next().unwrap()[month], 6);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub trait At {
    /// The item at `index`, counting from 0. Out of range it has no value.
    fn at(&self, index: impl Into<Expr>) -> Expr;
}

impl<T: Into<Expr> + Clone> At for [T] {
    fn at(&self, index: impl Into<Expr>) -> Expr {
        match self.iter().map(|item| Expr::from(item).as_constant()).collect() {
            Some(numbers) => call(Function::Lookup(numbers), [index]),
            None => call(
                Function::Element,
                [index.into()].into_iter().chain(self.iter().map(Expr::from)),
            ),
        }
    }
}

impl Condition {
    /// `if_true` where this holds, and `if_false` elsewhere.
    pub fn choose(self, if_true: impl Into<Expr>, if_false: impl Into<Expr>) -> Expr {
        [if_false.into(), if_true.into()].at(self)
    }
}

macro_rules! functions {
    ($($operand:ty),*) => {$(
        impl $operand {
            /// `|self|`
            pub fn abs(self) -> Expr {
                call(Function::Abs, [self])
            }

            /// `self` to the `exponent`, as the constraint [`pow`](crate::pow) defines it.
            pub fn pow(self, exponent: impl Into<Expr>) -> Expr {
                call(Function::Pow, [self.into(), exponent.into()])
            }

            /// The quotient rounded down, where `/` rounds towards zero.
            pub fn div_floor(self, divisor: impl Into<Expr>) -> Expr {
                call(Function::DivFloor, [self.into(), divisor.into()])
            }

            /// The remainder with the sign of the divisor, where `%` has that of `self`.
            pub fn rem_floor(self, divisor: impl Into<Expr>) -> Expr {
                call(Function::RemFloor, [self.into(), divisor.into()])
            }

            /// `self` where `condition` holds. Elsewhere it has no value.
            pub fn provided(self, condition: impl Into<Condition>) -> Expr {
                call(Function::Provided, [Expr::from(self), condition.into().into()])
            }
        }
    )*};
}

functions!(IntVar, Expr);
