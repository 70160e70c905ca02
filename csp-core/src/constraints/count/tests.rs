use super::count;
use crate::testing::{Harness, Strength, check_explained};
use crate::{Domain, Model};

#[test]
fn a_fixed_value_is_domain_consistent() {
    check_explained(Strength::Domain, |draw| {
        let values = draw.window(3);
        let (value, total) = (draw.rng.i64(values.clone()), draw.operand(-1..=4));
        count(draw.operands(0..=5, values), value, total)
    });
}

#[test]
fn a_variable_value_keeps_only_candidates_that_can_meet_the_total() {
    let invariant = |domains: &[Vec<i64>]| {
        let [values, totals, items @ ..] = domains else { unreachable!() };
        let range = |value: &i64| {
            let holders = || items.iter().filter(|item| item.contains(value));
            holders().filter(|item| item.len() == 1).count() as i64..=holders().count() as i64
        };
        let fits = |value| totals.iter().any(|total| range(value).contains(total));
        values.iter().all(fits)
            && values.iter().any(|value| *range(value).start() <= totals[0])
            && values.iter().any(|value| totals.iter().all(|total| total <= range(value).end()))
    };
    Harness { invariant, ..Harness::explained(Strength::Forward) }.check(|draw| {
        let values = draw.window(4);
        let (value, total) = (draw.operand(values.clone()), draw.operand(-1..=3));
        if value.own_vars().any(|var| draw.size(var) > 64) {
            draw.strength = Strength::Checking;
        }
        count(draw.operands(0..=4, values), value, total)
    });
}

#[test]
fn a_value_that_must_occur_is_bounded_by_the_items() {
    for (totals, expected) in [(1..=9, -7..=500), (0..=9, Domain::MIN..=Domain::MAX)] {
        let mut model = Model::new();
        let [value, total] = [Domain::MIN..=Domain::MAX, totals].map(|it| model.int_var(it));
        let items = [-7..=300, 0..=500].map(|it| model.int_var(it));
        model.post(count(items, value, total));
        let domains = model.compile().unwrap().solver().propagate().value;
        assert_eq!((&domains[value], domains[total].max()), (&expected.into(), Some(2)));
    }
}
