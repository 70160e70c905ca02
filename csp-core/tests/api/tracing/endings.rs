//! What a trace says of how its search ended, and of what it leaves out.

use std::time::Duration;

use csp_core::trace::{TraceFile, TraceOptions};
use csp_core::{CancelHandle, IntVar, Model, Problem, Shard, Solver, all_different};
use serde_json::{Value, json};

use super::files::{records, traced};
use super::magic_square;

fn last_record(problem: &Problem, ask: impl FnOnce(Solver)) -> Value {
    records(&traced(problem, "jsonl", &Default::default(), ask)).pop().unwrap()
}

pub fn cancelled() -> CancelHandle {
    let handle = CancelHandle::default();
    handle.cancel();
    handle
}

/// So many pigeons, each in a hole of its own, out of three.
pub fn pigeons(count: usize) -> Problem {
    let mut model = Model::new();
    let holes = model.int_var_vec(count, 1..=3);
    model.post(all_different(holes));
    model.compile().unwrap()
}

/// The coins that pay 29 in fives and threes: 7 or 9 of them.
pub fn coins() -> (Problem, IntVar) {
    let mut model = Model::new();
    let [fives, threes] = model.int_vars(0..=10);
    model.post((5 * fives + 3 * threes).equals(29));
    let coins = model.define(fives + threes);
    model.set_name(coins, "coins");
    (model.compile().unwrap(), coins)
}

#[test]
fn only_a_search_of_every_branch_is_complete() {
    let problem = magic_square(3).0.compile().unwrap();
    let status = |ask: &dyn Fn(Solver)| last_record(&problem, ask)["status"].take();
    assert_eq!(status(&|it| _ = it.count()), "complete");
    assert_eq!(status(&|it| _ = it.solutions().count()), "complete");

    assert_eq!(status(&|it| _ = it.node_limit(2).count()), "node-limit");
    assert_eq!(status(&|it| _ = it.solution_limit(2).count()), "solution-limit");
    assert_eq!(status(&|it| _ = it.time_limit(Duration::ZERO).solutions().count()), "time-limit");
    assert_eq!(status(&|it| _ = it.cancel_on(&cancelled()).solutions().count()), "cancelled");

    assert_eq!(status(&|it| drop(it.first())), "answered");
    assert_eq!(status(&|it| drop(it.propagate())), "answered");
    assert_eq!(status(&|it| drop(it.candidates())), "answered");
    for taken in 0..2 {
        assert_eq!(status(&|it| _ = it.solutions().take(taken).count()), "answered");
    }
    for shard in ["1/2", "2/2"].map(|text| text.parse::<Shard>().unwrap()) {
        assert_eq!(status(&|it| _ = it.shard(shard).count()), "answered");
    }
}

#[test]
fn a_search_that_proves_there_is_no_solution_is_complete() {
    let mut empty = Model::new();
    empty.int_var(csp_core::Domain::default());
    for problem in [pigeons(4), empty.compile().unwrap()] {
        let end = last_record(&problem, |it| drop(it.first()));
        assert_eq!([&end["status"], &end["solutions"]], [&json!("complete"), &json!(0)]);
    }
}

#[test]
fn solutions_and_the_end_state_the_objective() {
    let (problem, coins) = coins();
    let objectives = |options: &TraceOptions, ask: &dyn Fn(Solver)| -> Vec<Value> {
        let all = records(&traced(&problem, "jsonl", options, ask));
        all.iter().filter_map(|it| it.get("objective").cloned()).collect()
    };
    let of = |goal, value| json!({"var": coins.index(), "goal": goal, "value": value});
    let mut options = TraceOptions::default();
    let least = objectives(&options, &|it| drop(it.minimize(coins, |_| ())));
    assert!(least.ends_with(&[of("minimize", 7), of("minimize", 7)]), "{least:?}");
    assert!(objectives(&options, &|it| _ = it.count()).is_empty());

    // The end knows of a solution that the filter leaves out.
    options.max_depth = Some(0);
    let most = objectives(&options, &|it| drop(it.maximize(coins, |_| ())));
    assert_eq!(most.last(), Some(&of("maximize", 9)));
}

#[test]
fn the_end_has_the_remarks_and_the_status_of_the_first_search() {
    let folder = tempfile::tempdir().unwrap();
    let (path, problem) = (folder.path().join("trace.jsonl"), pigeons(3));
    let mut file = TraceFile::create(&path, &problem, &Default::default()).unwrap();
    problem.solver().observe(&mut file).node_limit(1).count();
    problem.solver().observe(&mut file).count();
    for _ in 0..2 {
        file.remark("Another search followed.");
    }
    file.finish().unwrap();
    let end = records(&std::fs::read_to_string(path).unwrap()).pop().unwrap();
    assert_eq!(end["status"], "node-limit");
    assert_eq!(end["remarks"], json!(["Another search followed."]));
}

/// Its version warns a reader of version 1, but a depth-first search is told as it was.
#[test]
fn a_trace_has_every_field_of_version_1() {
    let stored = records(VERSION_1);
    let mut model = Model::new();
    let [a, b] = model.int_vars(1..=2);
    model.set_name(a, "a");
    model.set_name(b, "b");
    model.post(a.differs_from(b)).named("apart");
    let problem = model.compile().unwrap();
    let today = records(&traced(&problem, "jsonl", &Default::default(), |it| _ = it.count()));
    assert_eq!(today.len(), stored.len());
    for (old, new) in stored.iter().zip(&today) {
        for (field, value) in old.as_object().unwrap() {
            let value = if field == "version" { &json!(2) } else { value };
            assert_eq!(&new[field], value, "{field} of {new}");
        }
    }
}

pub const VERSION_1: &str = include_str!("version_1.jsonl");

/// The candidates of a magic square of order 3, up to a cap.
pub const VERSION_1_SURVEY: &str = include_str!("version_1_survey.jsonl");

/// A learning search for four queens.
pub const VERSION_2: &str = include_str!("version_2.jsonl");
