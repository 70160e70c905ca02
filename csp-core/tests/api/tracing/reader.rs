//! Reads JSON-lines traces as docs/trace-format.md describes them, and has brute force confirm
//! every step.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::files::records;
use crate::case::{Case, Row};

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

fn compares(value: i64, relation: &Value, bound: &Value) -> bool {
    let bound = bound.as_i64().unwrap();
    match relation.as_str().unwrap() {
        "=" => value == bound,
        "!=" => value != bound,
        "<=" => value <= bound,
        ">=" => value >= bound,
        other => panic!("the relation {other}"),
    }
}

fn meets(condition: &Value, value: i64) -> bool {
    compares(value, &condition[1], &condition[2])
}

/// Reads words such as `x3 is not 1, 2 or 5 to 9`.
fn restriction(words: &str) -> Option<(usize, impl Fn(&i64) -> bool)> {
    let (name, said) = words.strip_prefix('x')?.split_once(" is ")?;
    let listed = said.trim_start_matches("not ").replace(" or ", ", ");
    let ranges = listed.split(", ").map(|range| {
        let (low, high) = range.split_once(" to ").unwrap_or((range, range));
        Some(low.parse::<i64>().ok()?..=high.parse().ok()?)
    });
    let (ranges, is_denied) = (ranges.collect::<Option<Vec<_>>>()?, said.starts_with("not "));
    Some((name.parse().ok()?, move |value: &i64| {
        ranges.iter().any(|it| it.contains(value)) != is_denied
    }))
}

#[derive(Clone, Default)]
struct Node {
    domains: Vec<Values>,
    /// Whether an `auxiliary` record is in force, which brute force knows nothing of.
    is_assisted: bool,
}

#[derive(Clone, Default)]
struct Search {
    node: Node,
    /// The nodes before each open choice.
    saved: Vec<Node>,
    before_decisions: Option<Node>,
}

