use std::ops::RangeInclusive;

use crate::testing::{Draw, Harness, Strength, check};
use crate::{Consistency, Constraint, Expr, all_different, all_different_except};

/// Operands with barely enough values, so that Hall sets are common. With `far`, one more operand
/// keeps them from fitting a word.
fn crowded(draw: &mut Draw, far: bool) -> Vec<Expr> {
    let length = draw.length(0..=6);
    let width = (length as i64 + draw.rng.i64(0..=2)).max(1);
    let (low, high) = draw.window(width).into_inner();
    let part = |draw: &mut Draw| -> RangeInclusive<i64> {
        let start = draw.rng.i64(low - 1..=high).max(low);
        start..=high.min(start + draw.rng.i64(1..=3))
    };
    let mut items: Vec<_> = (0..length).map(|_| part(draw)).collect();
    items.extend(far.then_some(100..=101));
    items.into_iter().map(|values| draw.operand(values)).collect()
}

fn check_level(harness: Harness, consistency: Consistency) {
    for far in [false, true] {
        harness.check(|draw| all_different(crowded(draw, far)).with_consistency(consistency));
    }
}

fn no_open_operand_has_a_taken_value(domains: &[Vec<i64>]) -> bool {
    let holders = |value| domains.iter().filter(|domain| domain.contains(value)).count();
    domains.iter().all(|domain| domain.len() > 1 || holders(&domain[0]) == 1)
}

#[test]
fn value_consistency_removes_taken_values() {
    let invariant = no_open_operand_has_a_taken_value;
    check_level(Harness { invariant, ..Harness::new(Strength::Forward) }, Consistency::Value);
}

#[test]
fn bounds_consistency_holds() {
    // Values that no operand has count as taken, but making one does not wake the filter.
    let harness = Harness { is_adaptive: true, ..Harness::new(Strength::Bounds) };
    check_level(harness, Consistency::Bounds);
}

#[test]
fn domain_consistency_holds() {
    check_level(Harness::new(Strength::Domain), Consistency::Domain);
}

#[test]
fn the_default_checks_forward() {
    check_level(
        Harness { is_adaptive: true, ..Harness::new(Strength::Forward) },
        Consistency::Auto,
    );
}

#[test]
fn permutations_place_a_value_that_has_one_place_left() {
    let invariant = |domains: &[Vec<i64>]| {
        let holders = |value| domains.iter().filter(|domain| domain.contains(value)).count();
        let mut open = domains.iter().filter(|domain| domain.len() > 1).flatten();
        no_open_operand_has_a_taken_value(domains) && open.all(|value| holders(value) > 1)
    };
    let harness = Harness { is_adaptive: true, space: 4000, ..Harness::new(Strength::Forward) };
    Harness { invariant, instances: 100, ..harness }.check(|draw| {
        let length = draw.length(1..=6) as i64;
        let (low, high) = draw.window(length).into_inner();
        let mut var = |sure| {
            let values: Vec<_> = (low..=high).filter(|&it| it == sure || draw.one_in(2)).collect();
            draw.var_in(values)
        };
        all_different((low..=high).map(&mut var).collect::<Vec<_>>())
    });
}

fn except(draw: &mut Draw) -> Constraint {
    let values = draw.window(5);
    let exceptions: Vec<_> = values.clone().filter(|_| draw.one_in(5)).collect();
    all_different_except(draw.operands(0..=6, values), exceptions)
}

#[test]
fn exceptions_may_repeat() {
    check(Strength::Domain, |draw| except(draw).with_consistency(Consistency::Domain));
    check(Strength::Forward, |draw| except(draw).with_consistency(Consistency::Value));
    Harness { is_adaptive: true, ..Harness::new(Strength::Forward) }.check(except);
}
