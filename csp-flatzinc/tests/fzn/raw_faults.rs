//! Kinds of fault that MiniZinc simplifies away, so that only raw FlatZinc brings them to the solver.

use crate::run::{COMPLETE, SEPARATOR, UNSATISFIABLE, solve};

#[test]
fn degenerate_constraints_keep_their_meaning() {
    // Unconstrained, these have 4 * 4 * 2 = 32 solutions.
    let variables = "var -1..2: x :: output_var; var -1..2: y :: output_var;
                     var bool: b :: output_var;";
    for (constraint, count) in [
        ("fzn_all_different_int([x, y, x])", 0),
        ("fzn_all_different_int([])", 32),
        ("int_lin_le([], [], -1)", 0),
        ("int_lin_eq([0, 3], [x, y], 3)", 8),
        ("int_lin_eq([1, -1], [x, x], 0)", 32),
        ("int_lin_ne_reif([5], [x], 2, b)", 16),
        ("int_mod(x, y, y)", 0),
        ("int_times(x, y, y)", 14),
        ("bool_clause([], [])", 0),
        ("bool_clause_reif([b, b], [b], b)", 16),
        ("array_bool_xor([b, b])", 0),
        ("array_int_maximum(x, [])", 0),
        ("array_var_int_element(x, [], y)", 0),
        ("csp_table_int([x, y], [])", 0),
        ("csp_table_int([x, y, x], [0, 1, 2,  1, 2, 1,  1, 2, 1])", 2),
        ("csp_global_cardinality([], [1], [x])", 8),
        ("csp_regular([], 1, 1, [1], 1, {})", 0),
        ("csp_circuit([x], 1)", 0),
        ("fzn_cumulative([0], [x], [5], 3)", 8),
        ("fzn_cumulative([], [], [], x)", 32),
    ] {
        let run = solve("-a", &format!("{variables} constraint {constraint}; solve satisfy;"));
        let ending = if count == 0 { UNSATISFIABLE } else { COMPLETE };
        assert_eq!((run.solutions().len(), run.ending()), (count, ending), "{constraint}");
    }
}

#[test]
fn declarations_alone_can_leave_no_solution() {
    for declarations in [
        "var 4..2: v;",
        "var {}: v :: output_var;",
        "var 1..3: v = 4;",
        "var 1..3: u; var 4..5: v = u;",
        "var 1..3: u; array [1..2] of var 1..3: a = [u, 0];",
        "var bool: b; var 2..3: i; constraint bool2int(b, i);",
        "constraint bool_eq(false, true);",
    ] {
        assert_eq!(solve("-a", &format!("{declarations} solve satisfy;")).out, UNSATISFIABLE);
    }
}

#[test]
fn a_model_with_nothing_to_decide_has_one_solution() {
    for model in ["solve satisfy;", "solve maximize 7;", "var 1..9: hidden; solve satisfy;"] {
        assert_eq!(solve("-a", model).out, [SEPARATOR, COMPLETE].concat());
    }
}
