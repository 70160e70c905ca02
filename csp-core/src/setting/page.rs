//! A walk-through as the records of a trace, which docs/trace-format.md describes.

use std::io;
use std::path::Path;

use serde_json::{Value, json};

use super::{Deduction, Walkthrough};
use crate::model::Words;
use crate::trace::{TraceFile, TraceOptions};
use crate::{Domain, IntVar};

impl Walkthrough {
    /// Writes a page that replays the steps (`.html`), or their records for tools (`.jsonl`), as a
    /// [`TraceFile`] does for a search. Of the options it takes the title and the layout.
    ///
    /// # Errors
    ///
    /// As for [`TraceFile::create`].
    pub fn write_trace(&self, path: impl AsRef<Path>, options: &TraceOptions) -> io::Result<()> {
        let (mut records, mut known) = (Vec::new(), self.start.clone());
        for (number, step) in (1..).zip(&self.steps) {
            let (says, scope) = (format!("{number}. {}", step.sentence), indices(step.vars()));
            records.push(json!({"event": "move", "depth": 0, "says": says, "scope": scope}));
            step.deductions
                .iter()
                .for_each(|it| narrate(it, Words::new(&self.model), 0, &mut known, &mut records));
        }
        let count = |event| records.iter().filter(|it| it["event"] == event).count();
        records.push(json!({
            "event": "end", "decisions": count("decision"), "failures": count("failure"),
            "solutions": u8::from(self.grade.is_some()), "says": self.verdict(),
        }));
        TraceFile::narrate(path.as_ref(), &self.model, &self.start, options, &records)
    }
}

fn narrate(
    deduction: &Deduction,
    words: Words,
    depth: usize,
    known: &mut [Domain],
    records: &mut Vec<Value>,
) {
    let Deduction { premises, conclusions, constraints, sentence, .. } = deduction;
    if let Some((var, value)) = deduction.supposition {
        let decision = |kind, relation, depth, says: &str| {
            json!({"event": "decision", "kind": kind, "relation": relation, "value": value,
                "depth": depth, "says": says})
        };
        let mut supposed = known.to_vec();
        records.extend(narrow(
            decision("choice", "=", depth + 1, sentence),
            var,
            &[value].into(),
            &mut supposed,
        ));
        deduction
            .consequences
            .iter()
            .for_each(|it| narrate(it, words, depth + 1, &mut supposed, records));
        records
            .push(json!({"event": "backtrack", "depth": depth, "says": "So that is taken back."}));
        let verdict = format!("The dead end rules {} out.", words.value(var, value));
        return records.extend(narrow(
            decision("refutation", "!=", depth, &verdict),
            var,
            &conclusions[0].1,
            known,
        ));
    }

    let scope = indices(premises.iter().chain(conclusions).map(|fact| fact.0));
    let event = if conclusions.is_empty() { "failure" } else { "pruning" };
    let mut record = json!({"event": event, "depth": depth, "says": sentence, "scope": scope});
    match constraints[..] {
        [] => record["cause"] = "search".into(),
        [only] => (record["cause"], record["id"]) = ("constraint".into(), only.index().into()),
        _ => {
            let (id, from) =
                (records.len(), Vec::from_iter(constraints.iter().map(|it| it.index())));
            records.push(
                json!({"event": "derivation", "id": id, "constraints": from, "scope": scope}),
            );
            (record["cause"], record["id"]) = ("derived".into(), id.into());
        }
    }
    records.extend(
        conclusions.iter().filter_map(|(var, left)| narrow(record.clone(), *var, left, known)),
    );
    records.extend(conclusions.is_empty().then_some(record));
}

/// Adds a variable's loss to a record. A trial may tell what later steps have made needless.
fn narrow(mut record: Value, var: IntVar, left: &Domain, known: &mut [Domain]) -> Option<Value> {
    let before = &mut known[var.index()];
    let (removed, left) = (before.difference(left), before.intersection(left));
    if removed.is_empty() || left.is_empty() {
        return None;
    }
    let ranges = |values: &Domain| json!(Vec::from_iter(values.ranges().map(|it| it.into_inner())));
    (record["var"], record["removed"], record["left"]) =
        (var.index().into(), ranges(&removed), ranges(&left));
    *before = left;
    Some(record)
}

fn indices(vars: impl IntoIterator<Item = IntVar>) -> Vec<usize> {
    vars.into_iter().map(IntVar::index).collect()
}
