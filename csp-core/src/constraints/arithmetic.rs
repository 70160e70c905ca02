//! Functions that are not linear.

use crate::Expr;
use crate::constraints::predicate::checked;
use crate::constraints::{Constraint, exprs};

/// `|x| = result`
pub fn abs(x: impl Into<Expr>, result: impl Into<Expr>) -> Constraint {
    checked("abs", exprs([x.into(), result.into()]), |v| v[0].abs() == v[1])
}

/// `x · y = product`
pub fn times(x: impl Into<Expr>, y: impl Into<Expr>, product: impl Into<Expr>) -> Constraint {
    checked("times", [x.into(), y.into(), product.into()], |v| v[0].checked_mul(v[1]) == Some(v[2]))
}

/// `x / y = quotient`, rounding towards zero. `y` is not 0.
pub fn div(x: impl Into<Expr>, y: impl Into<Expr>, quotient: impl Into<Expr>) -> Constraint {
    checked("div", [x.into(), y.into(), quotient.into()], |v| v[0].checked_div(v[1]) == Some(v[2]))
}

/// `x % y = remainder`, with the sign of `x` as in Rust. `y` is not 0.
pub fn modulo(x: impl Into<Expr>, y: impl Into<Expr>, remainder: impl Into<Expr>) -> Constraint {
    checked("modulo", [x.into(), y.into(), remainder.into()], |v| {
        v[0].checked_rem(v[1]) == Some(v[2])
    })
}

/// `base` to the `exponent` is `power`. `0^0` is 1, and a negative exponent `e` gives `1 / base^|e|`
/// rounded towards zero.
pub fn pow(base: impl Into<Expr>, exponent: impl Into<Expr>, power: impl Into<Expr>) -> Constraint {
    checked("pow", [base.into(), exponent.into(), power.into()], |v| {
        Some(v[2])
            == match (v[0], v[1]) {
                (1, _) | (_, 0) => Some(1),
                (-1, exponent) => Some(if exponent % 2 == 0 { 1 } else { -1 }),
                (0, exponent) => (exponent > 0).then_some(0),
                (_, ..0) => Some(0),
                (base, exponent) => {
                    u32::try_from(exponent).ok().and_then(|it| base.checked_pow(it))
                }
            }
    })
}
