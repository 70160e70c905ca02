use std::ops::RangeInclusive;

use super::global_cardinality;
use crate::testing::{Draw, Harness, Strength, check_explained, narrowed};
use crate::{Consistency, Constraint, Domain, Expr, IntVar};

fn with_totals(draw: &mut Draw, total: fn(&mut Draw) -> Expr) -> Constraint {
    let values = draw.window(4);
    let mut counted: Vec<_> = values.clone().filter(|_| !draw.one_in(3)).collect();
    if draw.one_in(10) {
        counted.extend([draw.pick(&[i64::MIN, i64::MAX, *values.start()]); 2]);
    }
    let totals: Vec<_> = counted.into_iter().map(|value| (value, total(draw))).collect();
    global_cardinality(draw.operands(0..=6, values), totals)
}

#[test]
fn fixed_totals_are_domain_consistent_on_request() {
    check_explained(Strength::Domain, |draw| {
        let total = |draw: &mut Draw| draw.pick(&[0, 1, 1, 1, 2]).into();
        with_totals(draw, total).with_consistency(Consistency::Domain)
    });
}

#[test]
fn totals_may_be_variables() {
    let build = |draw: &mut Draw| with_totals(draw, |draw| draw.operand(-1..=3));
    let harness = Harness { space: 1000, ..Harness::explained(Strength::Forward) };
    harness.check(|draw| {
        build(draw).with_consistency(draw.pick(&[Consistency::Value, Consistency::Domain]))
    });
    Harness { is_adaptive: true, ..harness }.check(build);
}

/// The first two domains are the totals of 0 and of 1.
fn tallied<const N: usize>(domains: [RangeInclusive<i64>; N]) -> Vec<(i64, i64)> {
    let build = |vars: &[IntVar]| {
        global_cardinality(&vars[2..], (0..).zip(&vars[..2])).with_consistency(Consistency::Value)
    };
    narrowed(&domains.map(Domain::from), build).unwrap().iter().map(Domain::bounds).collect()
}

#[test]
fn totals_add_up_to_the_number_of_items() {
    assert_eq!(tallied([1..=2, -5..=9, 0..=1, 0..=1, 0..=1, 0..=1])[1], (2, 3));
}

#[test]
fn counting_alone_settles_full_and_needy_values() {
    assert_eq!(tallied([1..=1, 0..=9, 0..=0, 0..=2, 0..=2])[3..], [(1, 2); 2]);
    assert_eq!(tallied([2..=2, 0..=9, 0..=2, 0..=2, 1..=2])[2..], [(0, 0), (0, 0), (1, 2)]);
}

#[test]
fn a_repeated_value_beyond_every_domain_never_occurs() {
    for (item, value) in [(Domain::MIN, i64::MIN), (Domain::MAX, i64::MAX)] {
        let domains = [Domain::from([item - item.signum(), item])];
        let left = narrowed(&domains, |vars| global_cardinality(vars, [(value, 0); 2]));
        assert_eq!(left.unwrap(), domains);
    }
}