#[derive(Default)]
pub struct Reader<'a> {
    /// With one, the steps that name constraints are confirmed.
    pub case: Option<&'a Case>,
    /// The solutions that the question is about. No nogood may lose one that has not been found.
    pub wanted: Vec<Row>,
    search: Search,
    number: usize,
    waiting: BTreeMap<usize, Search>,
    fresh: Search,
    derivations: BTreeMap<usize, Vec<usize>>,
    nogoods: BTreeMap<usize, Value>,
    constraints: Vec<Value>,
    solutions: Vec<Row>,
    /// How many lists of values that clash have been confirmed.
    clashes: Cell<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(case: Option<&'a Case>, wanted: &[Row]) -> Self {
        Self { case, wanted: wanted.to_vec(), ..Self::default() }
    }

    /// Checks that the cause of a record leaves nothing of the current domains, once the variable
    /// of a pruning is confined to what it loses.
    fn confirm(&self, record: &Value) {
        let mut domains = self.search.node.domains.clone();
        if record["event"] == "pruning" {
            domains[number(&record["var"])] = values(&record["removed"]);
        }
        let named = match record["cause"].as_str().unwrap() {
            "constraint" | "derived" => self.named(record).unwrap(),
            "empty" => return assert!(domains.iter().any(Values::is_empty), "{record}"),
            "nogood" => {
                let nogood = &self.nogoods[&number(&record["id"])];
                let holds =
                    |it: &Value| domains[number(&it[0])].iter().all(|&value| meets(it, value));
                return assert!(
                    list(&nogood["conditions"], holds).iter().all(|&it| it),
                    "{record}"
                );
            }
            "found" => return assert!(domains.iter().all(|it| it.len() == 1), "{record}"),
            "earlier" | "loop" => {
                let is_within =
                    |row: &Row| row.iter().zip(&domains).all(|(it, left)| left.contains(it));
                return assert!(!self.wanted.iter().any(is_within), "{record}");
            }
            cause => return assert_eq!(cause, "objective"),
        };
        if let Some(case) = self.case.filter(|_| !self.search.node.is_assisted) {
            let domains: Vec<Row> = domains.iter().map(|it| it.iter().copied().collect()).collect();
            assert!(case.solutions_of(&named, &domains).is_empty(), "{record}");
        }
    }

    /// Every failure says which values clash. If it lists them, they are so and they are enough.
    fn confirm_words(&self, record: &Value) {
        let Some(why) = record["why"].as_str() else {
            let is_bare = |it: &Value| it["scope"].as_array().unwrap().is_empty();
            return assert!(
                match record["cause"].as_str().unwrap() {
                    "constraint" => is_bare(&self.constraints[number(&record["id"])]),
                    "nogood" => self.nogoods[&number(&record["id"])]["conditions"][0].is_null(),
                    cause => cause == "found",
                },
                "{record}"
            );
        };
        let (Some(case), Some(named)) = (self.case, self.named(record)) else { return };
        let mut domains = case.domains.clone();
        for part in why.split("; ") {
            let Some((var, told)) = restriction(part) else { return };
            assert!(self.search.node.domains[var].iter().all(&told), "{record}");
            domains[var].retain(told);
        }
        assert!(
            self.search.node.is_assisted || case.solutions_of(&named, &domains).is_empty(),
            "{record}"
        );
        self.clashes.set(self.clashes.get() + 1);
    }

    /// The constraints behind a record, if its cause is any.
    fn named(&self, record: &Value) -> Option<Vec<usize>> {
        match record["cause"].as_str()? {
            "constraint" => Some(vec![number(&record["id"])]),
            "derived" => Some(self.derivations[&number(&record["id"])].clone()),
            _ => None,
        }
    }

    fn narrow(&mut self, record: &Value) {
        let domain = &mut self.search.node.domains[number(&record["var"])];
        let removed = values(&record["removed"]);
        assert!(removed.is_subset(domain), "{record}");
        *domain = &*domain - &removed;
        assert_eq!(*domain, values(&record["left"]), "{record}");
    }

    fn begin_decision(&mut self, is_choice: bool) {
        let Search { node, saved, before_decisions } = &mut self.search;
        before_decisions.get_or_insert_with(|| node.clone());
        saved.extend(is_choice.then(|| node.clone()));
    }

    fn decide(&mut self, record: &Value) {
        self.begin_decision(record["kind"] == "choice");
        let mut expected = self.search.node.domains[number(&record["var"])].clone();
        expected.retain(|&value| compares(value, &record["relation"], &record["value"]));
        assert_eq!(expected, values(&record["left"]), "{record}");
        self.narrow(record);
    }

    fn define_nogood(&mut self, record: &Value) {
        let conditions = record["conditions"].as_array().unwrap();
        let loses = |row: &Row| conditions.iter().all(|it| meets(it, row[number(&it[0])]));
        assert!(record["auxiliary"].is_array() || !self.wanted.iter().any(loses), "{record}");
        assert!(self.nogoods.insert(number(&record["id"]), record.clone()).is_none());
    }

    fn step(&mut self, record: &Value) {
        match record["event"].as_str().unwrap() {
            "derivation" => {
                let constraints = list(&record["constraints"], number);
                self.derivations.insert(number(&record["id"]), constraints);
                return;
            }
            "nogood" => return self.define_nogood(record),
            "learned" => assert!(self.nogoods.contains_key(&number(&record["id"]))),
            "decision" => self.decide(record),
            "auxiliary" => {
                assert!(!record["statement"].as_str().unwrap().is_empty());
                record["cause"].is_null().then(|| self.begin_decision(true));
                self.search.node.is_assisted = true;
            }
            "pruning" => {
                assert!(!values(&record["removed"]).is_empty());
                self.confirm(record);
                self.narrow(record);
            }
            "failure" => {
                self.confirm(record);
                self.confirm_words(record);
            }
            "backtrack" => {
                let Search { node, saved, .. } = &mut self.search;
                assert!(record["from"].is_null() || number(&record["from"]) == saved.len());
                *node = saved.drain(number(&record["depth"])..).next().unwrap();
            }
            "reset" => {
                let Search { node, saved, before_decisions } = &mut self.search;
                saved.clear();
                *node = before_decisions.take().unwrap_or(node.clone());
            }
            "switch" => {
                let last = std::mem::replace(&mut self.number, number(&record["search"]));
                self.waiting.insert(last, self.search.clone());
                self.search = self.waiting.get(&self.number).unwrap_or(&self.fresh).clone();
            }
            "solution" => {
                let row = list(&record["values"], |it| it.as_i64().unwrap());
                let singles = Vec::from_iter(row.iter().map(|&it| Values::from([it])));
                assert_eq!(self.search.node.domains, singles);
                self.wanted.retain(|it| *it != row);
                self.solutions.push(row);
            }
            "repeat" => assert!(self.search.node.domains.iter().all(|it| it.len() == 1)),
            other => assert_eq!(other, "restart"),
        }
        assert_eq!(self.search.saved.len(), number(&record["depth"]), "{record}");
    }

    /// Checks a trace, and gives its solutions and the kinds of record and cause that it has.
    pub fn replay(mut self, text: &str) -> (Vec<Row>, BTreeSet<String>) {
        let records = records(text);
        let [start, steps @ .., end] = &records[..] else { panic!("too short a trace") };
        let declared = list(&start["variables"], |it| values(&it["domain"]));
        let real = self.case.map_or(&[][..], |case| &case.domains);
        assert!(declared.iter().zip(real).all(|(told, real)| told.iter().eq(real)));
        self.fresh.node.domains = declared;
        self.search = self.fresh.clone();
        self.constraints = list(&start["constraints"], Value::clone);
        steps.iter().for_each(|record| self.step(record));
        assert_eq!(number(&end["solutions"]), self.solutions.len());
        let kinds =
            steps.iter().flat_map(|it| ["event", "cause", "kind", "relation"].map(|key| &it[key]));
        let kinds =
            kinds.filter_map(Value::as_str).chain((self.clashes.get() > 0).then_some("clash"));
        (self.solutions, kinds.map(str::to_owned).collect())
    }
}
