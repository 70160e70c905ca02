//! What the pipeline makes of some spellings.

use crate::constraints::Form;
use crate::*;

/// What the compiled constraints are, each kind with how often it occurs.
fn kinds(model: &Model) -> Vec<(&'static str, usize)> {
    let problem = model.compile().unwrap();
    assert_eq!(problem.hidden, [], "helpers in {:?}", kinds_in(&problem));
    kinds_in(&problem)
}

fn kinds_in(problem: &Problem) -> Vec<(&'static str, usize)> {
    let mut kinds = Vec::from_iter(problem.constraints.iter().map(|it| match &it.form {
        Form::Linear(_) => "linear",
        Form::Reified { .. } => "reified",
        Form::AllDifferent(_) => "all_different",
        Form::Global(global, _) => global.kind(),
    }));
    kinds.sort_unstable();
    kinds.chunk_by(|a, b| a == b).map(|equal| (equal[0], equal.len())).collect()
}

#[test]
fn queens_become_three_all_differents_however_they_are_kept_apart() {
    let spellings: [fn(IntVar, IntVar, i64) -> Condition; 4] = [
        |a, b, d| a.differs_from(b) & (a - b).abs().differs_from(d),
        |a, b, d| !(a - b).is_in([-d, 0, d]),
        |a, b, d| {
            (a.less_than(b) | b.less_than(a)) & (max_of([a, b]) - min_of([a, b])).differs_from(d)
        },
        |a, b, d| ((a - b) * ((a - b).pow(2) - d * d)).differs_from(0),
    ];
    for apart in spellings {
        let mut model = Model::new();
        let queens: [_; 8] = model.int_vars(0..8);
        for (i, j) in (0..8).flat_map(|j| (0..j).map(move |i| (i, j))) {
            model.post(apart(queens[i], queens[j], (j - i) as i64));
        }
        assert_eq!(kinds(&model), [("all_different", 3)], "{model}");
    }
}

#[test]
fn a_permutation_is_recognised_in_counts_and_in_each_value_somewhere() {
    let spellings: [fn(&[IntVar], i64) -> Constraint; 5] = [
        |cells, value| any_of(cells.iter().map(|cell| cell.equals(value))).into(),
        |cells, value| sum(cells.iter().map(|cell| cell.equals(value))).equals(1).into(),
        |cells, value| sum(cells.iter().map(|cell| cell.equals(value))).at_most(1).into(),
        |cells, value| count_of(cells, value).at_least(1).into(),
        |cells, value| count(cells, value, 1),
    ];
    for once in spellings {
        let mut model = Model::new();
        let cells = model.int_var_vec(9, 1..=9);
        (1..=9).for_each(|value| _ = model.post(once(&cells, value)));
        assert_eq!(kinds(&model), [("all_different", 1)], "{model}");
    }
}

#[test]
fn a_relation_of_two_is_one_table_whatever_its_spelling() {
    let spellings: [fn(IntVar, IntVar) -> Condition; 4] = [
        |a, b| (a - b).abs().at_least(3),
        |a, b| (a + 3).at_most(b) | (b + 3).at_most(a),
        |a, b| ((a - b) * (a - b)).at_least(9),
        |a, b| all_of((-2..=2).map(|gap| a.differs_from(b + gap))),
    ];
    for apart in spellings {
        let mut model = Model::new();
        let [a, b] = model.int_vars(1..=9);
        model.post(apart(a, b));
        assert_eq!(kinds(&model), [("table", 1)], "{model}");
    }
}

#[test]
fn equal_lines_of_a_permutation_get_their_total() {
    let mut model = Model::new();
    let cells: [_; 9] = model.int_vars(1..=9);
    model.post(all_different(cells));
    let digit = |cell: &IntVar| sum((1..=9).map(|value| value * cell.equals(value)));
    let rows = Vec::from_iter(cells.chunks(3).map(|row| sum(row.iter().map(digit))));
    rows.windows(2).for_each(|pair| _ = model.post(pair[0].clone().equals(&pair[1])));
    let solver_input = [(cells[3], 9), (cells[4], 5)];
    let left = model.compile().unwrap().solver().given(solver_input).unwrap().propagate().value;
    assert_eq!(left[cells[5]], [1].into());
    assert_eq!(kinds(&model), [("all_different", 1), ("linear", 3)]);
}

