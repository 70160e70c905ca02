//! The format, filters, caps and errors of trace files.

use std::fs;

use csp_core::trace::{TraceFile, TraceOptions};
use csp_core::{Model, Problem, Solver};
use serde_json::{Value, json};

use super::magic_square;

/// The trace file of whatever `ask` does.
pub fn traced(
    problem: &Problem,
    extension: &str,
    options: &TraceOptions,
    ask: impl FnOnce(Solver),
) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace").with_extension(extension);
    let mut file = TraceFile::create(&path, problem, options).unwrap();
    ask(problem.solver().observe(&mut file));
    file.finish().unwrap();
    fs::read_to_string(path).unwrap()
}

pub fn records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The records after the first, of a search for all eight squares of order 3.
fn lo_shu(adjust: impl FnOnce(&mut TraceOptions)) -> Vec<Value> {
    let mut options = TraceOptions::default();
    adjust(&mut options);
    let problem = magic_square(3).0.compile().unwrap();
    records(&traced(&problem, "jsonl", &options, |it| assert_eq!(it.count().value, 8))).split_off(1)
}

fn events(records: Vec<Value>) -> Vec<Value> {
    records.into_iter().filter(|it| it["event"] != "derivation").collect()
}

#[test]
fn the_example_in_the_manual_is_a_real_trace() {
    let mut model = Model::new();
    let [a, b] = model.int_vars(1..=3);
    model.set_name(a, "a");
    model.set_name(b, "b");
    model.post((a + 2 * b).equals(7)).named("sum");
    model.post(b.at_most(2)).named("small");
    let text = traced(&model.compile().unwrap(), "jsonl", &Default::default(), |it| _ = it.count());
    assert!(include_str!("../../../../docs/trace-format.md").contains(&text), "{text}");
}

#[test]
fn filters_leave_out_what_they_say_and_nothing_else() {
    let all = lo_shu(|_| ());
    let only = |keep: &dyn Fn(&Value) -> bool| {
        let kept = events(all.iter().filter(|it| keep(it)).cloned().collect());
        assert!(kept.iter().any(|it| it["event"] == "pruning") && kept.len() < all.len() - 20);
        kept
    };

    let by_variable = lo_shu(|it| it.variables = vec!["A1*".into(), "A22".into()]);
    let is_wanted = |it: &Value| [0, 1, 2, 4].iter().any(|&var| it["var"] == var);
    assert_eq!(events(by_variable), only(&|it| it["event"] != "pruning" || is_wanted(it)));

    let has_row_1 =
        |it: &&Value| it["constraints"].as_array().is_some_and(|it| it.contains(&json!(1)));
    let derived: Vec<_> = all.iter().filter(has_row_1).map(|it| &it["id"]).collect();
    let by_constraint = only(&|it| match it["cause"].as_str() {
        Some("derived") => derived.contains(&&it["id"]),
        Some(_) => it["by"] == "row 1",
        None => true,
    });
    assert_eq!(events(lo_shu(|it| it.constraints = vec!["row 1".into()])), by_constraint);

    let by_depth = only(&|it| it["depth"].as_u64() <= Some(u64::from(it["event"] != "backtrack")));
    assert_eq!(events(lo_shu(|it| it.max_depth = Some(1))), by_depth);
}

#[test]
fn a_cap_ends_the_trace_with_a_mark_while_the_search_goes_on() {
    let all = events(lo_shu(|_| ()));
    let capped = events(lo_shu(|it| it.max_events = 10));
    assert_eq!(capped[..10], all[..10]);
    assert_eq!(capped[10..], [json!({"event": "truncated", "events": 10})]);
    assert_eq!(events(lo_shu(|it| it.max_events = all.len() as u64 - 1)), all);

    let small = lo_shu(|it| it.max_bytes = 1000);
    assert_eq!(small.last().unwrap()["event"], "truncated");
    assert!((1000..1500).contains(&json!(small).to_string().len()));
}

#[test]
fn a_file_holds_the_first_search_of_its_own_problem() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace.JSONL");
    let [problem, other] = [3, 4].map(|order| magic_square(order).0.compile().unwrap());
    let mut file = TraceFile::create(&path, &problem, &Default::default()).unwrap();
    for _ in 0..2 {
        problem.solver().observe(&mut file).count();
    }
    file.finish().unwrap();
    assert_eq!(records(&fs::read_to_string(&path).unwrap())[1..], lo_shu(|_| ()));

    let mut file = TraceFile::create(&path, &problem, &Default::default()).unwrap();
    assert!(other.solver().observe(&mut file).first().value.is_some());
    assert!(file.finish().unwrap_err().to_string().ends_with("it was made for another problem"));
}

#[test]
fn a_refusal_names_the_file_and_the_cause_and_spares_what_was_there() {
    let folder = tempfile::tempdir().unwrap();
    let problem = magic_square(3).0.compile().unwrap();
    let refusal = |name: &str, adjust: &dyn Fn(&mut TraceOptions)| {
        let (path, mut options) = (folder.path().join(name), TraceOptions::default());
        adjust(&mut options);
        fs::write(&path, "precious").unwrap();
        let message = TraceFile::create(&path, &problem, &options).unwrap_err().to_string();
        assert!(message.contains(name), "{message}");
        assert_eq!(fs::read_to_string(path).unwrap(), "precious");
        message
    };
    assert!(refusal("notes.txt", &|_| ()).ends_with("must end in .jsonl or .html"));
    let message = refusal("a.jsonl", &|it| it.variables = vec!["A44".into()]);
    assert!(message.contains(r#"no variable is named "A44"; the first names are ["A11", "#));
    assert!(refusal("a.html", &|it| it.constraints = vec!["row".into()]).contains("no constraint"));
    let message = refusal("a.html", &|it| it.add_grid("", 3, magic_square(3).1));
    assert!(message.ends_with("a grid uses a variable from another model"));
    let message = refusal("a.html", &|it| it.add_helpers(magic_square(3).1));
    assert!(message.ends_with("the list of helpers uses a variable from another model"));

    let nowhere = folder.path().join("missing/trace.html");
    let error = TraceFile::create(nowhere, &problem, &Default::default()).unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::NotFound);
}
