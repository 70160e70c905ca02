//! `--steps`.

use crate::driver::Driver;
use crate::run::solve;

const DICE: &str = r#"var 1..6: a :: output_var; var 1..6: b :: output_var;
    constraint int_lin_eq([1, 1], [a, b], 11) :: mzn_constraint_name("the total");"#;

#[test]
fn the_steps_follow_the_solution_as_comments() {
    let rises = r#"constraint int_lt(a, b) :: mzn_constraint_name("rising");"#;
    let model = format!("{DICE} {rises} solve satisfy;");
    let (plain, told) = (solve("", &model), solve("--steps", &model));
    let steps = told.out.strip_prefix(&plain.out).unwrap();
    assert!(steps.lines().all(|line| line.starts_with("% ")), "{steps}");
    for words in ["% 1. ", "a is 5", "b is 6", "the total: ", "rising: ", "% Solved. Grade "] {
        assert!(steps.contains(words), "{steps}");
    }
}

#[test]
fn it_says_what_stands_in_the_way() {
    let several = solve("--steps", &format!("{DICE} solve satisfy;"));
    assert!(several.ending().contains("there are several solutions"), "{several:?}");
    let unbounded = "var int: a :: output_var; constraint int_lt(0, a); solve satisfy;";
    assert!(solve("--steps", unbounded).ending().contains("assumed bounds"));
}

#[test]
fn an_optimum_is_a_clue() {
    let trace = tempfile::NamedTempFile::with_suffix(".jsonl").unwrap();
    let flags = format!("--steps --trace {}", trace.path().display());
    let run = solve(&flags, &format!("{DICE} solve maximize a;"));
    assert!(std::fs::read_to_string(trace).unwrap().contains(r#""says":"1. b is 5.""#));
    assert!(run.ending().contains("the objective is 6.\n% 1. b is 5."), "{run:?}");
}

#[test]
fn minizinc_passes_the_flag_and_the_names_on() {
    let Some(driver) = Driver::new() else { return };
    let model = r#"include "globals.mzn"; array[1..3] of var 1..3: x;
        constraint :: "spread" all_different(x);
        constraint :: "ends" x[1] + x[3] = 3;
        constraint :: "order" x[1] < x[3];"#;
    let run = driver.solve("--steps --keep-paths", model);
    assert!(run.out.contains("x[2] is 3") && run.out.contains("spread: "), "{run:?}");
}

#[test]
fn an_optimum_that_took_a_second_search_to_prove_has_steps() {
    let Some(driver) = Driver::new() else { return };
    for (constraints, step) in [
        (r"x mod 7 = 3 /\ x mod 11 = 5 /\ y = 0; solve minimize x", "objective is 38."),
        ("3 * x + 5 * y >= 47; solve minimize 2 * x + 3 * y", "objective is 29."),
        ("3 * x + 5 * y = 47; solve minimize x + y", "x is 4"),
    ] {
        let model =
            format!(r"var int: x; var int: y; constraint x >= 0 /\ y >= 0 /\ {constraints};");
        let run = driver.solve("--steps", &model);
        assert!(run.out.contains(step) && !run.out.contains("no solution"), "{run:?}");
        assert!(!run.err.contains("--keep-paths"), "{run:?}");
    }
}
