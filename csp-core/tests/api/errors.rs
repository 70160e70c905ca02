//! A model that cannot be solved as written is an error that names the culprit.

use csp_core::{Domain, Error, Model, ValueChoice, VariableChoice, all_different, sum, table};

/// The kind of an error, and the culprit that it names.
fn blame(error: Error) -> (&'static str, String) {
    match error {
        Error::Overflow { constraint, .. } => ("overflow", constraint),
        Error::ForeignVariable { used_in, .. } => ("foreign", used_in),
        Error::DomainTooWide { variable, .. } => ("too wide", variable),
        other => ("other", other.to_string()),
    }
}

fn overflow(constraint: &str) -> (&'static str, String) {
    ("overflow", constraint.into())
}

fn foreign(used_in: &str) -> (&'static str, String) {
    ("foreign", used_in.into())
}

#[test]
fn a_domain_beyond_the_limit_names_its_variable() {
    for value in [Domain::MAX + 1, Domain::MIN - 1, i64::MAX, i64::MIN] {
        let mut model = Model::new();
        let x = model.int_var([0, value]);
        model.set_name(x, "width");
        let error = model.compile().unwrap_err();
        assert_eq!(error.to_string(), "the domain of width reaches beyond ±2^62");
    }
}

#[test]
fn operators_never_wrap() {
    for place in 0..4 {
        let mut model = Model::new();
        let x = model.int_var(0..=1);
        let exprs = [x * i64::MAX * 2, x + i64::MAX + 1, -(x + i64::MIN), (x + 4) * (1 << 62)];
        model.post(exprs[place].clone().equals(0)).named("wraps");
        assert_eq!(blame(model.compile().unwrap_err()), overflow("wraps"));
    }
}

#[test]
fn sums_and_operands_that_outgrow_the_engine_are_refused() {
    let with_wide_variables = || {
        let mut model = Model::new();
        let vars: [_; 8] = model.int_vars(Domain::MIN..=Domain::MAX);
        (model, vars)
    };
    let (mut model, vars) = with_wide_variables();
    model.post(sum(vars.map(|var| var * i64::MAX)).equals(1));
    let terms = Vec::from_iter((0..8).map(|place| format!("{}·x{place}", i64::MAX))).join(" + ");
    assert_eq!(blame(model.compile().unwrap_err()), overflow(&format!("{terms} = 1")));

    let (mut model, [x, y, ..]) = with_wide_variables();
    model.post(all_different([x + 1, y.into()]));
    assert_eq!(blame(model.compile().unwrap_err()), overflow("all_different(x0 + 1, x1)"));

    let (mut model, [x, y, ..]) = with_wide_variables();
    model.define(x + y);
    assert_eq!(blame(model.compile().unwrap_err()), overflow("x8 = x0 + x1"));
}

#[test]
fn a_variable_from_another_model_is_refused_everywhere() {
    let stranger = Model::new().int_var(0..=1);
    let mut model = Model::new();
    let x = model.int_var(0..=1);
    let problem = model.compile().unwrap();
    let latecomer = model.int_var(0..=1);

    for var in [stranger, latecomer] {
        let solver = || problem.solver();
        let (variable, value) = (VariableChoice::InputOrder, ValueChoice::Min);
        assert_eq!(blame(solver().given([(var, 0)]).unwrap_err()), foreign("`given`"));
        assert_eq!(blame(solver().hint([(var, 0)]).unwrap_err()), foreign("`hint`"));
        assert_eq!(blame(solver().project([var]).unwrap_err()), foreign("`project`"));
        assert_eq!(
            blame(solver().branch([var], variable, value).unwrap_err()),
            foreign("`branch`")
        );
        assert_eq!(blame(solver().minimize(var, |_| ()).unwrap_err()), foreign("`minimize`"));
        assert_eq!(blame(solver().maximize(var, |_| ()).unwrap_err()), foreign("`maximize`"));
        assert_eq!(solver().first().value.unwrap().get(var), None);
        assert_eq!(solver().candidates().value.get(var), None);
    }

    model.post((x + 0 * stranger).equals(1)).named("mixed up");
    assert_eq!(blame(model.compile().unwrap_err()), foreign("mixed up"));

    let mut model = Model::new();
    model.int_var(0..=1);
    model.set_name(stranger, "x");
    assert_eq!(blame(model.compile().unwrap_err()), foreign("the name \"x\""));
}

#[test]
#[should_panic(expected = "not one of the compiled model's")]
fn indexing_by_a_foreign_variable_gives_no_value() {
    let mut model = Model::new();
    model.int_var(0..=1);
    let _ = model.compile().unwrap().solutions().next().unwrap()[Model::new().int_var(0..=1)];
}

#[test]
fn a_ragged_table_says_which_row() {
    let mut model = Model::new();
    let pair: [_; 2] = model.int_vars(0..=1);
    model.post(table(pair, [vec![0, 1], vec![1]])).named("moves");
    assert_eq!(model.compile().unwrap_err().to_string(), "moves: row 1 has 1 values for 2 columns");
}

#[test]
fn an_empty_domain_is_no_error_but_has_no_solution() {
    let mut model = Model::new();
    let (x, y) = (model.int_var(0..0), model.int_var(0..=3));
    model.post(y.equals(x + 1));
    let problem = model.compile().unwrap();
    for solver in crate::case::on_each_engine(&problem).chain([problem.solver().threads(2)]) {
        let outcome = solver.count();
        assert!(outcome.is_complete() && outcome.value == 0);
    }
    assert_eq!(problem.solver().project([y]).unwrap().first().value, None);
    assert_eq!(problem.solver().minimize(x, |_| ()).unwrap().value, None);
    assert!(problem.solver().propagate().value[y].is_empty());
    assert!(problem.solver().candidates().value[y].is_empty());
}

#[test]
fn a_negated_membership_beyond_i64_is_exact() {
    let mut model = Model::new();
    let x = model.int_var([0, 1, 1 << 40]);
    model.post(!((1 << 40) * x).is_in([0]));
    assert_eq!(model.compile().unwrap().solver().candidates().value[x], [1, 1 << 40].into());
}

#[test]
fn forcing_the_lanes_fails_whichever_setting_comes_last() {
    let mut model = Model::new();
    let [x, y, distance] = model.int_vars(0..=40);
    let difference = model.define(x - y);
    model.post(csp_core::abs(difference, distance));
    let problem = model.compile().unwrap();
    let (lanes, given) = (csp_core::Engine::Lanes, [(difference, 3)]);
    let given_last = problem.solver().engine(lanes).unwrap().given(given);
    let engine_last = problem.solver().given(given).unwrap().engine(lanes);
    assert!(
        [given_last, engine_last].iter().all(|it| matches!(it, Err(Error::UnfitForLanes { .. })))
    );
    assert_eq!(problem.solver().given(given).unwrap().count().value, 38);
}
