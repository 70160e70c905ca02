use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::testing::{Draw, Harness, Strength, check_explained, narrowed, stops_within};
use crate::{Consistency, Constraint, Domain, Expr, all_different, all_different_except};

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
    check_level(Harness { invariant, ..Harness::explained(Strength::Forward) }, Consistency::Value);
}

#[test]
fn bounds_consistency_holds() {
    // Values that no operand has count as taken, but making one does not wake the filter.
    let harness = Harness { is_adaptive: true, ..Harness::explained(Strength::Bounds) };
    check_level(harness, Consistency::Bounds);
}

#[test]
fn domain_consistency_holds() {
    check_level(Harness::explained(Strength::Domain), Consistency::Domain);
}

#[test]
fn the_default_checks_forward() {
    check_level(
        Harness { is_adaptive: true, ..Harness::explained(Strength::Forward) },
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
    let harness =
        Harness { is_adaptive: true, space: 4000, ..Harness::explained(Strength::Forward) };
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
    check_explained(Strength::Domain, |draw| except(draw).with_consistency(Consistency::Domain));
    check_explained(Strength::Forward, |draw| except(draw).with_consistency(Consistency::Value));
    Harness { is_adaptive: true, ..Harness::explained(Strength::Forward) }.check(except);
}

/// Whether each domain can have a value of its own, by the plainest augmenting search.
fn has_matching(domains: &[Vec<i64>]) -> bool {
    fn seat(item: usize, all: &[Vec<i64>], owners: &mut [Option<usize>], met: &mut u128) -> bool {
        all[item].iter().any(|&value| {
            let is_new = std::mem::replace(met, *met | 1 << value) >> value & 1 == 0;
            let value = value as usize;
            let fits = is_new && owners[value].is_none_or(|other| seat(other, all, owners, met));
            owners[value] = if fits { Some(item) } else { owners[value] };
            fits
        })
    }
    let mut owners = [None; 128];
    (0..domains.len()).all(|item| seat(item, domains, &mut owners, &mut 0))
}

/// Brute force is too slow for long chains of moves, or for values at both ends of a word.
#[test]
fn larger_instances_keep_just_the_values_that_a_matching_uses() {
    let mut rng = Rng::with_seed(3);
    for round in 0..120 {
        let (length, end) = (rng.i64(6..=12), [63, 64, 100][round % 3]);
        let are_intervals = round % 2 == 0;
        let mut draw = |home: i64| -> Vec<i64> {
            let (low, high) = ((home - rng.i64(0..=2)).max(0), home + rng.i64(0..=2));
            let others = [home, rng.i64(0..=length), rng.i64(low..=high)];
            if are_intervals { (low..=high.min(length)).collect() } else { others.into() }
        };
        let mut domains: Vec<_> = (0..length).map(&mut draw).collect();
        domains.extend((0..length / 2).map(|home| draw(home).iter().map(|it| end - it).collect()));
        domains.extend((round % 4 < 2).then(|| draw(length / 2)));
        let supported = |item: usize| -> Domain {
            let is_used = |&value: &i64| {
                let mut tried = domains.clone();
                tried[item] = vec![value];
                has_matching(&tried)
            };
            domains[item].iter().copied().filter(is_used).collect()
        };
        let expected = has_matching(&domains).then(|| (0..domains.len()).map(supported).collect());
        let declared: Vec<_> = domains.iter().map(|values| Domain::from(&values[..])).collect();
        let left = |level| narrowed(&declared, |vars| all_different(vars).with_consistency(level));
        assert_eq!(left(Consistency::Domain), expected, "{declared:?}");
        if are_intervals {
            let ends =
                |domains: Vec<Domain>| domains.iter().map(Domain::bounds).collect::<Vec<_>>();
            assert_eq!(left(Consistency::Bounds).map(ends), expected.map(ends), "{declared:?}");
        }
    }
}

#[test]
fn pigeons_without_enough_holes_fail_at_once() {
    for level in [Consistency::Auto, Consistency::Bounds, Consistency::Domain] {
        for holes in [3, 63, 64, 65] {
            let fit = |pigeons: i64| {
                let domains = vec![Domain::from(0..holes); pigeons as usize];
                narrowed(&domains, |vars| all_different(vars).with_consistency(level)).is_some()
            };
            assert!(fit(holes) && !fit(holes + 1), "{level:?} with {holes} holes");
        }
    }
}

#[test]
fn a_repeated_operand_fails_at_once() {
    let huge = Domain::from(Domain::MIN..=Domain::MAX);
    assert_eq!(narrowed(&[huge], |vars| all_different([vars[0]; 2])), None);
}

#[test]
fn a_limit_can_interrupt_a_large_matching() {
    let domains = vec![Domain::from(0..299); 300];
    let build = |vars: &[_]| all_different(vars).with_consistency(Consistency::Domain);
    assert!(stops_within(50_000, &domains, build));
}

#[test]
fn a_wide_operand_loses_a_hall_interval_that_is_not_the_last() {
    let domains = [1..=2, 1..=2, 5..=6, 5..=6, 1..=100].map(Domain::from);
    let left = narrowed(&domains, |vars| all_different(vars)).unwrap();
    assert_eq!(left[4].min(), Some(3));
}
