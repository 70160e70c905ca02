//! Conflicts and chains, confirmed by brute force.

use std::time::Duration;

use csp_core::explain::{Chain, Explainer, Explanation, MinimalConflict, WhyNot};
use csp_core::{CancelHandle, ConstraintId, Error, IntVar, Model, all_different, predicate};
use fastrand::Rng;

use crate::case::{Case, Row};
use crate::random::{Trial, check, pick, small_variables};
use crate::tracing::{entangled, magic_square};

pub fn conflict(explainer: Explainer) -> MinimalConflict {
    match explainer.conflict().unwrap() {
        Explanation::Conflict(conflict) => conflict,
        other => panic!("{other}"),
    }
}

fn names(conflict: &MinimalConflict) -> Vec<&str> {
    conflict.members.iter().map(|member| &member.name[..]).collect()
}

fn indices(ids: &[ConstraintId]) -> Vec<usize> {
    ids.iter().map(|id| id.index()).collect()
}

/// Some conflicts of these take search: propagation cannot see that two parities disagree.
fn crowded(rng: &mut Rng) -> Case {
    let mut case = if rng.u8(..4) == 0 { small_variables(rng, 5) } else { entangled(rng) };
    if rng.bool() {
        let vars = [(); 4].map(|()| pick(rng, &case.vars));
        for odd in [rng.i64(0..=1), rng.i64(0..=1)] {
            let holds = move |values: [i64; 4]| values.iter().sum::<i64>() & 1 == odd;
            case.post(predicate(vars, holds), move |row| holds(vars.map(|var| row[var.index()])));
        }
    }
    case
}

fn confirm_conflict(case: &Case, domains: &[Row], conflict: &MinimalConflict) {
    let members: Vec<_> = conflict.members.iter().flat_map(|it| indices(&it.constraints)).collect();
    assert!(conflict.is_minimal && case.solutions_of(&members, domains).is_empty(), "{conflict}");
    for place in 0..members.len() {
        let rest = [&members[..place], &members[place + 1..]].concat();
        assert!(!case.solutions_of(&rest, domains).is_empty(), "{conflict}");
    }
}

fn confirm_chain(case: &Case, supposed: Option<(IntVar, i64)>, chain: &Chain) {
    let mut domains = case.domains.clone();
    for (place, deduction) in chain.deductions.iter().enumerate() {
        let mut supports = case.solutions_of(&indices(&deduction.constraints), &domains);
        if deduction.constraints.is_empty() {
            let (var, value) = supposed.unwrap();
            supports.retain(|row| row[var.index()] == value);
        }
        assert_eq!(deduction.narrows.is_none(), place + 1 == chain.deductions.len());
        let Some((var, left)) = &deduction.narrows else {
            return assert!(supports.is_empty(), "{chain}");
        };
        assert!(supports.iter().all(|row| left.contains(row[var.index()])), "{chain}");
        domains[var.index()].retain(|&value| left.contains(value));
    }
    panic!("no dead end");
}

#[test]
fn conflicts_are_unsatisfiable_and_minimal() {
    let (mut chains, mut searches) = (0, 0);
    check(400, crowded, |Trial { case, expected, .. }| match case.model.explainer().conflict() {
        Ok(Explanation::Solvable(solution)) => {
            assert!(expected.contains(&solution.values().into()))
        }
        Ok(Explanation::Conflict(conflict)) => {
            confirm_conflict(&case, &case.domains, &conflict);
            conflict.chain.iter().for_each(|chain| confirm_chain(&case, None, chain));
            *(if conflict.chain.is_some() { &mut chains } else { &mut searches }) += 1;
        }
        other => panic!("{other:?}"),
    });
    assert!(chains >= 100 && searches >= 10, "{chains} chains, {searches} searches");
}

#[test]
fn why_not_gives_a_solution_or_a_proof() {
    let mut kinds = [0; 3];
    check(400, crowded, |Trial { mut rng, case, expected, .. }| {
        let var = pick(&mut rng, &case.vars);
        let value = pick(&mut rng, &[&case.domains[var.index()][..], &[0]].concat());
        match case.model.explainer().why_not(var, value).unwrap() {
            WhyNot::Possible(solution) => {
                assert!(solution[var] == value && expected.contains(&solution.values().into()));
                kinds[0] += 1;
            }
            WhyNot::Deduced(chain) => {
                confirm_chain(&case, Some((var, value)), &chain);
                kinds[1] += 1;
            }
            WhyNot::Conflict(conflict) => {
                let mut domains = case.domains.clone();
                domains[var.index()].retain(|&it| it == value);
                confirm_conflict(&case, &domains, &conflict);
                kinds[2] += 1;
            }
            _ => panic!("there was no limit"),
        }
    });
    assert!(kinds.iter().all(|&count| count >= 5), "{kinds:?}");
}

