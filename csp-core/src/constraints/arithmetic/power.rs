//! Powers, and their bounds.

use super::span::{Extent, Hull, Span};
use crate::Domain;

/// With a greater exponent, only the powers of −1, 0 and 1 fit a domain.
const MAX_EXPONENT: i64 = Domain::MAX.ilog2() as i64;

pub(super) fn of(base: i64, exponent: i64) -> Option<i64> {
    match (base, exponent) {
        (1, _) | (_, 0) => Some(1),
        (-1, _) => Some(if exponent % 2 == 0 { 1 } else { -1 }),
        (0, _) => (exponent > 0).then_some(0),
        (_, ..0) => Some(0),
        _ => base.checked_pow(exponent.try_into().ok()?),
    }
}

pub(super) fn bounds(operands @ [_, exponent, _]: [impl Extent; 3]) -> Hull {
    let mut hull = Hull::EMPTY;
    for (min, max) in [(Domain::MIN, -1), (0, 0), (MAX_EXPONENT + 1, Domain::MAX)] {
        if let Some(exponents) = part(exponent, min, max) {
            cover_flat(operands, exponents, &mut hull);
        }
    }
    let mut last = 0;
    while let Some(next) = exponent.tail(last + 1).map(|it| it.min).filter(|&it| it <= MAX_EXPONENT)
    {
        for is_negative in [false, true] {
            if let Some(case) = rising(operands, next, is_negative) {
                hull.cover(case);
            }
        }
        last = next;
    }
    hull
}

fn part(operand: impl Extent, min: i64, max: i64) -> Option<Span> {
    operand.tail(min)?.within(min, max)
}

/// Covers exponents for which the power depends only on their parity and on the class of the base.
fn cover_flat([base, _, power]: [impl Extent; 3], exponents: Span, hull: &mut Hull) {
    for (min, max) in [(Domain::MIN, -2), (-1, -1), (0, 0), (1, 1), (2, Domain::MAX)] {
        let Some(bases) = part(base, min, max) else { continue };
        for first in (exponents.min..=exponents.max).take(2) {
            let last = exponents.max - (exponents.max - first) % 2;
            if let Some(value) = of(bases.min, first).filter(|&it| part(power, it, it).is_some()) {
                hull.cover([bases, Span::new(first, last), Span::new(value, value)]);
            }
        }
    }
}

/// The case of one positive exponent and one sign of the base, where magnitudes rise together.
fn rising(
    [base, _, power]: [impl Extent; 3],
    exponent: i64,
    is_negative: bool,
) -> Option<[Span; 3]> {
    let (degree, stays_negative) = (exponent as u32, is_negative && exponent % 2 == 1);
    let bases = base.magnitudes(is_negative)?;
    let powers = power
        .signed(stays_negative)
        .tail(0)?
        .within(bases.min.saturating_pow(degree), bases.max.saturating_pow(degree))?;
    let least = if powers.min == 0 { 0 } else { root(powers.min - 1, degree) + 1 };
    let bases = bases.within(least, root(powers.max, degree))?;
    let powers = powers.within(bases.min.pow(degree), bases.max.pow(degree))?;
    Some([bases.signed(is_negative), Span::new(exponent, exponent), powers.signed(stays_negative)])
}

/// The greatest number whose power is at most `value`, which is not negative.
pub(super) fn root(value: i64, degree: u32) -> i64 {
    if degree == 2 {
        return value.isqrt();
    }
    let top_bit = value.checked_ilog2().unwrap_or(0) / degree;
    (0..=top_bit).rev().fold(0, |root, bit| {
        let tried: i64 = root + (1 << bit);
        if tried.saturating_pow(degree) <= value { tried } else { root }
    })
}
