//! The operators on expressions.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Rem, Sub, SubAssign};

use smallvec::SmallVec;

use super::{Condition, Expr, Function};
use crate::terms::{BoolVar, IntVar};

/// A longer sum becomes one shared term of the next. Copying its terms would make `a, b = b, a + b`
/// exponential, and a running total that is used at each step quadratic.
const MAX_COPIED_TERMS: usize = 32;

/// The sum of some variables, expressions or conditions.
///
/// ```
/// use csp_core::{Model, sum};
///
/// let mut model = Model::new();
/// let dice: [_; 3] = model.int_vars(1..=6);
/// model.post(sum(dice).equals(10));
/// assert_eq!(model.compile()?.solutions().count(), 27);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn sum(items: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
    let items = items.into_iter();
    let terms = SmallVec::with_capacity(items.size_hint().0);
    items.fold(Expr { terms, ..Expr::default() }, |total, item| total.with(item.into()))
}

impl Expr {
    fn checked(&mut self, (result, overflowed): (i64, bool)) -> i64 {
        self.overflowed |= overflowed;
        result
    }

    /// The same value in few terms.
    fn shortened(self) -> Self {
        if self.terms.len() <= MAX_COPIED_TERMS {
            return self;
        }
        let Self { terms, constant, overflowed } = self;
        Self { constant, overflowed, ..Self::call(Function::Sum, [Self { terms, ..0.into() }]) }
    }

    fn with(mut self, other: Self) -> Self {
        let other = other.shortened();
        self.terms.extend(other.terms);
        let (constant, overflowed) = self.constant.overflowing_add(other.constant);
        self.constant = self.checked((constant, overflowed || other.overflowed));
        self
    }

    fn plus(self, other: Self) -> Self {
        if other.terms.is_empty() { self } else { self.shortened() }.with(other)
    }

    fn scaled(mut self, factor: i64) -> Self {
        for place in 0..self.terms.len() {
            self.terms[place].0 = self.checked(self.terms[place].0.overflowing_mul(factor));
        }
        self.constant = self.checked(self.constant.overflowing_mul(factor));
        self
    }

    fn times(self, other: Self) -> Self {
        match (self.as_constant(), other.as_constant()) {
            (_, Some(factor)) => self.scaled(factor),
            (Some(factor), _) => other.scaled(factor),
            _ => Self::call(Function::Times, [self, other]),
        }
    }
}

impl<T: Into<Expr>> Sum<T> for Expr {
    fn sum<I: Iterator<Item = T>>(items: I) -> Self {
        sum(items)
    }
}

impl<T: Into<Expr>> AddAssign<T> for Expr {
    fn add_assign(&mut self, other: T) {
        *self = std::mem::take(self).plus(other.into());
    }
}

impl<T: Into<Expr>> SubAssign<T> for Expr {
    fn sub_assign(&mut self, other: T) {
        *self += -other.into();
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $apply:expr, $($operand:ty),*) => {$(
        impl<T: Into<Expr>> $name<T> for $operand {
            type Output = Expr;

            fn $method(self, other: T) -> Expr {
                $apply(Expr::from(self), other.into())
            }
        }

        impl $name<$operand> for i64 {
            type Output = Expr;

            fn $method(self, other: $operand) -> Expr {
                $apply(Expr::from(self), Expr::from(other))
            }
        }
    )*};
}

macro_rules! arithmetic {
    ($($operand:ty),*) => {
        operator!(Add, add, Expr::plus, $($operand),*);
        operator!(Sub, sub, |x: Expr, y: Expr| x.plus(y.scaled(-1)), $($operand),*);
        operator!(Mul, mul, Expr::times, $($operand),*);
        operator!(Div, div, |x, y| Expr::call(Function::Div, [x, y]), $($operand),*);
        operator!(Rem, rem, |x, y| Expr::call(Function::Rem, [x, y]), $($operand),*);

        $(impl Neg for $operand {
            type Output = Expr;

            fn neg(self) -> Expr {
                Expr::from(self).scaled(-1)
            }
        })*
    };
}

arithmetic!(IntVar, BoolVar, Expr, Condition, &IntVar, &BoolVar, &Expr, &Condition);
