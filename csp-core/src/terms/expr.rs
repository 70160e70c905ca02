use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use smallvec::{SmallVec, smallvec};

use super::{BoolVar, IntVar};

/// A linear expression, built from variables and numbers with `+`, `-` and `*`.
///
/// Every constraint takes expressions wherever it takes variables.
///
/// ```
/// use csp_core::Model;
///
/// let mut model = Model::new();
/// let [hens, goats] = model.int_vars(0..=10);
/// model.post((hens + goats).equals(10));
/// model.post((2 * hens + 4 * goats).equals(26));
/// assert_eq!(model.compile()?.solutions().next().unwrap()[goats], 3);
/// # Ok::<(), csp_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expr {
    pub(crate) terms: SmallVec<[(i64, IntVar); 1]>,
    pub(crate) constant: i64,
    /// Operators cannot return errors, so an overflow is remembered and refused at compilation.
    pub(crate) overflowed: bool,
}

/// The sum of some variables or expressions.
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
    items.fold(Expr { terms, ..Expr::default() }, Add::add)
}

impl Expr {
    /// The expression's value, saturating beyond `i128`, given each variable's.
    pub(crate) fn evaluate(&self, value_of: impl Fn(IntVar) -> i64) -> i128 {
        let products = self.terms.iter().map(|&(c, var)| i128::from(c) * i128::from(value_of(var)));
        products.fold(self.constant.into(), i128::saturating_add)
    }

    fn checked(&mut self, (result, overflowed): (i64, bool)) -> i64 {
        self.overflowed |= overflowed;
        result
    }
}

impl From<i64> for Expr {
    fn from(constant: i64) -> Self {
        Self { constant, ..Self::default() }
    }
}

impl From<IntVar> for Expr {
    fn from(var: IntVar) -> Self {
        Self { terms: smallvec![(1, var)], ..Self::default() }
    }
}

impl From<BoolVar> for Expr {
    fn from(literal: BoolVar) -> Self {
        if literal.negated { 1 - literal.var } else { literal.var.into() }
    }
}

impl<T: Into<Expr> + Clone> From<&T> for Expr {
    fn from(item: &T) -> Self {
        item.clone().into()
    }
}

impl<T: Into<Expr>> Sum<T> for Expr {
    fn sum<I: Iterator<Item = T>>(items: I) -> Self {
        sum(items)
    }
}

impl<T: Into<Expr>> AddAssign<T> for Expr {
    fn add_assign(&mut self, other: T) {
        let other = other.into();
        self.terms.extend_from_slice(&other.terms);
        let (constant, overflowed) = self.constant.overflowing_add(other.constant);
        self.constant = self.checked((constant, overflowed || other.overflowed));
    }
}

impl<T: Into<Expr>> SubAssign<T> for Expr {
    fn sub_assign(&mut self, other: T) {
        *self += -other.into();
    }
}

impl Expr {
    fn scaled(mut self, factor: i64) -> Self {
        for place in 0..self.terms.len() {
            self.terms[place].0 = self.checked(self.terms[place].0.overflowing_mul(factor));
        }
        self.constant = self.checked(self.constant.overflowing_mul(factor));
        self
    }
}

macro_rules! arithmetic {
    ($($operand:ty),*) => {$(
        impl<T: Into<Expr>> Add<T> for $operand {
            type Output = Expr;
            fn add(self, other: T) -> Expr {
                let mut total = Expr::from(self);
                total += other;
                total
            }
        }
        impl<T: Into<Expr>> Sub<T> for $operand {
            type Output = Expr;
            fn sub(self, other: T) -> Expr {
                let mut total = Expr::from(self);
                total -= other;
                total
            }
        }
        impl Mul<i64> for $operand {
            type Output = Expr;
            fn mul(self, factor: i64) -> Expr {
                Expr::from(self).scaled(factor)
            }
        }
        impl Neg for $operand {
            type Output = Expr;
            fn neg(self) -> Expr {
                Expr::from(self).scaled(-1)
            }
        }
        impl Add<$operand> for i64 {
            type Output = Expr;
            fn add(self, other: $operand) -> Expr {
                other + self
            }
        }
        impl Sub<$operand> for i64 {
            type Output = Expr;
            fn sub(self, other: $operand) -> Expr {
                Expr::from(self) - other
            }
        }
        impl Mul<$operand> for i64 {
            type Output = Expr;
            fn mul(self, other: $operand) -> Expr {
                other * self
            }
        }
    )*};
}

arithmetic!(IntVar, BoolVar, Expr, &IntVar, &BoolVar, &Expr);