#[test]
fn a_small_conflict_is_preferred_to_the_one_that_propagation_meets_first() {
    let mut model = Model::new();
    let ladder: [_; 6] = model.int_vars(1..=5);
    for pair in ladder.windows(2) {
        model.post(pair[0].less_than(pair[1]));
    }
    // These two take hundreds of rounds to meet.
    let [x, y] = model.int_vars(1..=999);
    model.post(x.greater_than(y)).named("high");
    model.post(x.less_than(y)).named("low");
    assert_eq!(names(&conflict(model.explainer())), ["high", "low"]);
}

#[test]
fn constraints_of_one_name_stand_together_and_the_background_is_not_listed() {
    let mut model = Model::new();
    let [x, y, z] = model.int_vars(0..=9);
    let total = model.define(x + y + z);
    for var in [x, y, z] {
        model.post(var.at_most(3)).named("each is small");
    }
    let large = model.post(total.at_least(10)).named("the total is large").id();
    let found = conflict(model.explainer());
    assert_eq!(names(&found), ["each is small", "the total is large"]);
    assert_eq!(found.members[0].vars, [x, y, z]);
    assert_eq!(names(&conflict(model.explainer().background([large]))), ["each is small"]);
}

#[test]
fn unconstrained_variables_do_not_repeat_the_search() {
    let mut model = Model::new();
    model.bool_var_vec(200);
    let pigeons: [_; 4] = model.int_vars(1..=3);
    model.post(predicate(pigeons, |holes| holes.iter().sum::<i64>() > 12)).named("too many");
    assert_eq!(names(&conflict(model.explainer())), ["too many"]);
}

#[test]
fn a_limit_gives_what_is_known_by_then() {
    let (model, _) = magic_square(3);
    let at_once = model.explainer().time_limit(Duration::ZERO).conflict();
    assert!(matches!(at_once, Ok(Explanation::Unknown)));

    // The handle is cancelled by the first test that lacks "x is 1", so after the refutation.
    let (mut model, handle) = (Model::new(), CancelHandle::new());
    let (x, inner) = (model.int_var(1..=2), handle.clone());
    model.post(x.equals(1)).named("x is 1");
    let is_two = move |[value]: [i64; 1]| {
        (value == 2).then(|| inner.cancel());
        value == 2
    };
    model.post(predicate([x], is_two)).named("x is 2");
    let found = conflict(model.explainer().cancel_on(&handle));
    assert_eq!((names(&found), found.is_minimal), (vec!["x is 1", "x is 2"], false));
    assert!(found.to_string().contains("not yet minimal"));
}

#[test]
fn an_empty_domain_is_a_conflict_of_no_constraints() {
    let mut model = Model::new();
    let vars = [model.int_var([]), model.int_var(0..=0)];
    model.post(all_different(vars));
    let found = conflict(model.explainer());
    assert!(found.members.is_empty() && found.is_minimal);
}

#[test]
fn a_faulty_model_or_variable_is_an_error() {
    let (mut model, foreign) = (Model::new(), Model::new().int_var(0..=1));
    assert!(matches!(model.explainer().why_not(foreign, 0), Err(Error::ForeignVariable { .. })));
    model.post(foreign.equals(0));
    assert!(matches!(model.explainer().conflict(), Err(Error::ForeignVariable { .. })));
}

#[test]
fn a_loop_on_wide_domains_is_found_without_creeping_round_it() {
    let mut model = Model::new();
    let [y, z] = model.int_vars(-(1 << 60)..=1 << 60);
    model.post(y.is_in(0..=10));
    model.post(y.less_than(z)).named("below");
    model.post(z.less_than(y)).named("above");
    let found = conflict(model.explainer());
    assert_eq!((names(&found), found.is_minimal), (vec!["below", "above"], true));
}

#[test]
fn a_conflict_that_takes_learning_is_minimal() {
    // Each day has three shifts for three nurses, and on the last day one is away.
    let mut model = Model::new();
    for day in 0..30 {
        let nurses: [_; 3] = model.int_vars(0..=3);
        for shift in 1..=3 {
            let works = nurses.map(|nurse| model.reify(nurse.equals(shift)));
            model.post(csp_core::sum(works).at_least(1)).named(format_args!("{day}/{shift}"));
        }
        (day == 29).then(|| model.post(nurses[0].equals(0)).named("away"));
    }
    let found = conflict(model.explainer());
    assert_eq!((names(&found), found.is_minimal), (vec!["29/1", "29/2", "29/3", "away"], true));
}

#[test]
fn a_bound_that_keeps_the_arithmetic_safe_cannot_be_judged() {
    let mut model = Model::new();
    let [x, y] = model.int_vars(0..=csp_core::Domain::MAX);
    model.post(x.at_most(5)).named("small");
    model.post(y.equals(0)).named("none");
    model.post(all_different([3 * x + y, 0.into(), 3.into(), 6.into()])).named("apart");
    model.post(x.at_most(2)).named("smaller");
    let found = conflict(model.explainer());
    assert!(names(&found).ends_with(&["apart", "smaller"]) && !found.is_minimal, "{found}");
}
