//! The last record of a trace, gathered as the search goes.

use serde::Serialize;

use crate::Status;
use crate::trace::{DecisionKind, Ending, Event, Step};

#[derive(Default, Serialize)]
pub(super) struct Summary {
    decisions: u64,
    failures: u64,
    solutions: u64,
    nogoods: u64,
    restarts: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    objective: Option<Score>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
}

/// The objective's value in a solution.
#[derive(Serialize)]
pub(super) struct Score {
    var: usize,
    goal: &'static str,
    value: i64,
}

impl Score {
    pub fn of(solution: &Step<'_>) -> Option<Self> {
        let objective = solution.objective?;
        let var = objective.var.index();
        let goal = if objective.is_maximized { "maximize" } else { "minimize" };
        Some(Self { var, goal, value: solution.domains[var].min()? })
    }
}

impl Summary {
    pub fn note(&mut self, step: &Step<'_>) {
        match step.event {
            Event::Decision { kind: DecisionKind::Assumption, .. } => {}
            Event::Decision { .. } | Event::Auxiliary { cause: None, .. } => self.decisions += 1,
            Event::Learned { is_new: true, .. } => self.nogoods += 1,
            Event::Restart => self.restarts += 1,
            Event::Failure { .. } => self.failures += 1,
            Event::Solution => {
                self.solutions += 1;
                self.objective = Score::of(step);
            }
            _ => {}
        }
    }

    pub fn end(&mut self, ending: Ending) {
        self.status = Some(match ending {
            Ending::Complete => "complete",
            Ending::Answered | Ending::Stopped(Status::Complete | Status::Overflow) => "answered",
            Ending::Stopped(Status::SolutionLimit) => "solution-limit",
            Ending::Stopped(Status::NodeLimit) => "node-limit",
            Ending::Stopped(Status::TimeLimit) => "time-limit",
            Ending::Stopped(Status::MemoryLimit) => "memory-limit",
            Ending::Stopped(Status::GapLimit) => "gap-limit",
            Ending::Stopped(Status::Cancelled) => "cancelled",
        });
    }
}
