//! The sentences of explanations.

use csp_core::{Domain, IntVar, Model, all_different, predicate};

use super::conflict::conflict;
use crate::tracing::magic_square;

#[test]
fn three_small_givens_leave_the_last_cell_too_much_to_do() {
    let (mut model, cells) = magic_square(4);
    for (value, cell) in (1..=3).zip(cells) {
        model.post(cell.equals(value)).named(format_args!("given A1{value} = {value}"));
    }
    let text = conflict(model.explainer().noun("cell")).to_string();
    assert!(text.contains("the last cell, A14, would have to be 28"), "{text}");
    assert!(include_str!("../../../../docs/debugging.md").contains(&text), "{text}");
}

/// A model of `a`, `b` and `c`, each from 1 to 9.
fn digits(state: impl FnOnce(&mut Model, [IntVar; 3])) -> (Model, [IntVar; 3]) {
    let mut model = Model::new();
    let vars = model.int_vars(1..=9);
    vars.into_iter().zip(["a", "b", "c"]).for_each(|(var, name)| model.set_name(var, name));
    state(&mut model, vars);
    (model, vars)
}

fn steps(state: impl FnOnce(&mut Model, [IntVar; 3])) -> Vec<String> {
    let chain = conflict(digits(state).0.explainer()).chain.unwrap();
    chain.deductions.iter().map(ToString::to_string).collect()
}

#[test]
fn sums_show_their_arithmetic() {
    let found = steps(|model, [a, b, c]| {
        model.post((a + b).equals(17)).named("big");
        model.post((a + c).at_most(8)).named("small");
    });
    let expected = [
        "big: b is at most 9 and the total must be 17, so a can only be 8 or 9.",
        "small: a + c would have to be at most 8, but it is at least 8 + 1 = 9.",
    ];
    assert_eq!(found, expected);

    let found = steps(|model, [a, b, _]| {
        model.post(a.equals(4)).named("four");
        model.post((2 * b - a).equals(3)).named("odd");
    });
    let odd = "odd: a is 4 and 2·b = a + 3 must hold, \
        so 2·b would have to be 7, but that is not a multiple of 2.";
    assert_eq!(found.last().unwrap(), odd);
}

#[test]
fn differences_are_told_one_variable_at_a_time() {
    let found = steps(|model, [a, b, c]| {
        model.post((a + 4).at_most(b)).named("first");
        model.post((b + 5).at_most(c)).named("second");
    });
    let expected = [
        "first: a is at least 1 and a + 4 ≤ b must hold, so b can only be 5 to 9.",
        "second: b is at least 5 and c is at most 9, but b + 5 ≤ c must hold.",
    ];
    assert_eq!(found, expected);
}

#[test]
fn all_different_says_who_has_the_value() {
    let found = steps(|model, [a, b, c]| {
        model.post(a.equals(5)).named("first");
        model.post(c.equals(5)).named("last");
        model.post(all_different([a, b, c])).named("apart");
    });
    let expected = ["first: a must be 5.", "last: c must be 5.", "apart: a and c would both be 5."];
    assert_eq!(found, expected);
}

#[test]
fn all_different_counts_the_values_that_are_left() {
    let found = steps(|model, vars| {
        for var in vars {
            model.post(var.at_most(2)).named("low");
        }
        model.post(all_different(vars)).named("apart");
    });
    let crowded = "apart: a, b and c need 3 different values, but can only be 1 or 2.";
    assert_eq!(found.last().unwrap(), crowded);

    let found = steps(|model, [a, b, c]| {
        let d = model.int_var(1..=9);
        for var in [a, b] {
            model.post(var.at_most(2)).named("low");
        }
        model.post(all_different([a, b, c, d])).named("apart");
        model.post((c + d).at_most(5)).named("five");
    });
    assert_eq!(found[2], "apart: a and b use up 1 and 2, so c cannot be 1 or 2.");
}

#[test]
fn a_merged_rule_is_told_as_the_one_constraint_that_acts() {
    let found = steps(|model, [a, b, c]| {
        model.post((9 * a + b).at_most(17)).named("a is small");
        model.post((9 * b + c).at_most(17)).named("b is small");
        for (x, y) in [(a, b), (a, c), (b, c)] {
            model.post(x.differs_from(y)).named("apart");
        }
    });
    assert_eq!(found.last().unwrap(), "apart: this cannot hold when a is 1; b is 1.");
}

#[test]
fn other_constraints_show_the_values_at_hand() {
    let found = steps(|model, [a, b, _]| {
        model.post(a.equals(5)).named("tall");
        model.post(b.equals(2)).named("narrow");
        model.post(predicate([a, b], |[a, b]| a * b < 10)).named("area");
    });
    assert_eq!(found.last().unwrap(), "area: this cannot hold when a is 5; b is 2.");
}

#[test]
fn a_value_outside_the_domain_needs_no_constraint() {
    let (model, [a, ..]) = digits(|_, _| ());
    for value in [0, i64::MIN, i64::MAX] {
        let text = model.explainer().why_not(a, value).unwrap().to_string();
        assert_eq!(text, format!("1. a can only be 1 to 9, so it cannot be {value}."));
    }
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let mut model = Model::new();
    let [x, y] = model.int_vars(Domain::MIN..=Domain::MAX);
    model.post(x.at_least(Domain::MAX - 1)).named("huge");
    model.post((i64::MAX * x - 3 * y).at_most(0)).named("scaled");
    let text = conflict(model.explainer()).to_string();
    assert!(text.contains("scaled: 9223372036854775807·x0 ≤ 3·x1"), "{text}");
}

#[test]
fn constraints_that_only_fail_together_are_one_step() {
    let found = steps(|model, [a, b, _]| {
        model.post(a.equals(b)).named("same");
        model.post(a.differs_from(b)).named("apart");
    });
    assert_eq!(found, ["same, apart, taken together: this cannot hold."]);
}
