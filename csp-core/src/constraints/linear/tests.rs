use std::ops::RangeInclusive;

use crate::testing::{Draw, Harness, Strength, check_clauses, narrowed};
use crate::{Condition, Consistency, Constraint, Domain, Expr, IntVar};

type Comparison = fn(Expr, i64) -> Condition;

const INEQUALITIES: &[Comparison] =
    &[Expr::at_most, Expr::at_least, Expr::less_than, Expr::greater_than];
const ALL: &[Comparison] = &[Expr::equals, Expr::differs_from, Expr::at_most, Expr::greater_than];

const UNIT: &[i64] = &[-1, 1];
const SMALL: &[i64] = &[-6, -3, -2, -1, 0, 1, 1, 2, 4, 5];
/// These need `i128`.
const HUGE: &[i64] = &[-(1 << 61), -(1 << 60) - 1, -1, 1, 1 << 60, (1 << 61) - 1];

/// There are many kinds of sum, so each gets fewer instances.
fn check<C: Into<Constraint>>(strength: Strength, build: impl Fn(&mut Draw) -> C) {
    Harness { instances: 100, space: 200, own_reasons: 95, ..Harness::new(strength) }.check(build);
}

/// Compares a random sum with a value that it is likely to take, or to miss narrowly.
fn condition(
    draw: &mut Draw,
    lengths: RangeInclusive<u32>,
    coefficients: &[i64],
    comparisons: &[Comparison],
) -> Condition {
    let length = draw.length(lengths);
    let (mut sum, mut target) = (Expr::default(), draw.rng.i64(-1..=1) * draw.rng.i64(0..=1));
    for _ in 0..length {
        let values = if length > 4 { -1..=1 } else { draw.window(5) };
        let coefficient = draw.pick(coefficients);
        target = target.wrapping_add(coefficient.wrapping_mul(draw.rng.i64(values.clone())));
        sum += coefficient * draw.operand(values);
    }
    draw.pick(comparisons)(sum, target)
}

fn reified(draw: &mut Draw, condition: Condition) -> Constraint {
    let literal = draw.literal();
    if draw.one_in(3) { literal.implies(condition) } else { literal.iff(condition) }
}

#[test]
fn inequalities_are_domain_consistent() {
    for coefficients in [UNIT, SMALL, HUGE] {
        check(Strength::Domain, |draw| condition(draw, 0..=3, coefficients, INEQUALITIES));
    }
}

#[test]
fn disequalities_are_domain_consistent() {
    for coefficients in [UNIT, SMALL, HUGE] {
        check(Strength::Domain, |draw| condition(draw, 0..=3, coefficients, &[Expr::differs_from]));
    }
}

#[test]
fn unit_equations_are_bounds_consistent() {
    check(Strength::Bounds, |draw| condition(draw, 0..=4, UNIT, &[Expr::equals]));
}

#[test]
fn equations_fix_their_last_variable_at_every_consistency() {
    use Consistency::{Auto, Bounds, Domain, Value};
    for coefficients in [SMALL, HUGE] {
        check(Strength::Forward, |draw| {
            let equation = condition(draw, 0..=4, coefficients, &[Expr::equals]);
            Constraint::from(equation).with_consistency(draw.pick(&[Auto, Value, Bounds, Domain]))
        });
    }
}

#[test]
fn small_equations_are_domain_consistent_on_request() {
    Harness { instances: 100, own_reasons: 50, ..Harness::new(Strength::Domain) }.check(|draw| {
        let mut sum = Expr::default();
        for _ in 0..draw.length(1..=4) {
            let values: Vec<_> = (0..4).map(|_| draw.rng.i64(-4..=4)).collect();
            sum += draw.pick(SMALL) * draw.var_in(values);
        }
        Constraint::from(sum.equals(draw.rng.i64(-3..=3))).with_consistency(Consistency::Domain)
    });
}

#[test]
fn long_sums_keep_track_of_their_fixed_terms() {
    check(Strength::Forward, |draw| condition(draw, 8..=13, SMALL, ALL));
}

#[test]
fn reified_inequalities_are_domain_consistent() {
    for coefficients in [UNIT, SMALL, HUGE] {
        check(Strength::Domain, |draw| {
            let condition = condition(draw, 0..=3, coefficients, INEQUALITIES);
            reified(draw, condition)
        });
    }
}

#[test]
fn every_reified_comparison_checks_forward() {
    for (lengths, coefficients) in [(0..=2, UNIT), (0..=4, SMALL), (0..=3, HUGE), (8..=12, SMALL)] {
        check(Strength::Forward, |draw| {
            let condition = condition(draw, lengths.clone(), coefficients, ALL);
            reified(draw, condition)
        });
    }
}

