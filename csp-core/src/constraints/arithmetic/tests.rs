use std::ops::RangeInclusive;

use super::span::{Hull, Span};
use super::{Operation, abs, bounds, div, modulo, pow, times};
use crate::testing::{Draw, Harness, Strength, check_explained, narrowed};
use crate::{Constraint, Domain, Expr};

const ALL: RangeInclusive<i64> = Domain::MIN..=Domain::MAX;
const OPERATIONS: [Operation; 4] =
    [Operation::Times, Operation::Div, Operation::Modulo, Operation::Pow];

fn post(operation: Operation, [x, y, z]: [impl Into<Expr>; 3]) -> Constraint {
    match operation {
        Operation::Times => times(x, y, z),
        Operation::Div => div(x, y, z),
        Operation::Modulo => modulo(x, y, z),
        Operation::Pow => pow(x, y, z),
    }
}

fn bounds_left(operation: Operation, ranges: [RangeInclusive<i64>; 3]) -> Option<[(i64, i64); 3]> {
    let left = narrowed(&ranges.map(Domain::from), |v| post(operation, [v[0], v[1], v[2]]))?;
    Some([0, 1, 2].map(|place| left[place].bounds()))
}

/// Operands from windows of `width` values, with a result that some of them give.
fn drawn(operation: Operation, width: i64, draw: &mut Draw) -> Constraint {
    let (xs, ys) = (draw.window(width), draw.window(width));
    let result = operation.apply(draw.rng.i64(xs.clone()), draw.rng.i64(ys.clone()));
    let result = result.unwrap_or(0).clamp(Domain::MIN + 3, Domain::MAX - 3);
    post(operation, [xs, ys, result - 3..=result + 3].map(|values| draw.operand(values)))
}

#[test]
fn results_are_as_documented() {
    let cases = [(-7, 2), (7, -2), (0, 0), (0, -1), (-1, -3), (-1, 1 << 40), (2, 1 << 32), (1, -5)];
    let results = |operation: Operation| cases.map(|(x, y)| operation.apply(x, y));
    assert_eq!(results(Operation::Div)[..3], [Some(-3), Some(-3), None]);
    assert_eq!(results(Operation::Modulo)[..3], [Some(-1), Some(1), None]);
    let powers = [Some(49), Some(0), Some(1), None, Some(-1), Some(1), None, Some(1)];
    assert_eq!(results(Operation::Pow), powers);
}

#[test]
fn few_pairs_are_domain_consistent() {
    for operation in OPERATIONS {
        check_explained(Strength::Domain, |draw| {
            let [x, y] =
                [(); 2].map(|()| draw.set(-4..=4)).map(|set| set.iter().take(11).collect());
            let [x, y] = [x, y].map(|set: Domain| draw.var_in(set));
            post(operation, [x.into(), y.into(), draw.operand(-8..=9)])
                .with_consistency(crate::Consistency::Domain)
        });
        check_explained(Strength::Domain, |draw| {
            let [x, y] = [(); 2].map(|()| draw.var_in(-4..=4));
            let result = draw.pick(&[-4_i64, -1, 0, 1, 2, 6]);
            post(operation, [x.into(), y.into(), crate::Expr::from(result)])
        });
    }
}

#[test]
fn any_operands_keep_their_solutions() {
    for operation in OPERATIONS {
        check_explained(Strength::Checking, |draw| drawn(operation, 5, draw));
    }
}

#[test]
fn a_boolean_factor_is_domain_consistent() {
    check_explained(Strength::Domain, |draw| {
        let (switch, input, output) = (draw.literal(), draw.operand(-3..=4), draw.var_in(-4..=3));
        if draw.one_in(2) { times(switch, input, output) } else { times(input, switch, output) }
    });
    check_explained(Strength::Checking, |draw| {
        let values = draw.window(5);
        times(draw.literal(), draw.operand(values.clone()), draw.operand(values))
    });
}

#[test]
fn a_boolean_factor_that_must_be_1_passes_on_the_holes_of_a_wide_domain() {
    let ragged = Domain::from_ranges([1..=500, 600..=9000]);
    let domains = [(0..=1).into(), ragged.clone(), (1..=Domain::MAX).into()];
    for [x, y] in [[0, 1], [1, 0]] {
        assert_eq!(narrowed(&domains, |v| times(v[x], v[y], v[2])).unwrap()[2], ragged);
    }
}

