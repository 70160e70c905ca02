//! Common divisors, and division that rounds down or up.

/// The greatest common divisor of two numbers that are not negative.
pub(crate) fn gcd(mut a: i64, mut b: i64) -> i64 {
    while a != 1 && b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// `divisor` must be positive.
pub(crate) fn floor_div(dividend: i128, divisor: i128) -> i128 {
    if divisor == 1 { dividend } else { dividend.div_euclid(divisor) }
}

/// `divisor` must be positive.
pub(crate) fn ceil_div(dividend: i128, divisor: i128) -> i128 {
    -floor_div(-dividend, divisor)
}
