//! Integers without bounds, and values near the limits.

use crate::run::{COMPLETE, UNKNOWN, UNSATISFIABLE, solve};

const UNBOUNDED: &str = "=====UNBOUNDED=====\n";

#[test]
fn bounds_beyond_32_bits_are_inferred_without_a_warning() {
    let run = solve(
        "-a",
        "var int: x :: output_var; var int: y :: output_var; var int: z;
         constraint int_times(x, x, z);
         constraint int_lin_eq([1, -1], [y, z], 5000000000);
         constraint int_le(99999, x); constraint int_lt(x, 100001);
         solve satisfy;",
    );
    let mut solutions = run.solutions();
    solutions.sort_unstable();
    assert_eq!(solutions, ["x = 100000;\ny = 15000000000;\n", "x = 99999;\ny = 14999800001;\n"]);
    assert_eq!((run.ending(), run.err.as_str()), (COMPLETE, ""));
}

#[test]
fn a_linear_objective_without_end_is_unbounded() {
    for model in [
        "var int: x :: output_var; constraint int_le(5, x); solve maximize x;",
        "var int: y :: output_var :: is_defined_var; var int: x;
         constraint int_lin_eq([1, -4], [y, x], 0); solve minimize y;",
        "var int: x :: output_var; var int: y; constraint int_lin_le([1, -1], [x, y], -9000000000);
         solve maximize x;",
    ] {
        assert_eq!(solve("", model).out, UNBOUNDED, "{model}");
    }
}

#[test]
fn an_optimum_that_the_range_may_have_cut_off_is_left_open() {
    let model = "var 1..63: y :: output_var; var int: power :: is_defined_var;
                 constraint int_pow(2, y, power); solve maximize power;";
    for model in [model, &model.replace("maximize power", "maximize y")] {
        let run = solve("", model);
        assert_eq!((run.solutions(), run.ending()), (vec!["y = 62;\n"], ""));
        assert!(run.err.contains("`power`") && run.err.contains("better solutions"), "{}", run.err);
    }
}

#[test]
fn no_solution_within_the_widest_range_is_not_no_solution() {
    let model = "var 63..70: y; var int: z; constraint int_pow(2, y, z); solve satisfy;";
    let run = solve("", model);
    assert!(run.out == UNKNOWN && run.err.contains("`z`"), "{run:?}");
}

#[test]
fn having_to_beat_the_best_can_bound_everything() {
    let run = solve(
        "",
        "var int: x :: output_var; var int: y; var int: area :: is_defined_var;
         constraint int_le(2000, x); constraint int_lt(x, y); constraint int_times(x, y, area);
         solve minimize area;",
    );
    assert_eq!((run.solutions(), run.ending()), (vec!["x = 2000;\n"], COMPLETE));
    assert_eq!(run.err, "");
}

#[test]
fn wider_ranges_add_their_solutions_without_repeats() {
    let cases = "var int: x :: output_var; var bool: a; var bool: b; var bool: c;
        constraint int_eq_imp(x, 7, a); constraint int_eq_imp(x, -50000, b);
        constraint int_eq_imp(x, 9000000000, c); constraint array_bool_xor([a, b, c]);
        solve satisfy;";
    let run = solve("-a", cases);
    assert_eq!(run.solutions(), ["x = 7;\n", "x = -50000;\n", "x = 9000000000;\n"]);
    assert_eq!((run.ending(), run.err.as_str()), (COMPLETE, ""));
    assert_eq!(solve("-n 2", cases).solutions(), ["x = 7;\n", "x = -50000;\n"]);

    let run = solve("-n 3000", "var int: x :: output_var; solve satisfy;");
    let distinct = std::collections::HashSet::<_>::from_iter(run.solutions());
    assert_eq!((run.solutions().len(), distinct.len(), run.ending()), (3000, 3000, ""));
    assert_eq!(run.solutions()[0], "x = 0;\n");
}

#[test]
fn one_known_bound_outside_the_assumed_range_leaves_room() {
    let model = "var int: x :: output_var; constraint int_le(5000000000, x); solve minimize x;";
    assert_eq!(solve("", model).solutions(), ["x = 5000000000;\n"]);
}

#[test]
fn contradictory_bounds_mean_no_solution() {
    let model = "var int: x; constraint int_le(x, 1); constraint int_le(2, x); solve satisfy;";
    let run = solve("", model);
    assert_eq!((run.out.as_str(), run.err.as_str()), (UNSATISFIABLE, ""));
}

#[test]
fn terms_may_pass_32_bits() {
    let model = "var 0..6: u :: output_var; var 0..6: v :: output_var; var 0..6: w :: output_var;
                 constraint int_lin_le([900000001, 800000003, -700000001], [u, v, w], 2000000000);
                 solve satisfy;";
    assert_eq!(solve("-a", model).solutions().len(), 125);
}

#[test]
fn the_extreme_integers_are_printed() {
    let model = "var {-4611686018427387904, 4611686018427387904}: x :: output_var;
                 solve maximize x;";
    assert_eq!(solve("", model).solutions(), ["x = 4611686018427387904;\n"]);
}

/// `x · y = 6`, as MiniZinc's `product` states it under a condition, which is `holds`.
const PRODUCT: &str = "var 1..4: x :: output_var; var 1..4: y :: output_var;
    var int: h :: var_is_introduced; var int: t :: var_is_introduced :: is_defined_var;
    var bool: a; var bool: b; var bool: holds; var bool: other;
    constraint int_eq_reif(h, x, a); constraint int_times(h, y, t); constraint int_eq_reif(t, 6, b);
    constraint array_bool_and([a, b], holds); constraint int_lin_eq_reif([1, 1], [x, y], 2, other);";

#[test]
fn a_local_integer_that_only_has_to_equal_something_leaves_nothing_open() {
    let run = solve(
        "-a",
        &format!("{PRODUCT} constraint bool_clause([holds, other], []); solve satisfy;"),
    );
    assert_eq!((run.solutions().len(), run.ending(), run.err.as_str()), (3, COMPLETE, ""));
}

#[test]
fn a_local_integer_stays_free_where_its_condition_may_have_to_fail() {
    for rule in ["bool_clause([other], [holds])", "bool_eq(holds, other)", "bool_not(a, b)"] {
        let run = solve("-a", &format!("{PRODUCT} constraint {rule}; solve satisfy;"));
        let has = |solution: &str| run.solutions().contains(&solution);
        assert_eq!(has("x = 2;\ny = 3;\n"), rule != "bool_not(a, b)", "{rule}");
        assert!(has("x = 4;\ny = 4;\n"), "{rule}");
    }
}

#[test]
fn a_warning_calls_a_local_integer_what_it_is() {
    let run = solve(
        "-a",
        "var 1..4: x :: output_var; var int: X_INTRODUCED_1_ :: var_is_introduced;
        var int: X_INTRODUCED_2_ :: var_is_introduced; var int: t :: is_defined_var; var bool: b;
        constraint int_times(X_INTRODUCED_1_, X_INTRODUCED_2_, t); constraint int_eq_reif(t, x, b);
        solve satisfy;",
    );
    assert!(run.err.contains("the bounds of a `var int` in a `let` or a function,"), "{}", run.err);
}
