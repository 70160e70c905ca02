//! The log, `--profile` and `--trace`.

use serde_json::Value;

use crate::run::{Folder, Run, answer, magic};

fn records(folder: &Folder, name: &str) -> Vec<Value> {
    folder.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn of_kind<'a>(records: &'a [Value], kind: &'a str) -> impl Iterator<Item = &'a Value> {
    records.iter().filter(move |record| record["event"] == kind)
}

#[test]
fn the_log_leaves_magic_out_the_same() {
    let folder = Folder::with("magic.in", "2 2");
    let log = |level| {
        let run = Run::of(folder.command("").env("RUST_LOG", level));
        assert_eq!((run.code, folder.read("magic.out")), (Some(0), answer("2-2")));
        run.err
    };
    let (debug, trace) = (log("debug"), log("trace"));
    assert_eq!(debug.lines().filter(|line| line.contains(" solution A11=")).count(), 216);
    let prunings = |log: &str| {
        log.lines().filter(|line| line.contains("TRACE") && line.contains("top-left block")).count()
    };
    assert!(prunings(&debug) == 0 && prunings(&trace) > 0);
}

#[test]
fn the_plain_run_can_be_traced_and_profiled() {
    let folder = Folder::with("magic.in", "3 1");
    folder
        .magic("--trace search.jsonl --profile")
        .ends(0, &["runs", "failures", "centre block", "each number once"]);
    assert_eq!(folder.read("magic.out"), answer("3-1"));
    assert_eq!(of_kind(&records(&folder, "search.jsonl"), "solution").count(), 216);
}

#[test]
fn a_traced_count_visits_every_square() {
    let folder = Folder::empty();
    assert_eq!(folder.magic("count --order 3 --trace search.jsonl").answer(), "8\n");
    assert_eq!(of_kind(&records(&folder, "search.jsonl"), "solution").count(), 8);
    folder.magic("solve --order 3 --trace search.html").answer();
    assert!(folder.read("search.html").contains("Magic square of order 3"));
}

#[test]
fn a_trace_says_when_it_is_only_part_of_the_command() {
    let folder = Folder::empty();
    let end = |command: &str| {
        folder.magic(&format!("{command} --trace search.jsonl")).answer();
        let end = records(&folder, "search.jsonl").pop().unwrap();
        (end["status"].as_str().unwrap().to_owned(), end["remarks"].is_array())
    };
    assert_eq!(end("count --order 3"), ("complete".into(), false));
    assert_eq!(end("check --order 3"), ("answered".into(), false));
    assert_eq!(end("solve --order 3 --limit 3"), ("answered".into(), true));
    assert!(end("check --order 4 --given 1,1=1 --given 1,2=15").1);
}

#[test]
fn filters_thin_the_trace() {
    let folder = Folder::empty();
    let prunings = |filter: &str| {
        folder.magic(&format!("count --order 3 --trace search.jsonl {filter}")).answer();
        of_kind(&records(&folder, "search.jsonl"), "pruning").count()
    };
    let all = prunings("");
    for filter in ["--trace-var A12", "--trace-constraint row*", "--trace-depth 1"] {
        assert!((1..all).contains(&prunings(filter)), "{filter}");
    }
    folder.magic("count --order 3 --trace search.jsonl --trace-var B1").ends(1, &["B1", "A11"]);
    magic("count --order 3 --trace search.txt").ends(1, &[".jsonl"]);
    magic("count --order 3 --trace-depth 1").ends(1, &["--trace"]);
}

#[test]
fn the_search_outlasts_the_cap() {
    let folder = Folder::empty();
    let run = folder.magic("count --order 3 --trace search.jsonl --trace-limit 10");
    assert!(run.out == "8\n" && run.err.contains("--trace-limit"), "{run:?}");
    assert_eq!(records(&folder, "search.jsonl").last().unwrap()["event"], "truncated");
}