#[test]
fn long_inequalities_are_domain_consistent() {
    Harness { space: 2100, instances: 40, own_reasons: 95, ..Harness::new(Strength::Domain) }
        .check(|draw| {
            let condition = boolean_condition(draw, 10..=11, &[-5, -2, 1, 1, 3], INEQUALITIES);
            if draw.one_in(2) { condition.into() } else { reified(draw, condition) }
        });
}

fn boolean_condition(
    draw: &mut Draw,
    lengths: RangeInclusive<u32>,
    coefficients: &[i64],
    comparisons: &[Comparison],
) -> Condition {
    let (mut sum, mut target, odds) = (Expr::default(), 0, draw.pick(&[2, 8]));
    for literal in draw.literals(lengths) {
        let coefficient = draw.pick(coefficients);
        target += if draw.one_in(odds) { coefficient } else { 0 };
        sum += coefficient * Expr::from(literal);
    }
    draw.pick(comparisons)(sum, target)
}

#[test]
fn clauses_say_and_propagate_what_a_boolean_sum_does() {
    for (strength, lengths, coefficients, comparisons) in [
        (Strength::Domain, 0..=5, SMALL, ALL),
        (Strength::Domain, 5..=7, SMALL, INEQUALITIES),
        (Strength::Checking, 7..=8, &[1], ALL),
    ] {
        check_clauses(strength, 20, |draw| {
            let condition = boolean_condition(draw, lengths.clone(), coefficients, comparisons);
            if draw.one_in(2) { condition.into() } else { reified(draw, condition) }
        });
    }
}

#[test]
fn clauses_say_what_a_test_of_one_or_two_variables_does() {
    for (strength, lengths, coefficients) in [
        (Strength::Domain, 1..=1, SMALL),
        (Strength::Checking, 1..=2, HUGE),
        (Strength::Forward, 2..=2, UNIT),
    ] {
        check_clauses(strength, 20, |draw| {
            let condition = condition(draw, lengths.clone(), coefficients, ALL);
            reified(draw, condition)
        });
    }
}

#[test]
fn a_two_term_equation_follows_holes_by_default_while_that_is_cheap() {
    let doubles = |last: i64| {
        let build = |vars: &[IntVar]| (2 * vars[0]).equals(vars[1]).into();
        narrowed(&[(1..=last).into(), (0..=1000).into()], build).unwrap()[1].len()
    };
    assert_eq!((doubles(64), doubles(65)), (64, 129));
}

#[test]
fn a_reified_equality_looks_at_holes() {
    let left = |x: &[i64], y: &[i64], literal: &[i64]| {
        let build = |vars: &[IntVar]| {
            crate::BoolVar { var: vars[2], negated: false }.iff(vars[0].equals(vars[1]))
        };
        narrowed(&[x, y, literal].map(Domain::from), build).unwrap()
    };
    assert_eq!(left(&[1, 3], &[2], &[0, 1])[2], [0].into());
    assert_eq!(left(&[1, 2], &[3, 4], &[0, 1])[2], [0].into());
    assert_eq!(left(&[3, 4], &[1, 2], &[0, 1])[2], [0].into());
    assert_eq!(left(&[1, 3, 5], &[1, 2, 5], &[1])[..2], [[1, 5].into(), [1, 5].into()]);
}

#[test]
fn a_product_of_two_modest_numbers_does_not_wrap() {
    let build = |vars: &[IntVar]| ((1 << 40) * vars[0] + vars[1]).at_most(1 << 41).into();
    let left = narrowed(&[(0..1 << 30).into(), (0..=1).into()], build);
    assert_eq!(left.unwrap()[0], (0..=2).into());
}

#[test]
fn a_common_factor_settles_an_equation_at_once() {
    let build = |vars: &[IntVar]| (6 * vars[0] - 10 * vars[1]).equals(1).into();
    assert_eq!(narrowed(&[(0..1 << 30).into(), (0..1 << 30).into()], build), None);
}

#[test]
fn domain_consistency_waits_while_there_are_too_many_assignments() {
    let doubles = |size: i64| {
        let build = |vars: &[IntVar]| {
            Constraint::from((2 * vars[0]).equals(vars[1])).with_consistency(Consistency::Domain)
        };
        narrowed(&[(0..size).into(), (0..2 * size).into()], build).unwrap()[1].len()
    };
    assert_eq!((doubles(16_384), doubles(16_385)), (16_384, 32_769));
}