#[test]
fn a_boolean_factor_of_few_values_leaves_few_products() {
    let domains = [(0..=1).into(), [-700, 3, 5000].into(), ALL.into()];
    let left = narrowed(&domains, |v| times(v[0], v[1], v[2])).unwrap();
    assert_eq!(left[2], [-700, 0, 3, 5000].into());
}

#[test]
fn abs_is_domain_consistent_on_a_narrow_result() {
    check_explained(Strength::Domain, |draw| {
        let results = draw.set(-2..=7).intersection(&(-2..=7).into());
        abs(draw.operand(-6..=6), draw.var_in(results))
    });
    Harness::explained(Strength::Bounds).check(|draw| {
        let values = draw.window(7);
        let (low, high) = (values.start().abs(), values.end().abs());
        abs(draw.operand(values), draw.operand(low.min(high)..=low.max(high)))
    });
}

#[test]
fn abs_narrows_wide_bounds() {
    let left = |x: RangeInclusive<i64>, result: RangeInclusive<i64>| {
        narrowed(&[x.into(), result.into()], |v| abs(v[0], v[1])).unwrap()
    };
    assert_eq!(left(-900..=-100, ALL)[1], (100..=900).into());
    assert_eq!(left(ALL, 100..=900)[0], Domain::from_ranges([-900..=-100, 100..=900]));
}

/// The bounds of the solutions within some ranges.
fn true_bounds(operation: Operation, ranges: &[RangeInclusive<i64>; 3]) -> Option<[(i64, i64); 3]> {
    let mut hull = Hull::EMPTY;
    for (x, y) in ranges[0].clone().flat_map(|x| ranges[1].clone().map(move |y| (x, y))) {
        if let Some(z) = operation.apply(x, y).filter(|z| ranges[2].contains(z)) {
            hull.cover([x, y, z].map(|value| Span::new(value, value)));
        }
    }
    Some(hull.0.map(|span| (span.min, span.max))).filter(|ends| ends[0].0 <= ends[0].1)
}

fn covers(wide: Option<[(i64, i64); 3]>, narrow: Option<[(i64, i64); 3]>) -> bool {
    narrow.is_none_or(|narrow| {
        wide.is_some_and(|wide| wide.iter().zip(narrow).all(|(a, b)| a.0 <= b.0 && b.1 <= a.1))
    })
}

fn range(rng: &mut fastrand::Rng, values: RangeInclusive<i64>) -> RangeInclusive<i64> {
    let ends = [rng.i64(values.clone()), rng.i64(values)];
    ends[0].min(ends[1])..=ends[0].max(ends[1])
}

#[test]
fn bounds_keep_every_solution_whatever_the_signs() {
    let mut rng = fastrand::Rng::with_seed(1);
    for operation in OPERATIONS {
        for _ in 0..400 {
            let results = rng.choice([3, 30, 3000]).map(|size| -size..=size).unwrap();
            let ranges = [-60..=60, -20..=20, results].map(|values| range(&mut rng, values));
            let left = bounds_left(operation, ranges.clone());
            assert!(covers(left, true_bounds(operation, &ranges)), "{ranges:?} became {left:?}");
        }
    }
}

type Rule = fn([Span; 3]) -> Option<[Span; 3]>;

/// Applies a rule until nothing changes.
fn settled(rule: Rule, mut ends: [(i64, i64); 3]) -> Option<[(i64, i64); 3]> {
    loop {
        let next = rule(ends.map(|(min, max)| Span::new(min, max)))?.map(|it| (it.min, it.max));
        if std::mem::replace(&mut ends, next) == next {
            return Some(ends);
        }
    }
}

