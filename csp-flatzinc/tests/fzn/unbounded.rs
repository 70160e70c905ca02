//! Integers without bounds, and values near the limits.

use crate::run::{COMPLETE, UNSATISFIABLE, solve};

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
fn an_assumed_range_is_named_and_the_search_ends_as_usual() {
    let model = "var int: x :: output_var; constraint int_le(5, x); solve maximize x;";
    let run = solve("", model);
    assert_eq!((run.solutions(), run.ending()), (vec!["x = 2147483647;\n"], COMPLETE));
    assert!(run.err.contains("`x`") && run.err.contains("5..2147483647"), "{}", run.err);
}

#[test]
fn a_function_of_an_assumed_variable_gets_the_range_that_follows() {
    let run = solve(
        "",
        "var int: y :: output_var :: is_defined_var; var int: x;
         constraint int_lin_eq([1, -4], [y, x], 0); solve minimize y;",
    );
    assert_eq!((run.solutions(), run.ending()), (vec!["y = -8589934588;\n"], COMPLETE));
    assert!(run.err.contains("`x`") && !run.err.contains("`y`"), "{}", run.err);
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
