//! Replays JSON-lines traces as docs/trace-format.md describes them, and has brute force confirm
//! every step.

use std::collections::{BTreeMap, BTreeSet};

use csp_core::trace::TraceOptions;
use csp_core::{Model, Restarts, Shard, Solver};
use serde_json::Value;

use super::entangled;
use super::files::{records, traced};
use crate::case::{Case, Row};
use crate::random::{Trial, VALUE_CHOICES, VARIABLE_CHOICES, check, pick, some_of};

type Values = BTreeSet<i64>;

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn list<T>(value: &Value, read: impl Fn(&Value) -> T) -> Vec<T> {
    value.as_array().unwrap().iter().map(read).collect()
}

fn values(ranges: &Value) -> Values {
    let ranges = list(ranges, |it| it[0].as_i64().unwrap()..=it[1].as_i64().unwrap());
    ranges.into_iter().flatten().collect()
}

struct Replay<'a> {
    case: &'a Case,
    domains: Vec<Values>,
    /// The domains before each open choice.
    saved: Vec<Vec<Values>>,
    before_decisions: Option<Vec<Values>>,
    derivations: BTreeMap<usize, Vec<usize>>,
    solutions: Vec<Row>,
}

impl Replay<'_> {
    /// The assignments within the current domains that satisfy the constraints of a record.
    fn supports(&self, record: &Value) -> Vec<Row> {
        let named = match record["cause"].as_str().unwrap() {
            "constraint" => vec![number(&record["id"])],
            "derived" => self.derivations[&number(&record["id"])].clone(),
            cause => {
                assert_eq!(cause, "empty");
                Vec::new()
            }
        };
        let domains: Vec<Row> =
            self.domains.iter().map(|it| it.iter().copied().collect()).collect();
        self.case.solutions_of(&named, &domains)
    }

    fn narrow(&mut self, record: &Value) {
        let (domain, removed) =
            (&mut self.domains[number(&record["var"])], values(&record["removed"]));
        assert!(removed.is_subset(domain), "{record}");
        *domain = &*domain - &removed;
        assert_eq!(*domain, values(&record["left"]), "{record}");
    }

    fn decide(&mut self, record: &Value) {
        self.before_decisions.get_or_insert_with(|| self.domains.clone());
        if record["kind"] == "choice" {
            self.saved.push(self.domains.clone());
        }
        let bound = record["value"].as_i64().unwrap();
        let mut expected = self.domains[number(&record["var"])].clone();
        expected.retain(|&value| match record["relation"].as_str().unwrap() {
            "=" => value == bound,
            "!=" => value != bound,
            "<=" => value <= bound,
            ">=" => value >= bound,
            other => panic!("the relation {other}"),
        });
        assert_eq!(expected, values(&record["left"]), "{record}");
        self.narrow(record);
    }

    fn step(&mut self, record: &Value) {
        match record["event"].as_str().unwrap() {
            "derivation" => {
                self.derivations
                    .insert(number(&record["id"]), list(&record["constraints"], number));
                return;
            }
            "decision" => self.decide(record),
            "pruning" if record["cause"] == "objective" => self.narrow(record),
            "failure" if record["cause"] == "objective" => {}
            "pruning" => {
                let (var, removed) = (number(&record["var"]), values(&record["removed"]));
                assert!(!removed.is_empty());
                assert!(
                    self.supports(record).iter().all(|row| !removed.contains(&row[var])),
                    "{record}"
                );
                self.narrow(record);
            }
            "failure" => assert!(self.supports(record).is_empty(), "{record}"),
            "backtrack" => {
                self.domains = self.saved.drain(number(&record["depth"])..).next().unwrap()
            }
            "reset" => {
                self.saved.clear();
                self.domains = self.before_decisions.take().unwrap_or(self.domains.clone());
            }
            "solution" => {
                let row = list(&record["values"], |it| it.as_i64().unwrap());
                assert_eq!(self.domains, Vec::from_iter(row.iter().map(|&it| Values::from([it]))));
                self.solutions.push(row);
            }
            other => panic!("the event {other}"),
        }
        assert_eq!(self.saved.len(), number(&record["depth"]), "{record}");
    }
}

/// Checks a trace, and gives its solutions and the kinds of record and cause that it has.
fn replay(case: &Case, text: &str) -> (Vec<Row>, BTreeSet<String>) {
    let records = records(text);
    let [start, steps @ .., end] = &records[..] else { panic!("too short a trace") };
    let mut replay = Replay {
        case,
        domains: list(&start["variables"], |it| values(&it["domain"])),
        saved: Vec::new(),
        before_decisions: None,
        derivations: BTreeMap::new(),
        solutions: Vec::new(),
    };
    assert!(replay.domains.iter().zip(&case.domains).all(|(told, real)| told.iter().eq(real)));
    steps.iter().for_each(|record| replay.step(record));
    assert_eq!(number(&end["solutions"]), replay.solutions.len());
    let kinds =
        steps.iter().flat_map(|it| ["event", "cause", "kind", "relation"].map(|key| &it[key]));
    (replay.solutions, kinds.filter_map(Value::as_str).map(str::to_owned).collect())
}

#[test]
fn the_events_alone_rebuild_every_domain_and_solution() {
    let mut seen = BTreeSet::new();
    check(400, entangled, |Trial { mut rng, case, problem, expected }| {
        let order = some_of(&mut rng, &case.vars);
        let (variable, value) = (pick(&mut rng, &VARIABLE_CHOICES), pick(&mut rng, &VALUE_CHOICES));
        let text = traced(&problem, "jsonl", &TraceOptions::default(), |solver| {
            let outcome = solver.branch(order, variable, value).unwrap().count();
            assert_eq!(outcome.value, expected.len() as u64);
        });
        let (mut solutions, kinds) = replay(&case, &text);
        solutions.sort();
        assert_eq!(solutions, expected);
        seen.extend(kinds);
    });
    for kind in ["derived", "failure", "refutation", "!=", "<=", ">="] {
        assert!(seen.contains(kind), "no trace had {kind}");
    }
}

#[test]
fn every_kind_of_question_replays() {
    let mut seen = BTreeSet::new();
    check(400, entangled, |Trial { mut rng, case, problem, expected }| {
        let (var, value) = (pick(&mut rng, &case.vars), rng.i64(-2..=2));
        let ask = |solver: Solver| match rng.u8(..6) {
            0 => drop(solver.given([(var, value)]).unwrap().count()),
            1 => drop(solver.restarts(Restarts::Constant(1)).minimize(var, |_| ())),
            2 => drop(solver.maximize(var, |_| ())),
            3 => drop(solver.candidates()),
            4 => drop(solver.project([var]).unwrap().count()),
            _ => drop(solver.shard("1/2".parse::<Shard>().unwrap()).count()),
        };
        let (solutions, kinds) =
            replay(&case, &traced(&problem, "jsonl", &Default::default(), ask));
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
