//! The trace that a `log` back end gets.

use std::cell::RefCell;

use csp_core::trace::{Event, Observer, Step};
use csp_core::{Engine, Model, Statistics, all_different};
use log::{LevelFilter, Log, Metadata, Record};

use super::{in_order, racing};

thread_local! {
    /// By thread, so that other tests are not traced.
    static CAPTURE: RefCell<(LevelFilter, Vec<String>)> =
        const { RefCell::new((LevelFilter::Off, Vec::new())) };
}

struct Capture;

impl Log for Capture {
    fn enabled(&self, metadata: &Metadata) -> bool {
        CAPTURE.with_borrow(|(level, _)| metadata.level() <= *level)
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) && record.target() == "csp_core::trace" {
            CAPTURE.with_borrow_mut(|(_, lines)| lines.push(record.args().to_string()));
        }
    }

    fn flush(&self) {}
}

fn logged(level: LevelFilter, run: impl FnOnce()) -> Vec<String> {
    // It fails only if another test has installed it already.
    let _ = log::set_logger(&Capture);
    log::set_max_level(LevelFilter::Trace);
    CAPTURE.set((level, Vec::new()));
    run();
    CAPTURE.replace((LevelFilter::Off, Vec::new())).1
}

fn pair(first: &str) -> Model {
    let mut model = Model::new();
    let pair @ [a, b] = model.int_vars(1..=2);
    model.set_name(a, first);
    model.set_name(b, "b");
    model.post(all_different(pair)).named("apart");
    model
}

#[test]
fn debug_shows_the_search_and_trace_adds_the_prunings() {
    let problem = pair("a").compile().unwrap();
    let count = || {
        let outcome = problem.solver().threads(2).count();
        assert_eq!((outcome.value, outcome.statistics.engine), (2, Engine::Event));
    };
    let expected = [
        "start: variables 2, constraints 1",
        "  decision a = 1",
        "  b loses {1} by apart",
        "  solution a=1 b=2",
        "backtrack to depth 0",
        "otherwise a != 1",
        "b loses {2} by apart",
        "solution a=2 b=1",
    ];
    assert_eq!(logged(LevelFilter::Trace, count), expected);
    assert_eq!(logged(LevelFilter::Debug, count), [0, 1, 3, 5, 7].map(|line| expected[line]));
    assert!(logged(LevelFilter::Info, || _ = problem.solver().count()).is_empty());
}

#[test]
fn a_failure_says_why() {
    let mut model = Model::new();
    let [x, y, z] = model.int_vars(1..=3);
    model.post((x + y + z).equals(10)).named("ten");
    let lines = logged(LevelFilter::Debug, || drop(model.compile().unwrap().solver().first()));
    assert_eq!(
        lines[1..],
        ["failure in ten: x0 + x1 + x2 would have to be 10, but it is at most 3 + 3 + 3 = 9"]
    );
}

#[test]
fn a_name_cannot_break_a_line_or_drive_the_terminal() {
    let problem = pair("a\n\u{1b}[2J").compile().unwrap();
    let lines = logged(LevelFilter::Debug, || drop(problem.solver().first()));
    assert_eq!(lines[1], r"  decision a\n\u{1b}[2J = 1");
}

#[test]
fn the_searches_of_an_explanation_stay_out_of_the_log() {
    assert!(logged(LevelFilter::Trace, || drop(pair("a").explainer().conflict())).is_empty());
}

#[test]
fn the_log_shows_the_race_that_would_have_run() {
    let problem = racing();
    let ask = || {
        let Statistics { engine, nodes, failures, propagations, nogoods, .. } =
            in_order(problem.solver());
        (engine, [nodes, failures, propagations, nogoods])
    };
    let unlogged = ask();
    let lines = logged(LevelFilter::Debug, || assert_eq!(ask(), unlogged));
    let count = |start| lines.iter().filter(|line| line.trim().starts_with(start)).count() as u64;
    let (_, [_, failures, _, nogoods]) = unlogged;
    assert!(nogoods > 0 && count("switch to search 1, learning") > 0);
    assert_eq!(["failure", "learn nogood", "jump back"].map(count), [failures, nogoods, nogoods]);
    assert!(lines.iter().any(|line| line.trim().starts_with("learn nogood 1: not (A")));
}

#[test]
fn an_observer_sees_the_search_that_would_run_without_it() {
    struct Nogoods(u64);
    impl Observer for Nogoods {
        fn observe(&mut self, step: &Step<'_>) {
            self.0 += u64::from(matches!(step.event, Event::Learned { is_new: true, .. }));
        }
    }
    let (problem, mut seen) = (racing(), Nogoods(0));
    let (watched, alone) =
        (in_order(problem.solver().observe(&mut seen)), in_order(problem.solver()));
    assert!(seen.0 > 0);
    assert_eq!((watched.nodes, seen.0), (alone.nodes, alone.nogoods));
}

#[test]
fn a_loop_of_inequalities_is_a_failure() {
    let mut model = Model::new();
    let [x, y] = model.int_vars(0..=1_000_000);
    model.post(x.less_than(y));
    model.post(y.less_than(x));
    let problem = model.compile().unwrap();
    let lines = logged(LevelFilter::Debug, || {
        drop(problem.solver().engine(Engine::Learning).unwrap().first())
    });
    assert!(
        lines
            .last()
            .unwrap()
            .starts_with("failure in a loop of inequalities: the bounds of x0 and x1 "),
        "{lines:?}"
    );
}
