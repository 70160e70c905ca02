//! The lines of a trace, as docs/trace-format.md describes them.

use serde::{Serialize, Serializer};

use super::TraceOptions;
use super::summary::{Score, Summary};
use crate::model::Words;
use crate::trace::{Cause, DecisionKind, Event, Step};
use crate::{Domain, IntVar, Model};

/// It changes when a reader of the old format would misread the new.
const VERSION: u32 = 1;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum Record<'a> {
    Start {
        format: &'static str,
        version: u32,
        title: &'a str,
        filtered: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        max_depth: Option<usize>,
        variables: Vec<Variable<'a>>,
        constraints: Vec<Constraint>,
        grids: Vec<Grid<'a>>,
    },
    Derivation {
        id: usize,
        constraints: Vec<usize>,
        scope: Vec<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<&'a str>,
    },
    Decision {
        depth: usize,
        kind: &'static str,
        relation: &'static str,
        value: i64,
        #[serde(flatten)]
        narrowing: Narrowing<'a>,
    },
    Pruning {
        depth: usize,
        #[serde(flatten)]
        narrowing: Narrowing<'a>,
        #[serde(flatten)]
        blame: Blame,
    },
    Failure {
        depth: usize,
        #[serde(flatten)]
        blame: Blame,
        #[serde(skip_serializing_if = "Option::is_none")]
        why: Option<String>,
    },
    Backtrack {
        depth: usize,
    },
    Reset {
        depth: usize,
    },
    Solution {
        depth: usize,
        values: Vec<i64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        objective: Option<Score>,
    },
    Truncated {
        events: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        bytes: Option<u64>,
    },
    End(Summary),
}

#[derive(Serialize)]
pub(super) struct Variable<'a> {
    name: String,
    domain: Ranges<'a>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    helper: bool,
}

#[derive(Serialize)]
pub(super) struct Constraint {
    name: String,
    text: String,
    scope: Vec<usize>,
}

#[derive(Serialize)]
pub(super) struct Grid<'a> {
    name: &'a str,
    columns: usize,
    cells: Vec<Option<usize>>,
}

#[derive(Serialize)]
pub(super) struct Narrowing<'a> {
    var: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    removed: Ranges<'a>,
    left: Ranges<'a>,
}

#[derive(Serialize)]
pub(super) struct Blame {
    cause: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<String>,
}

struct Ranges<'a>(&'a Domain);

impl Serialize for Ranges<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.ranges().map(|range| range.into_inner()))
    }
}

impl<'a> Record<'a> {
    pub fn start(model: &'a Model, options: &'a TraceOptions) -> Self {
        let variables = (model.vars().zip(model.domains())).map(|(var, domain)| Variable {
            name: model.variable_name(var),
            domain: Ranges(domain),
            helper: options.helpers.contains(&var),
        });
        let constraints = model.constraint_ids().map(|id| Constraint {
            name: model.constraint_name(id),
            text: Words::new(model).statement(id),
            scope: model.scope_of(&[id]).into_iter().map(IntVar::index).collect(),
        });
        let grids = options.grids.iter().map(|(name, columns, cells)| Grid {
            name,
            columns: *columns,
            cells: cells.iter().map(|cell| cell.map(IntVar::index)).collect(),
        });
        Self::Start {
            format: "csp-trace",
            version: VERSION,
            title: &options.title,
            filtered: options.is_filtered(),
            max_depth: options.max_depth,
            variables: variables.collect(),
            constraints: constraints.collect(),
            grids: grids.collect(),
        }
    }

    /// The record of a step, if it has one. With `is_labelled` it has names beside its indices.
    pub fn of(step: &Step<'a>, is_labelled: bool) -> Option<Self> {
        let Step { depth, domains, model, .. } = *step;
        let narrowing = |var: IntVar, removed| Narrowing {
            var: var.index(),
            name: is_labelled.then(|| model.variable_name(var)),
            removed: Ranges(removed),
            left: Ranges(&domains[var.index()]),
        };
        let blame = |cause| {
            let by = is_labelled.then(|| match cause {
                Cause::Constraint(id) => model.constraint_name(id),
                _ => step.words().cause(cause),
            });
            let (cause, id) = match cause {
                Cause::Constraint(id) => ("constraint", Some(id.index())),
                Cause::Derived { id, .. } => ("derived", Some(id)),
                Cause::Objective => ("objective", None),
                Cause::EmptyDomain => ("empty", None),
            };
            Blame { cause, id, by }
        };
        Some(match step.event {
            Event::Start | Event::Run { .. } => return None,
            Event::Decision { kind, var, comparison, value, removed } => {
                let kind = match kind {
                    DecisionKind::Choice => "choice",
                    DecisionKind::Refutation => "refutation",
                    DecisionKind::Assumption => "assumption",
                };
                let (relation, narrowing) = (comparison.symbol(), narrowing(var, removed));
                Self::Decision { depth, kind, relation, value, narrowing }
            }
            Event::Pruning { var, removed, cause } => {
                Self::Pruning { depth, narrowing: narrowing(var, removed), blame: blame(cause) }
            }
            Event::Failure { cause } => {
                Self::Failure { depth, blame: blame(cause), why: step.why() }
            }
            Event::Backtrack => Self::Backtrack { depth },
            Event::Reset => Self::Reset { depth },
            Event::Solution => Self::Solution {
                depth,
                values: domains.iter().flat_map(Domain::min).collect(),
                objective: Score::of(step),
            },
        })
    }
}
