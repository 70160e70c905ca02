//! Bounds of products, quotients and remainders. Each rule is stated for magnitudes, and gives
//! `None` if they admit no solution.

use super::span::{Extent, Hull, Span};

/// Applies `rule` to each combination of signs that the arguments still have. The result has the
/// sign of `x`, which a negative `y` reverses if `y_flips`.
#[inline]
pub(super) fn by_signs(
    [x, y, z]: [impl Extent; 3],
    y_flips: bool,
    rule: impl Fn([Span; 3]) -> Option<[Span; 3]>,
) -> Hull {
    let mut hull = Hull::EMPTY;
    for x_negative in [false, true] {
        let Some(xs) = x.magnitudes(x_negative) else { continue };
        for y_negative in [false, true] {
            let z_negative = x_negative != (y_negative && y_flips);
            if let Some(ys) = y.magnitudes(y_negative)
                && let Some(zs) = z.signed(z_negative).tail(0)
                && let Some([xs, ys, zs]) = rule([xs, ys, zs])
            {
                hull.cover([xs.signed(x_negative), ys.signed(y_negative), zs.signed(z_negative)]);
            }
        }
    }
    hull
}

pub(super) fn product([x, y, z]: [Span; 3]) -> Option<[Span; 3]> {
    let z = z.within(x.min.saturating_mul(y.min), x.max.saturating_mul(y.max))?;
    let factor = |own: Span, other: Span| {
        let min = if z.min == 0 { 0 } else { (z.min - 1) / other.max + 1 };
        own.within(min, z.max.checked_div(other.min).unwrap_or(own.max))
    };
    // A factor must lose its 0 before it can limit the other.
    let y = factor(y, factor(x, y)?)?;
    Some([factor(x, y)?, y, z])
}

pub(super) fn quotient([x, y, z]: [Span; 3]) -> Option<[Span; 3]> {
    let y = y.within(1, y.max)?;
    let z = z.within(x.min / y.max, x.max / y.min)?;
    let x = x.within(z.min.saturating_mul(y.min), (z.max + 1).saturating_mul(y.max) - 1)?;
    let y = y.within(x.min / (z.max + 1) + 1, x.max.checked_div(z.min).unwrap_or(y.max))?;
    Some([x, y, z])
}

pub(super) fn remainder([x, y, z]: [Span; 3]) -> Option<[Span; 3]> {
    let mut y = y.within(z.min + 1, y.max)?;
    let mut z = z.within(0, x.max.min(y.max - 1))?;
    let mut x = x.within(z.min, x.max)?;
    if x.min > z.max {
        // The divisor goes into `x` at least once.
        y = y.within(y.min, x.max - z.min)?;
    }
    let times = x.min / y.max;
    if times == x.max / y.min {
        // With the quotient known, `x = times · y + z` is linear.
        let (least, most) = (times * y.min, times * y.max);
        z = z.within(x.min - most, x.max - least)?;
        x = x.within(least + z.min, most + z.max)?;
        if times > 0 {
            y = y.within((x.min - z.max - 1).div_euclid(times) + 1, (x.max - z.min) / times)?;
        }
    } else if y.min == y.max {
        // Each end of `x` moves inwards to the nearest value whose remainder is possible.
        let step = |end: i64, target: i64| match end % y.min {
            rest if (z.min..=z.max).contains(&rest) => 0,
            rest => target - rest,
        };
        let (up, down) = (step(x.min, z.min), -step(x.max, z.max));
        x = x.within(x.min + up.rem_euclid(y.min), x.max - down.rem_euclid(y.min))?;
    }
    Some([x, y, z])
}
