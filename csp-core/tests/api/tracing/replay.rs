//! The events of a trace rebuild the search, and each follows from its cause.

use std::collections::BTreeSet;

use csp_core::trace::{TraceFile, TraceOptions};
use csp_core::{
    Engine, IncrementalSolver, Model, Restarts, Shard, Solver, Statistics, Task, disjunctive,
};
use serde_json::json;

use super::files::{records, traced};
use super::reader::Reader;
use super::{entangled, in_order, racing};
use crate::case::enumerate;
use crate::random::{Trial, VALUE_CHOICES, VARIABLE_CHOICES, check, pick, some_of};

const ENGINES: [Engine; 2] = [Engine::Event, Engine::Learning];

#[test]
fn the_events_alone_rebuild_every_domain_and_solution() {
    let mut seen = BTreeSet::new();
    check(600, entangled, |Trial { mut rng, case, problem, expected }| {
        let order = some_of(&mut rng, &case.vars);
        let (variable, value) = (pick(&mut rng, &VARIABLE_CHOICES), pick(&mut rng, &VALUE_CHOICES));
        let text = traced(&problem, "jsonl", &TraceOptions::default(), |solver| {
            let solver = solver.engine(pick(&mut rng, &ENGINES)).unwrap();
            let outcome = solver.branch(order, variable, value).unwrap().count();
            assert_eq!(outcome.value, expected.len() as u64);
        });
        let (mut solutions, kinds) = Reader::new(Some(&case), &expected).replay(&text);
        solutions.sort();
        assert_eq!(solutions, expected);
        seen.extend(kinds);
    });
    for kind in [
        "derived",
        "failure",
        "refutation",
        "!=",
        "<=",
        ">=",
        "learned",
        "nogood",
        "found",
        "clash",
    ] {
        assert!(seen.contains(kind), "no trace had {kind}");
    }
}

#[test]
fn every_kind_of_question_replays() {
    let mut seen = BTreeSet::new();
    check(600, entangled, |Trial { mut rng, case, problem, expected }| {
        let (var, value) = (pick(&mut rng, &case.vars), rng.i64(-2..=2));
        let engine = pick(&mut rng, &ENGINES);
        let mut ask = |solver: Solver| match rng.u8(..6) {
            0 => drop(solver.given([(var, value)]).unwrap().count()),
            1 => drop(solver.restarts(Restarts::Constant(1)).minimize(var, |_| ())),
            2 => drop(solver.maximize(var, |_| ())),
            3 => drop(solver.candidates()),
            4 => drop(solver.project([var]).unwrap().count()),
            _ => drop(solver.shard("1/2".parse::<Shard>().unwrap()).count()),
        };
        let text =
            traced(&problem, "jsonl", &Default::default(), |it| ask(it.engine(engine).unwrap()));
        let (solutions, kinds) = Reader::new(Some(&case), &[]).replay(&text);
        assert!(solutions.iter().all(|row| expected.contains(row)));
        seen.extend(kinds);
    });
    for kind in ["assumption", "empty", "objective", "reset"] {
        assert!(seen.contains(kind), "no trace had {kind}");
    }
}

#[test]
fn a_variable_declared_without_values_is_the_only_failure() {
    let mut model = Model::new();
    let (empty, other) = (model.int_var([]), model.int_var(1..=3));
    model.post(empty.less_than(other));
    let text = traced(&model.compile().unwrap(), "jsonl", &Default::default(), |it| _ = it.count());
    assert!(records(&text).iter().map(|it| &it["event"]).eq(["start", "failure", "end"]));
}

#[test]
fn a_race_replays_and_is_the_search_that_would_have_run() {
    let (problem, mut seen) = (racing(), BTreeSet::new());
    let expected = enumerate(problem.solver());
    let raced: fn(Solver) -> Statistics = in_order;
    for ask in [raced, |solver| in_order(solver.engine(Engine::Learning).unwrap())] {
        let text = traced(&problem, "jsonl", &Default::default(), |it| _ = ask(it));
        let (mut solutions, kinds) = Reader::new(None, &expected).replay(&text);
        solutions.sort();
        assert!(solutions == expected && kinds.contains("switch") && kinds.contains("learned"));
        seen.extend(kinds);
        let (effort, end) = (ask(problem.solver()), records(&text).pop().unwrap());
        assert_eq!(
            ["decisions", "failures", "nogoods", "restarts"].map(|key| end[key].as_u64().unwrap()),
            [effort.nodes, effort.failures, effort.nogoods, effort.restarts]
        );
        assert_eq!(end["status"], "complete");
    }
    assert!(seen.contains("restart"));
}

#[test]
fn the_order_of_tasks_and_a_compound_objective_are_told_in_the_models_names() {
    let mut model = Model::new();
    let starts: [_; 6] = model.int_vars(0..=20);
    starts.iter().zip('a'..).for_each(|(&start, name)| model.set_name(start, name));
    model.post(disjunctive(
        [3, 1, 6, 4, 2, 5].into_iter().zip(starts).map(|(length, start)| Task::new(start, length)),
    ));
    let text = traced(&model.compile().unwrap(), "jsonl", &Default::default(), |it| {
        drop(it.engine(Engine::Learning).unwrap().minimize(csp_core::sum(starts), |_| ()))
    });
    assert!(Reader::new(None, &[]).replay(&text).1.contains("auxiliary"));
    for words in [" comes before ", "a + b + c + d + e + f ≤ 34"] {
        assert!(text.contains(words), "{words}: {}", records(&text).pop().unwrap());
    }
    // The bound may meet the best solution before the search has run out.
    let end = records(&text).pop().unwrap();
    assert!(["complete", "answered"].contains(&end["status"].as_str().unwrap()), "{end}");
}

#[test]
fn a_later_question_starts_from_what_earlier_ones_deduced() {
    let (folder, mut seen) = (tempfile::tempdir().unwrap(), BTreeSet::new());
    let path = folder.path().join("trace.jsonl");
    check(200, entangled, |Trial { mut rng, case, problem, expected }| {
        let (mut asked, engine) = (IncrementalSolver::new(problem), pick(&mut rng, &ENGINES));
        asked.solver().engine(engine).unwrap().count();
        let mut file = TraceFile::create(&path, asked.problem(), &Default::default()).unwrap();
        asked.solver().engine(engine).unwrap().observe(&mut file).count();
        file.finish().unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        let (solutions, kinds) = Reader::new(Some(&case), &expected).replay(&text);
        assert_eq!(solutions.len(), expected.len());
        seen.extend(kinds);
    });
    assert!(seen.contains("earlier"));
}

#[test]
fn an_assumed_gap_is_removed_whole() {
    let mut model = Model::new();
    let x = model.int_var(0..=100);
    let text = traced(&model.compile().unwrap(), "jsonl", &Default::default(), |it| {
        _ = it.assume([x.is_in([0, 100])]).unwrap().count()
    });
    let gap = &records(&text)[1];
    assert_eq!(json!([gap["relation"], gap["removed"]]), json!(["not in", [[1, 99]]]));
}
