use super::element;
use crate::testing::{Harness, Strength, check_clauses, check_explained, narrowed};
use crate::{Domain, Error, Expr, IntVar, Model};

#[test]
fn an_array_of_numbers_is_domain_consistent() {
    check_explained(Strength::Domain, |draw| {
        let values = draw.window(6);
        let numbers: Vec<_> = draw.set(values.clone()).iter().collect();
        let items: Vec<_> = (0..draw.length(0..=7)).map(|_| draw.pick(&numbers)).collect();
        element(items, draw.operand(-1..=7), draw.operand(values))
    });
}

#[test]
fn an_array_of_variables_is_domain_consistent_on_a_narrow_value() {
    Harness { instances: 400, ..Harness::explained(Strength::Domain) }.check(|draw| {
        let values = draw.window(4);
        let value = draw.var_in(values.clone());
        element(draw.operands(0..=3, values), draw.operand(-1..=3), value)
    });
}

#[test]
fn an_array_of_variables_is_bounds_consistent_on_any_value() {
    Harness { instances: 400, ..Harness::explained(Strength::Bounds) }.check(|draw| {
        let values = draw.window(4);
        element(draw.operands(0..=3, values.clone()), draw.operand(-1..=3), draw.operand(values))
    });
}

#[test]
fn a_wide_value_gets_the_bounds_of_the_items_it_can_equal() {
    let value = Domain::from_ranges([Domain::MIN..=499, 601..=5000]);
    let items = [(100..=200).into(), (500..=600).into(), [900, 1000, 6000].into()];
    let domains = [&[(-5..=5).into(), value], &items[..]].concat();
    let left = narrowed(&domains, |v| element(&v[2..], v[0], v[1])).unwrap();
    assert_eq!((&left[0], left[1].bounds()), (&[0, 2].into(), (100, 1000)));
}

#[test]
fn a_known_index_makes_wide_domains_equal() {
    let ragged = Domain::from_ranges([-900..=-800, 0..=0, 2..=70, 1 << 40..=1 << 41]);
    let domains = [ragged.clone(), (Domain::MIN..=Domain::MAX).into()];
    let left = narrowed(&domains, |v| element([5 - v[0]], 0, v[1])).unwrap();
    assert_eq!(left[1], ragged.moved(true, 5));
}

#[test]
fn a_number_beyond_every_domain_is_refused() {
    for (number, blamed) in [
        (Expr::from(i64::MAX), "[9223372036854775807][x0] = x1"),
        (Expr::from(1 << 62) * 4, "element #0"),
    ] {
        let mut model = Model::new();
        let [index, value]: [IntVar; 2] = model.int_vars(0..=1);
        model.post(element([number], index, value));
        assert_eq!(model.compile().unwrap_err(), Error::Overflow { constraint: blamed.into() });
    }
}

#[test]
fn a_long_array_of_variables_is_as_strong_as_a_short_one() {
    for strength in [Strength::Domain, Strength::Bounds] {
        check_explained(strength, |draw| {
            let values = draw.window(4);
            let mut items = draw.operands(1..=3, values.clone());
            items.resize(super::variables::MAX_SHORT + 1, (*values.start()).into());
            let value = if strength == Strength::Domain {
                draw.var_in(values).into()
            } else {
                draw.operand(values)
            };
            element(items, draw.operand(-1..=3), value)
        });
    }
}

#[test]
fn a_long_array_of_numbers_is_domain_consistent() {
    Harness { instances: 20, ..Harness::explained(Strength::Domain) }.check(|draw| {
        let items: Vec<_> =
            (0..=super::constants::MAX_SHORT).map(|_| draw.rng.i64(0..20)).collect();
        element(items, draw.operand(-1..=20), draw.operand(-1..=12))
    });
}

#[test]
fn a_short_array_of_numbers_becomes_clauses() {
    check_clauses(Strength::Domain, 50, |draw| {
        let items: Vec<_> = (0..draw.length(0..=7)).map(|_| draw.rng.i64(0..5)).collect();
        element(items, draw.operand(-1..=7), draw.operand(-1..=5))
    });
}