#[test]
fn rules_for_magnitudes_are_sound_and_exact_where_they_can_be() {
    let mut rng = fastrand::Rng::with_seed(2);
    let rules: [Rule; 3] = [bounds::product, bounds::quotient, bounds::remainder];
    for (operation, rule) in OPERATIONS.into_iter().zip(rules) {
        for _ in 0..4000 {
            let ranges = [0..=24, 0..=9, 0..=12].map(|values| range(&mut rng, values));
            let left = settled(rule, ranges.clone().map(RangeInclusive::into_inner));
            let truth = true_bounds(operation, &ranges);
            assert!(covers(left, truth), "{ranges:?} became {left:?}");
            let Some([x, y, z]) = left else { continue };
            let exact = match operation {
                Operation::Times if x.0 == x.1 || y.0 == y.1 || z.0 == z.1 => 0..3,
                Operation::Div => 0..3,
                Operation::Modulo if x.0 / y.1 == x.1 / y.0 => 0..3,
                Operation::Modulo if y.0 == y.1 => 0..1,
                _ => continue,
            };
            let truth = truth.unwrap_or_else(|| panic!("{ranges:?} has no solution"));
            assert_eq!([x, y, z][exact.clone()], truth[exact], "from {ranges:?}");
        }
    }
}

#[test]
fn powers_have_exact_bounds_for_one_exponent() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let (exponent, size) = (rng.i64(-2..=5), 1 << rng.u32(..30));
        let ranges =
            [-300..=rng.i64(..=300).max(-100), exponent..=exponent, range(&mut rng, -size..=size)];
        assert_eq!(
            bounds_left(Operation::Pow, ranges.clone()),
            true_bounds(Operation::Pow, &ranges)
        );
    }
}

#[test]
fn huge_domains_get_finite_bounds() {
    use Operation::{Div, Modulo, Pow, Times};
    const MAX: i64 = Domain::MAX;
    let cases = [
        (Times, [-300..=200, -50..=70, ALL], [(-300, 200), (-50, 70), (-21_000, 15_000)]),
        (Times, [ALL, ALL, 500..=1000], [(-1000, 1000), (-1000, 1000), (500, 1000)]),
        (Times, [ALL, 4..=MAX, ALL], [(-MAX / 4, MAX / 4), (4, MAX), (-MAX, MAX)]),
        (Times, [0..=1, 200..=900, ALL], [(0, 1), (200, 900), (0, 900)]),
        (Div, [-900..=500, ALL, ALL], [(-900, 500), (-MAX, MAX), (-900, 900)]),
        (Div, [ALL, 10..=10, -30..=50], [(-309, 509), (10, 10), (-30, 50)]),
        (Div, [0..=900, ALL, 2..=MAX], [(2, 900), (1, 450), (2, 900)]),
        (Modulo, [ALL, -500..=20, ALL], [(-MAX, MAX), (-500, 20), (-499, 499)]),
        (Modulo, [0..=900, ALL, ALL], [(0, 900), (-MAX, MAX), (0, 900)]),
        (Modulo, [ALL, 0..=MAX, 7..=9], [(7, MAX), (8, MAX), (7, 9)]),
        (Modulo, [800..=900, ALL, 7..=9], [(800, 900), (-893, 893), (7, 9)]),
        (Pow, [ALL, 3..=3, -1000..=999_999], [(-10, 99), (3, 3), (-1000, 970_299)]),
        (Pow, [ALL, 3..=3, 1001..=MAX], [(11, 1_664_510), (3, 3), (1331, 1_664_510_i64.pow(3))]),
        (Pow, [-999..=1, -9..=-1, 0..=0], [(-999, -2), (-9, -1), (0, 0)]),
        (Pow, [2..=MAX, ALL, 1..=MAX], [(2, MAX), (0, 62), (1, MAX)]),
        (Pow, [2..=MAX, ALL, 0..=0], [(2, MAX), (-MAX, -1), (0, 0)]),
        (Pow, [ALL, 63..=MAX, ALL], [(-1, 1), (63, MAX), (-1, 1)]),
        (Pow, [ALL, 100..=MAX, -1..=-1], [(-1, -1), (101, MAX - 1), (-1, -1)]),
        (Pow, [ALL, ALL, -1..=-1], [(-1, -1), (1 - MAX, MAX - 1), (-1, -1)]),
    ];
    for (operation, ranges, expected) in cases {
        assert_eq!(bounds_left(operation, ranges.clone()), Some(expected), "from {ranges:?}");
    }
    let square = narrowed(&[ALL.into(), ALL.into()], |v| times(v[0], v[0], v[1])).unwrap();
    assert_eq!(square, [(-1 << 31..=1 << 31).into(), (0..=MAX).into()]);
}
