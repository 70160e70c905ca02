//! `--explain`, `--profile`, `--trace` and the log.

use std::process::Command;
use std::{fs, io};

use serde_json::Value;

use crate::driver::Driver;
use crate::run::{COMPLETE, Run, SOLVER, UNSATISFIABLE, attempt, file, solve};

const SQUARE: &str = r#"var 1..3: a; var 1..3: b; var 1..3: c;
    array [1..4] of var int: m :: output_array([1..2, 0..1]) = [a, b, c, 7];
    constraint int_lt(a, b) :: mzn_constraint_name("</script><b> \"rises\"");
    constraint int_lin_le([1, 1, 1], [a, b, c], 6);
    solve satisfy;"#;

const PIGEONS: &str = r#"include "globals.mzn";
array[1..3] of var 1..3: x;
var 1..9: y;
constraint :: "spread" all_different(x);
constraint :: "low" forall(i in 1..3)(x[i] <= 2 \/ y > 7);
constraint :: "harmless" x[1] + y >= 3;
constraint forall(k in 4..4)(y + x[2] < 2 * k);"#;

/// The members of the conflict in a run's comments, without what they state.
fn blamed(run: &Run) -> Vec<&str> {
    assert!(run.out.contains(UNSATISFIABLE), "{run:?}");
    let members = run.out.lines().filter_map(|line| line.strip_prefix("%   "));
    members.map(|member| member.split(": ").next().unwrap()).collect()
}

#[test]
fn a_conflict_uses_the_modellers_names_and_places() {
    let Some(driver) = Driver::new() else { return };
    let run = driver.solve("-g --keep-paths --explain", PIGEONS);
    assert_eq!(blamed(&run), ["spread", "low", "model.mzn:7, k=4"]);
    let run = driver.solve("-g --explain", PIGEONS);
    assert!(blamed(&run)[2].starts_with("int_lin_le at FlatZinc line "), "{run:?}");
}

#[test]
fn a_conflict_includes_the_constraints_that_bound_a_variable() {
    let model = "var int: x;\nconstraint int_le(x, 1);\nconstraint int_le(-9, x);
                 constraint int_lt(1, x);\nsolve satisfy;";
    let expected = ["int_le at FlatZinc line 2", "int_lt at FlatZinc line 4"];
    assert_eq!(blamed(&solve("--explain", model)), expected);
}

#[test]
fn asking_for_an_explanation_leaves_solutions_alone() {
    assert_eq!(solve("--explain -n 99", SQUARE).out, solve("-n 99", SQUARE).out);
}

#[test]
fn the_profile_names_each_constraint() {
    let run = solve("-a --profile", SQUARE);
    assert_eq!(run.solutions().len(), 6);
    assert!(run.err.contains("<b> \"rises\"") && run.err.contains("int_lin_le at"), "{}", run.err);
}

#[test]
fn a_constant_objective_beside_a_grid_with_constants_can_be_profiled() {
    let run = solve("--profile", &SQUARE.replace("satisfy", "maximize 7"));
    assert_eq!((run.solutions().len(), run.ending()), (1, COMPLETE));
}

#[test]
fn the_log_follows_the_search_in_output_names() {
    let model = file(SQUARE);
    let run = Command::new(SOLVER).env("RUST_LOG", "trace").arg(model.path()).output().unwrap();
    assert!(Run::from(run).err.contains("m[1,0] loses"));
}

#[test]
fn a_trace_heeds_its_filters_and_cap() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace.jsonl");
    let events = |flags: &str| {
        let run = solve(&format!("-a --trace {} {flags}", path.display()), SQUARE);
        assert_eq!(run.solutions().len(), 6);
        assert_eq!(run.err.contains("cap"), flags.contains("limit"));
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.lines().all(|line| serde_json::from_str::<Value>(line).is_ok()));
        text.lines().count()
    };
    let all = events("");
    for flags in
        ["--trace-var m[1*", "--trace-constraint int_lin*", "--trace-depth 0", "--trace-limit 2"]
    {
        assert!((2..all).contains(&events(flags)), "{flags}");
    }
    let run = attempt(&format!("--trace {} --trace-var nobody", path.display()), SQUARE);
    assert!(run.code == Some(1) && run.err.contains("nobody"), "{run:?}");
}

