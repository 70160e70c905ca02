//! What failures say of the values that clash.

use csp_core::trace::{Event, Observer, Step};
use csp_core::{IntVar, Model, Solver, all_different};

use super::magic_square;

#[derive(Default)]
struct Failures(Vec<String>);

impl Observer for Failures {
    fn observe(&mut self, step: &Step<'_>) {
        self.0.extend(matches!(step.event, Event::Failure { .. }).then(|| step.to_string()));
    }
}

fn failures(model: &Model, ask: impl FnOnce(Solver)) -> Vec<String> {
    let mut failures = Failures::default();
    ask(model.compile().unwrap().solver().observe(&mut failures));
    failures.0
}

/// The first failure of a model of `a` to `e`, each from 1 to 5.
fn first(state: impl FnOnce(&mut Model, [IntVar; 5])) -> String {
    let mut model = Model::new();
    let vars = model.int_vars(1..=5);
    vars.into_iter().zip('a'..).for_each(|(var, name)| model.set_name(var, name));
    state(&mut model, vars);
    failures(&model, |it| drop(it.first())).remove(0)
}

#[test]
fn a_permutation_names_the_values_that_have_no_place() {
    let without = |values: &'static [i64], count| {
        first(|model, vars| {
            vars[..count].iter().for_each(|var| _ = model.post(!var.is_in(values)));
            model.post(all_different(vars)).named("row");
        })
    };
    assert_eq!(without(&[3], 5), "failure in row: none of a, b, c, d and e can be 3");
    assert_eq!(without(&[2, 4], 4), "failure in row: 2 and 4 can only go in e");
    assert_eq!(
        without(&[1, 4, 5], 3),
        "failure in row: a, b and c need 3 different values, but can only be 2 or 3"
    );
}

#[test]
fn any_constraint_lists_only_what_its_reason_cites() {
    let found = first(|model, [a, b, c, d, _]| {
        for condition in [a.equals(1), b.at_most(2), c.at_least(4), d.differs_from(3)] {
            model.post(condition);
        }
        model.post(csp_core::maximum([c, d], b)).named("tallest");
    });
    assert!(found.starts_with("failure in tallest: b is ") && !found.contains("d is"), "{found}");
}

#[test]
fn a_derived_equation_names_the_clue_that_breaks_it() {
    let (mut model, cells) = magic_square(3);
    model.post(cells[4].equals(4));
    let [found] = &failures(&model, |it| drop(it.first()))[..] else { panic!() };
    assert!(
        found.ends_with("A22 would have to be 5, but it is 4") && !found.contains("0 = 1"),
        "{found}"
    );
}

#[test]
fn a_given_and_a_bound_on_the_objective_say_what_was_left() {
    let mut model = Model::new();
    let [x, y] = model.int_vars(1..=3);
    let given = failures(&model, |it| drop(it.given([(x, 7)]).unwrap().first()));
    assert_eq!(given, ["failure in an empty domain: x0 can only be 1 to 3"]);
    model.post(x.differs_from(y));
    let found = failures(&model, |it| drop(it.minimize(2 * x + y, |_| ())));
    assert!(
        !found.is_empty() && found.iter().all(|it| it.contains(": x") || it.contains(": 2·x")),
        "{found:?}"
    );
}

#[test]
fn a_failure_with_no_argument_says_what_the_values_cannot_meet() {
    let found = first(|model, [a, b, c, ..]| {
        model.post(a.at_least(3));
        model.post(b.at_most(2));
        model.post(csp_core::maximum([a, c], b)).named("tallest");
    });
    assert!(found.contains("a is ") && found.contains(", which leaves no way to meet "), "{found}");
    let never = first(|model, _| _ = model.post(csp_core::Expr::from(0).equals(1)).named("never"));
    assert_eq!(never, "failure in never: it is always false");
}

#[test]
fn variables_that_share_a_domain_clash_under_their_own_names() {
    let found = first(|model, [a, b, c, d, _]| {
        model.post(b.equals(a + 1));
        model.post(all_different([a, b, c])).named("row");
        model.post((a + d).at_most(2));
        model.post((c + d).equals(3));
    });
    assert!(found.ends_with("b and c would both be 2"), "{found}");
}
