//! The lines of a trace, as docs/trace-format.md describes them.

use serde::Serialize;

use super::TraceOptions;
use super::fields::{Blame, Constraint, Grid, Narrowing, Ranges, Variable};
use super::options::Picture;
use super::summary::{Score, Summary};
use crate::model::Words;
use crate::trace::step::method;
use crate::trace::{Cause, DecisionKind, Event, Step};
use crate::{Domain, IntVar, Model};

/// It changes when a reader of the old format would misread the new.
const VERSION: u32 = 2;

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
        #[serde(skip_serializing_if = "Option::is_none")]
        picture: Option<&'a Picture>,
    },
    Derivation {
        id: usize,
        constraints: Vec<usize>,
        scope: Vec<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<&'a str>,
    },
    Nogood {
        id: usize,
        conditions: Vec<(usize, &'static str, i64)>,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        auxiliary: &'a [String],
    },
    Learned {
        depth: usize,
        id: usize,
        new: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
    },
    Auxiliary {
        depth: usize,
        statement: &'a str,
        #[serde(flatten)]
        blame: Option<Blame>,
    },
    Switch {
        depth: usize,
        search: usize,
        method: &'static str,
    },
    Restart {
        depth: usize,
    },
    Repeat {
        depth: usize,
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
        #[serde(skip_serializing_if = "Option::is_none")]
        from: Option<usize>,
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

impl<'a> Record<'a> {
    pub fn start(model: &'a Model, domains: &'a [Domain], options: &'a TraceOptions) -> Self {
        let variables = (model.vars().zip(domains)).map(|(var, domain)| Variable {
            name: model.variable_name(var),
            domain: Ranges(domain),
            names: model.value_names(var).unwrap_or_default(),
            helper: options.helpers.contains(&var),
        });
        let constraints = model.constraint_ids().map(|id| Constraint {
            name: model.constraint_label(id),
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
            picture: options.picture.as_ref(),
        }
    }

    /// The record that says what a derived constraint or a nogood is.
    pub fn definition(cause: Cause<'a>) -> Option<Self> {
        match cause {
            Cause::Derived { id, from, scope, statement } => {
                let constraints = from.iter().map(|id| id.index()).collect();
                let scope = scope.iter().map(|var| var.index()).collect();
                Some(Self::Derivation { id, constraints, scope, text: statement })
            }
            Cause::Nogood(nogood) => {
                let conditions =
                    nogood.conditions.iter().map(|it| (it.0.index(), it.1.symbol(), it.2));
                let (id, auxiliary) = (nogood.number, &nogood.auxiliary);
                Some(Self::Nogood { id, conditions: conditions.collect(), auxiliary })
            }
            _ => None,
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
                Cause::Constraint(id) => model.constraint_label(id),
                _ => step.words().cause(cause),
            });
            let id = match cause {
                Cause::Constraint(id) => Some(id.index()),
                Cause::Derived { id, .. } => Some(id),
                Cause::Nogood(nogood) => Some(nogood.number),
                _ => None,
            };
            Blame { cause: cause.kind(), id, by }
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
            Event::Backtrack => Self::Backtrack { depth, from: None },
            Event::Jump { from } => Self::Backtrack { depth, from: Some(from) },
            Event::Learned { nogood, is_new } => {
                let text = is_labelled.then(|| step.words().nogood(nogood));
                Self::Learned { depth, id: nogood.number, new: is_new, text }
            }
            Event::Auxiliary { statement, cause } => {
                Self::Auxiliary { depth, statement, blame: cause.map(blame) }
            }
            Event::Switch { search, engine } => {
                Self::Switch { depth, search, method: method(engine) }
            }
            Event::Restart => Self::Restart { depth },
            Event::Repeat => Self::Repeat { depth },
            Event::Reset => Self::Reset { depth },
            Event::Solution => Self::Solution {
                depth,
                values: domains.iter().flat_map(Domain::min).collect(),
                objective: Score::of(step),
            },
        })
    }
}
