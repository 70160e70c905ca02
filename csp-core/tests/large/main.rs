//! Every constraint at a large size, under a time limit and a memory limit.
//!
//! Each run is a child process, so that its peak memory and its CPU time can be measured. A further
//! child only compiles the model, and what that takes is not held against the search.

mod cases;

use std::collections::BTreeSet;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use csp_core::{Engine, IntVar, Model, Outcome, Solver, Status};
use wait4::Wait4;

use crate::cases::CASES;

/// The variable by which a child is told its case and its question.
const ORDER: &str = "CSP_LARGE_RUN";
/// Where this is set, only the cases whose names contain it are run.
const FILTER: &str = "CSP_LARGE_CASES";

struct Scale {
    /// Operands of a constraint whose cost grows with their square.
    size: usize,
    time: Duration,
    memory: u64,
    /// The CPU time that a run may take beyond its limit, for a slow or busy machine.
    spare_time: Duration,
    /// What a run may take beyond a fifth over its limit: the pages of the program itself.
    spare_memory: u64,
    asks_every_question: bool,
}

/// It gives the status, and whether a solution was found.
type Question = fn(Solver, IntVar) -> (Status, bool);

const SOLVE: Question = |solver, _| ending(solver.first(), Option::is_some);
const COUNT: Question = |solver, _| ending(solver.count(), |&count| count > 0);
const OPTIMISE: Question = |solver, x| ending(solver.maximize(x, |_| ()).unwrap(), Option::is_some);

/// Each with its name and its threads. In a race, a method may not get far enough to show its cost.
const QUESTIONS: [(&str, u32, Question); 9] = [
    ("solve", 1, SOLVE),
    ("count", 1, COUNT),
    ("optimise", 1, OPTIMISE),
    ("learn", 1, |solver, x| SOLVE(solver.engine(Engine::Learning).unwrap(), x)),
    ("merge", 1, |solver, x| COUNT(solver.engine(Engine::Merging).unwrap(), x)),
    ("relax", 1, |solver, x| OPTIMISE(solver.engine(Engine::Relaxation).unwrap(), x)),
    ("improve", 1, |solver, x| OPTIMISE(solver.engine(Engine::Neighbourhoods).unwrap(), x)),
    ("count", 2, COUNT),
    ("optimise", 2, OPTIMISE),
];

fn ending<T>(outcome: Outcome<T>, is_solved: fn(&T) -> bool) -> (Status, bool) {
    (outcome.status, is_solved(&outcome.value))
}

#[test]
fn limits_hold_at_a_modest_size() {
    let scale = Scale {
        size: 1_500,
        time: Duration::from_millis(200),
        memory: 10 << 20,
        spare_time: Duration::from_secs(2),
        spare_memory: 8 << 20,
        asks_every_question: false,
    };
    check("limits_hold_at_a_modest_size", &scale);
}

#[test]
#[ignore = "it takes minutes, and needs a release build"]
fn limits_hold_at_a_large_size() {
    let scale = Scale {
        size: 15_000,
        time: Duration::from_secs(1),
        memory: 150 << 20,
        spare_time: Duration::from_secs(1),
        spare_memory: 0,
        asks_every_question: true,
    };
    check("limits_hold_at_a_large_size", &scale);
}

#[test]
fn every_constraint_has_a_case() {
    let mut constructors = BTreeSet::new();
    find_constructors(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src/constraints"),
        &mut constructors,
    );
    assert!(constructors.contains("circuit"), "{constructors:?}");
    constructors
        .retain(|name| !CASES.iter().any(|case| case.0.split(' ').any(|word| word == name)));
    assert!(constructors.is_empty(), "add {constructors:?} to cases.rs");
}

/// The names of the public functions that return a `Constraint`.
fn find_constructors(path: &Path, names: &mut BTreeSet<String>) {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.for_each(|entry| find_constructors(&entry.unwrap().path(), names));
    }
    for function in fs::read_to_string(path).unwrap().split("\npub fn ").skip(1) {
        let signature = function.split('{').next().unwrap();
        if signature.contains("-> Constraint") {
            names.insert(signature.split(['(', '<']).next().unwrap().to_owned());
        }
    }
}

fn check(test: &str, scale: &Scale) {
    if let Ok(order) = env::var(ORDER) {
        let mut places = order.split(' ').map(|place| place.parse().unwrap());
        return ask(places.next().unwrap(), places.next(), scale);
    }
    let (filter, mut faults) = (env::var(FILTER).unwrap_or_default(), Vec::new());
    for (case, (name, _)) in CASES.iter().enumerate().filter(|it| it.1.0.contains(&filter)) {
        let compiling = run(test, &case.to_string());
        for (place, &(question, threads, _)) in QUESTIONS.iter().enumerate() {
            if !scale.asks_every_question && place != case % QUESTIONS.len() {
                continue;
            }
            let asking = run(test, &format!("{case} {place}"));
            let time = asking.time.saturating_sub(compiling.time);
            let memory = asking.memory.saturating_sub(compiling.memory);
            let (megabytes, status) = (memory >> 20, asking.status);
            let report = format!(
                "{name}: {question} on {threads}: {status} in {time:.1?} and {megabytes} MiB"
            );
            println!("{report}");
            if time > scale.time * threads + scale.spare_time + compiling.time / 2
                || memory > scale.memory + scale.memory / 5 + scale.spare_memory
            {
                faults.push(report);
            }
        }
    }
    assert!(faults.is_empty(), "beyond the limits:\n{}", faults.join("\n"));
}

/// The work of a child.
fn ask(case: usize, question: Option<usize>, scale: &Scale) {
    let mut model = Model::new();
    let objective = CASES[case].1(&mut model, scale.size);
    let problem = model.compile().unwrap();
    let status = question.map_or(Status::Complete, |question| {
        let (_, threads, ask) = QUESTIONS[question];
        let solver = problem.solver().threads(threads as usize).time_limit(scale.time);
        let (status, is_solved) = ask(solver.memory_limit(scale.memory as usize), objective);
        assert!(is_solved || status != Status::Complete, "{} has solutions", CASES[case].0);
        status
    });
    println!("status: {status:?}");
}

struct Run {
    status: String,
    time: Duration,
    memory: u64,
}

fn run(test: &str, order: &str) -> Run {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([test, "--exact", "--include-ignored", "--nocapture"]).env(ORDER, order);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut output = String::new();
    child.stdout.take().unwrap().read_to_string(&mut output).unwrap();
    let end = child.wait4().unwrap();
    let status = output.split_once("status: ").and_then(|it| it.1.lines().next());
    let status = status.filter(|_| end.status.success());
    Run {
        status: status.unwrap_or_else(|| panic!("run {order} ended with {}", end.status)).into(),
        time: end.rusage.utime + end.rusage.stime,
        memory: end.rusage.maxrss,
    }
}