#[test]
fn differences_whose_values_are_counted_become_an_all_different() {
    let mut model = Model::new();
    let vars: [_; 6] = model.int_vars(1..=20);
    for value in -19..=19 {
        model.post(sum(vars.windows(2).map(|it| (it[1] - it[0]).equals(value))).at_most(1));
    }
    let is_found = |it: &crate::problem::Compiled| matches!(&it.form, Form::AllDifferent(views) if views.len() == 5);
    assert!(model.compile().unwrap().constraints.iter().any(is_found));
}

#[test]
fn a_magnitude_that_only_must_not_be_zero_needs_no_helper() {
    let mut model = Model::new();
    let [a, b, c, d] = model.int_vars(1..=20);
    model.post((a + b - c - d).abs().greater_than(0));
    let problem = model.compile().unwrap();
    assert_eq!((problem.constraints.len(), problem.hidden.len()), (1, 0));
}

#[test]
fn a_distance_is_one_step_whatever_its_spelling() {
    let spellings: [fn(IntVar, IntVar) -> Expr; 4] = [
        |a, b| (a - b).abs(),
        |a, b| max_of([a, b]) - min_of([a, b]),
        |a, b| max_of([a - b, b - a]),
        |a, b| (a - b) * (a - b),
    ];
    for distance in spellings {
        let mut model = Model::new();
        let notes = model.int_var_vec(9, 0..9);
        model.post(all_different(notes.windows(2).map(|pair| distance(pair[0], pair[1]))));
        let kinds = kinds_in(&model.compile().unwrap());
        assert_eq!(kinds, [("abs", 8), ("all_different", 1), ("linear", 8)], "{model}");
    }
}

#[test]
fn as_many_values_as_variables_are_all_different() {
    let mut model = Model::new();
    let cells = model.int_var_vec(7, 1..=9);
    model.post(sum((1..=9).map(|it| any_of(cells.iter().map(|cell| cell.equals(it))))).equals(7));
    assert_eq!(kinds(&model), [("all_different", 1)]);
}

#[test]
fn a_hidden_inverse_leaves_a_permutation() {
    let mut model = Model::new();
    let [cells, places] = [(); 2].map(|()| model.int_var_vec(9, 0..9));
    model.post(inverse(&cells, places));
    assert_eq!(kinds_in(&model.compile_keeping(cells).unwrap()), [("all_different", 1)]);
}

#[test]
fn a_clause_with_one_comparison_stays_a_clause() {
    let mut model = Model::new();
    let ([a, b], [x, y]) = (model.int_vars(0..=1), model.int_vars(0..=5));
    model.post(a.equals(1) | b.equals(1) | x.equals(y));
    assert!(kinds_in(&model.compile().unwrap()).iter().all(|it| it.0 != "table"));
}

#[test]
fn booleans_that_imply_each_other_are_one_in_the_other_rules() {
    let mut model = Model::new();
    let [a, b, c, d] = model.bool_vars();
    let circle = [(a, b), (b, c), (c, a)].map(|(from, to)| model.post(from.implies(to)).id());
    let count = model.post(sum([a, b, c, d]).at_most(2)).id();
    let problem = model.compile().unwrap();
    assert_eq!(problem.solver().propagate().value[c.var()], [0].into());
    assert_eq!(problem.constraints[3].origins[..], [circle[0], circle[1], circle[2], count]);
}

#[test]
fn a_clique_whose_pairs_come_twice_is_merged_once() {
    let mut model = Model::new();
    let all: [_; 5] = model.bool_vars();
    for (a, b) in (0..5).flat_map(|a| (0..5).map(move |b| (a, b))).filter(|it| it.0 != it.1) {
        model.post(clause([!all[a], !all[b]]));
    }
    assert_eq!(kinds(&model), [("linear", 1)]);
}

#[test]
fn a_nested_function_of_one_digit_is_one_lookup() {
    let mut model = Model::new();
    let (digits, total) = (model.int_vars::<6>(0..=9), model.int_var(0..=999_999));
    model.post(sum(digits.map(|it| it * it * it * it * it)).equals(total));
    assert_eq!(kinds_in(&model.compile().unwrap()), [("element", 6), ("linear", 1)]);
}

#[test]
fn a_count_of_one_test_for_each_variable_is_not_tabulated() {
    let mut model = Model::new();
    let cells @ [given, ..]: [_; 4] = model.int_vars(1..=5);
    model.post(given.equals(1));
    model.post(sum(cells.map(|cell| cell.equals(3))).at_most(1));
    let problem = model.compile().unwrap();
    assert_eq!(kinds_in(&problem), [("linear", 2), ("reified", 3)]);
    assert_eq!(problem.solutions().count(), 4 * 4 * 4 + 3 * 4 * 4);
}
