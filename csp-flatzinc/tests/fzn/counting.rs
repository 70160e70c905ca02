//! `--count` and `--candidates`.

use serde_json::{Value, json};

use crate::driver::Driver;
use crate::run::{COMPLETE, UNKNOWN, UNSATISFIABLE, attempt, solve};

/// Five solutions as far as the output goes, each with several values of `hidden`.
const DICE: &str = "var 1..3: x :: output_var; var 1..3: y; var bool: same :: output_var;
    var 0..9: hidden;
    array [1..2] of var int: a :: output_array([0..1]) = [y, 7];
    constraint int_lin_le([1, -1], [x, y], 0); constraint int_le(x, 2);
    constraint int_eq_reif(x, y, same); constraint int_le(y, hidden);
    solve satisfy;";

fn counted(count: &str) -> String {
    format!("%%%mzn-stat: solutions={count}\n%%%mzn-stat-end\n{COMPLETE}")
}

pub fn count_in(out: &str) -> u64 {
    let lines: Vec<_> =
        out.lines().filter_map(|it| it.strip_prefix("%%%mzn-stat: solutions=")).collect();
    let [count] = lines[..] else { panic!("{out}") };
    count.parse().unwrap()
}

#[test]
fn the_count_is_of_the_output_by_any_method() {
    for flags in ["", "-a", "-n 2", "-p 2", "--engine merging", "--engine learning"] {
        assert_eq!(solve(&format!("--count {flags}"), DICE).out, counted("5"), "{flags}");
    }
    assert_eq!(count_in(&solve("--count -s", DICE).out), 5);
    let shard = |k| count_in(&solve(&format!("--count --shard {k}/2"), DICE).out);
    assert_eq!(shard(1) + shard(2), 5);
}

#[test]
fn candidates_come_with_frequencies_if_counted() {
    assert_eq!(
        solve("--candidates", DICE).out,
        format!(
            "% x in {{1, 2}}\n% same in {{false, true}}\n% a[0] in {{1, 2, 3}}\n% a[1] in {{7}}\n{COMPLETE}"
        )
    );
    let lines = "% x in {1: 3, 2: 2}\n% same in {false: 3, true: 2}\n\
                 % a[0] in {1: 1, 2: 2, 3: 2}\n% a[1] in {7: 5}\n";
    assert_eq!(solve("--candidates --count", DICE).out, lines.to_owned() + &counted("5"));
}

#[test]
fn no_solution_is_a_count_of_zero() {
    let model = "var 1..3: x :: output_var; constraint int_le(4, x); solve satisfy;";
    assert_eq!(solve("--count", model).out, counted("0"));
    assert_eq!(solve("--count --candidates", model).out, counted("0"));
    assert_eq!(solve("--candidates", model).out, UNSATISFIABLE);
}

#[test]
fn an_objective_is_ignored_with_a_warning() {
    let run = solve("--count", &DICE.replace("satisfy", "maximize x"));
    assert!(run.out == counted("5") && run.err.contains("objective is ignored"), "{run:?}");
}

#[test]
fn a_count_that_is_cut_short_is_no_answer() {
    let names = Vec::from_iter((0..50).map(|it| format!("x{it}")));
    let variables = names.iter().map(|name| format!("var 1..50: {name} :: output_var;\n"));
    let (variables, list) = (String::from_iter(variables), names.join(", "));
    let orders = format!("{variables} constraint fzn_all_different_int([{list}]); solve satisfy;");
    let endless = "var int: x :: output_var; constraint int_le(0, x); solve satisfy;";
    for (flags, model) in [("--count -s -t 200", &*orders), ("--count -s", endless)] {
        let out = solve(flags, model).out;
        assert!(out.contains(UNKNOWN) && !out.contains(COMPLETE), "{out}");
        assert!(!out.contains("solutions="), "{out}");
    }
}