#[test]
fn the_driver_writes_a_page_that_shows_arrays_as_grids() {
    let Some(driver) = Driver::new() else { return };
    let model = "array[1..2, 1..3] of var 1..2: board;
                 constraint board[1, 1] = 2 /\\ board[1, 2] < board[2, 3];";
    let run = driver.solve("--profile --trace page.html --trace-limit 999", model);
    assert_eq!(run.solutions().len(), 1, "{run:?}");
    let page = fs::read_to_string(driver.home().join("page.html")).unwrap();
    assert!(page.contains("board[1,1]") && page.contains(r#""columns":3"#));
}

#[test]
fn a_shard_cannot_be_explained() {
    let run = attempt("--explain --shard 1/2", SQUARE);
    assert_eq!((run.code, run.out.as_str()), (Some(2), ""));
    assert!(run.err.contains("'--explain' cannot be used with '--shard"), "{run:?}");
}

#[test]
fn a_closed_standard_error_changes_nothing_else() {
    let unbounded = "var int: x :: output_var; solve satisfy;";
    for (flag, text, code) in [("--profile", SQUARE, 0), ("-v", unbounded, 0), ("-a", "var", 1)] {
        let (model, (_, closed)) = (file(text), io::pipe().unwrap());
        let run = Command::new(SOLVER).arg(flag).arg(model.path()).stderr(closed).output();
        let (run, heard) = (Run::from(run.unwrap()), attempt(flag, text));
        assert!(!heard.err.is_empty());
        assert_eq!((run.code, run.out), (Some(code), heard.out), "{flag}");
    }
}

#[test]
fn a_conflict_does_not_rest_on_the_range_of_an_integer_without_bounds() {
    let name = |name| format!(":: mzn_constraint_name(\"{name}\");");
    let [a, b, c, d] = ["a", "b", "c", "d"].map(name);
    let far = format!(
        "var int: x; var 1..3: y; constraint int_lin_eq([1, -5000000000], [x, y], 0) {a}
         constraint int_le(x, 7) {b} solve satisfy;"
    );
    let square = format!(
        "var int: x; var int: y; constraint int_le(0, x) {a} constraint int_le(x, 100) {b}
         constraint int_times(x, x, y) {c} constraint int_le(10000000000, y) {d} solve satisfy;"
    );
    for (model, expected) in [(far, &["a", "b"][..]), (square, &["a", "b", "c", "d"])] {
        let run = solve("--explain", &model);
        assert!(blamed(&run) == expected && !run.out.contains("assumes"), "{run:?}");
    }
    // No range is wide enough for `a` alone.
    let beyond = format!(
        "var int: x; var int: y; constraint int_le(4000000000, x) {a}
         constraint int_times(x, x, y) {a}
         constraint int_le(x, 7) {b} solve satisfy;"
    );
    let run = solve("--explain", &beyond);
    assert!(blamed(&run) == ["a"] && run.out.contains("% This assumes"), "{run:?}");
}

#[test]
fn a_trace_does_not_replace_the_model() {
    let (folder, text) =
        (tempfile::tempdir().unwrap(), "var 1..2: a :: output_var; solve satisfy;");
    let [model, hard, soft] =
        ["model.html", "hard.html", "soft.jsonl"].map(|it| folder.path().join(it));
    std::fs::write(&model, text).unwrap();
    std::fs::hard_link(&model, &hard).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(&model, &soft).unwrap();
    for trace in [&model, &hard, &soft].into_iter().filter(|it| it.exists()) {
        let run = Command::new(SOLVER).arg("--trace").args([trace, &model]).output().unwrap();
        assert_eq!(run.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&run.stderr).contains("the same file as the model"));
        assert_eq!(std::fs::read_to_string(&model).unwrap(), text);
    }
}

#[test]
fn a_trace_replaces_nothing_but_a_trace() {
    let folder = tempfile::tempdir().unwrap();
    let [model, source] = ["model.fzn", "link.html"].map(|it| folder.path().join(it));
    std::fs::write(&model, "var 1..2: a :: output_var; solve satisfy;").unwrap();
    std::fs::write(&source, "var 1..2: a;").unwrap();
    let run = |trace| Command::new(SOLVER).arg("--trace").args([trace, &model]).output().unwrap();
    assert!(String::from_utf8_lossy(&run(&source).stderr).contains("neither a trace nor a page"));
    assert_eq!(std::fs::read_to_string(&source).unwrap(), "var 1..2: a;");
    let traces = ["t.html", "t.jsonl"].map(|it| folder.path().join(it));
    assert!(traces.iter().all(|trace| run(trace).status.success() && run(trace).status.success()));
}

#[test]
fn steps_name_the_members_of_a_set() {
    let text = r#"var 2..2: X_INTRODUCED_0_ :: var_is_introduced;
        var bool: X_INTRODUCED_1_ :: var_is_introduced :: output_var;
        constraint bool_lin_eq([1, 1], [true, X_INTRODUCED_1_], X_INTRODUCED_0_);
        constraint csp_declare_set("s", [1, 3], [true, X_INTRODUCED_1_]);
        solve satisfy;"#;
    let run = solve("--steps", text);
    assert!(run.out.contains("(3 in s) is true") && !run.out.contains("helper"), "{run:?}");
}