#[test]
fn both_work_through_minizinc() {
    let Some(driver) = Driver::new() else { return };
    let run = driver.minizinc("--count", include_str!("../../benches/models/count/tickets40.mzn"));
    let stat = "%%%mzn-stat: solutions=\"218768894829904122626725603838896148680\"\n";
    assert!(run.out.contains(stat) && run.out.ends_with(COMPLETE), "{run:?}");

    let model = "array[1..2, 3..3] of var 1..3: x; constraint x[1, 3] < x[2, 3];";
    let run = driver.minizinc("--candidates", model);
    assert_eq!(run.out, format!("% x[1,3] in {{1, 2}}\n% x[2,3] in {{2, 3}}\n{COMPLETE}"));
    let run = driver.minizinc("--count --candidates", model);
    assert!(run.out.contains("% x[2,3] in {2: 1, 3: 2}\n") && count_in(&run.out) == 3, "{run:?}");
}

#[test]
fn a_json_stream_has_the_count_in_full_and_the_other_comments() {
    let Some(driver) = Driver::new() else { return };
    for (bits, count) in [(62, json!(1_u64 << 62)), (63, json!((1_u64 << 63).to_string()))] {
        let model = format!("array[1..{bits}] of var bool: b;");
        let run = driver.minizinc("--count --candidates -s --json-stream", &model);
        let messages = serde_json::Deserializer::from_str(&run.out).into_iter();
        let messages: Vec<Value> = messages.map(Result::unwrap).collect();
        let has =
            |pointer, value: &Value| messages.iter().any(|it| it.pointer(pointer) == Some(value));
        assert!(run.code == Some(0) && has("/statistics/solutions", &count), "{run:?}");
        assert!(
            has("/status", &json!("ALL_SOLUTIONS")) && has("/type", &json!("comment")),
            "{run:?}"
        );
    }
}

#[test]
fn a_printed_float_counts_once_for_each_value() {
    let dice = |shown, definition| {
        format!(
            "var 1..6: x {shown}; var 1..6: y {shown}; var float: p; var float: q;
             var float: f :: output_var; constraint int2float(x, p); constraint int2float(y, q);
             constraint {definition}; solve satisfy;"
        )
    };
    let (mean, ratio) = ("float_lin_eq([0.5, 0.5, -1.0], [p, q, f], 0.0)", "float_div(p, q, f)");
    assert_eq!(solve("--count", &dice("", mean)).out, counted("11"));
    assert_eq!(solve("--count", &dice(":: output_var", ratio)).out, counted("36"));
    let run = attempt("--count", dice("", ratio));
    assert!(run.out.is_empty() && run.err.contains("cannot count the values"), "{run:?}");
}

#[test]
fn integers_without_bounds_are_counted_where_a_range_is_known_to_hold_them() {
    for (total, x, y) in [(10, 7, 3), (10000, 5002, 4998)] {
        let model = format!(
            "var int: x :: output_var; var int: y :: output_var;
             constraint int_lin_eq([1, 1], [x, y], {total});
             constraint int_lin_eq([1, -1], [x, y], 4); solve satisfy;"
        );
        assert_eq!(solve("--count", &model).out, counted("1"));
        let lines = format!("% x in {{{x}}}\n% y in {{{y}}}\n{COMPLETE}");
        assert_eq!(solve("--candidates", &model).out, lines);
    }
    let cases = |last| {
        format!(
            "var int: x :: output_var; var bool: a; var bool: b; constraint int_eq_imp(7, x, a);
             constraint {last}(50000, x, b); constraint array_bool_xor([a, b]); solve satisfy;"
        )
    };
    assert_eq!(solve("--count", &cases("int_eq_imp")).out, counted("2"));
    for flag in ["--count", "--candidates"] {
        assert!(solve(flag, &cases("int_le_imp")).out.ends_with(UNKNOWN), "{flag}");
    }
}

#[test]
fn a_float_that_shows_an_endless_integer_has_no_count() {
    let model =
        "var int: x; var float: f :: output_var; constraint int2float(x, f); solve satisfy;";
    assert!(solve("--count", model).out.ends_with(UNKNOWN));
}

#[test]
fn long_runs_of_candidates_are_ranges() {
    let model = "var 1..40: x :: output_var; constraint int_ne(x, 3); solve satisfy;";
    assert_eq!(solve("--candidates", model).out, format!("% x in {{1, 2, 4..40}}\n{COMPLETE}"));
}
