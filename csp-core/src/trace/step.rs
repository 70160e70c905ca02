//! What observers are shown.

use std::fmt;

use super::{Cause, Comparison, DecisionKind, Event, Nogood};
use crate::model::Words;
use crate::terms::words::listed;
use crate::{Constraint, Domain, Engine, Model};

/// The variable that a search optimises, as the model has it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "trace-files"), expect(dead_code))]
pub(crate) struct Objective {
    pub var: crate::IntVar,
    pub is_maximized: bool,
}

/// An event of the search, and the state just after it. It displays as one line of the log.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// What happened.
    pub event: Event<'a>,
    /// How many choices are open.
    pub depth: usize,
    /// The values that each variable has left, at its [`index`](crate::IntVar::index).
    pub domains: &'a [Domain],
    pub(crate) model: &'a Model,
    #[cfg_attr(not(feature = "trace-files"), expect(dead_code))]
    pub(crate) objective: Option<Objective>,
    pub(super) why: Wording<'a>,
    /// What an auxiliary step says, if it is about a part of some constraints.
    pub(crate) settled: Option<&'a Constraint>,
}

/// Says which values clash in a failure. That takes time, so it waits to be asked.
#[derive(Clone, Copy)]
pub(super) struct Wording<'a>(pub &'a (dyn Fn(&[Domain]) -> Option<String> + Sync));

impl fmt::Debug for Wording<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Words<'_> {
    pub fn cause(&self, cause: Cause<'_>) -> String {
        match cause {
            Cause::Constraint(id) => self.constraint(id),
            Cause::Derived { from, statement, .. } => {
                format!(
                    "{} (derived from {})",
                    statement.unwrap_or("a rule"),
                    self.constraints(from)
                )
            }
            Cause::Objective => "the need for a better solution".to_owned(),
            Cause::EmptyDomain => "an empty domain".to_owned(),
            Cause::Nogood(nogood) => format!("nogood {}", nogood.number),
            Cause::Loop => "a loop of inequalities".to_owned(),
            Cause::Found => "the need for a new solution".to_owned(),
            Cause::Explored => "the search of its opposite".to_owned(),
            Cause::Earlier => "an earlier question".to_owned(),
        }
    }

    /// `a = 1, b <= 3`
    pub(super) fn nogood(&self, nogood: &Nogood) -> String {
        let say = |place: usize| match nogood.conditions.get(place) {
            Some(&(var, comparison, value)) => {
                format!("{} {} {}", self.variable(var), comparison.symbol(), self.value(var, value))
            }
            None => nogood.auxiliary[place - nogood.conditions.len()].clone(),
        };
        listed(0..nogood.conditions.len() + nogood.auxiliary.len(), ", ", say)
    }
}

/// What traces call the way in which an engine searches.
pub(super) fn method(engine: Engine) -> &'static str {
    if engine == Engine::Learning { "learning" } else { "depth-first" }
}

impl Step<'_> {
    pub(crate) fn words(&self) -> Words<'_> {
        Words::new(self.model)
    }

    /// For a failure, which values clash.
    pub(crate) fn why(&self) -> Option<String> {
        self.why.0(self.domains)
    }
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.words();
        match self.event {
            Event::Start => {
                let (variables, constraints) = (self.domains.len(), self.model.constraints().len());
                write!(f, "start: variables {variables}, constraints {constraints}")
            }
            Event::Decision { var, comparison: Comparison::NotIn, removed, .. } => {
                write!(f, "assume {} not in {}", words.variable(var), words.set(var, removed))
            }
            Event::Decision { kind, var, comparison, value, .. } => {
                let verb = match kind {
                    DecisionKind::Choice => "decision",
                    DecisionKind::Refutation => "otherwise",
                    DecisionKind::Assumption => "assume",
                };
                let value = words.value(var, value);
                write!(f, "{verb} {} {} {value}", words.variable(var), comparison.symbol())
            }
            Event::Run { cause, .. } => write!(f, "run {}", words.cause(cause)),
            Event::Pruning { var, removed, cause } => {
                let removed = words.set(var, removed);
                write!(f, "{} loses {removed} by {}", words.variable(var), words.cause(cause))
            }
            Event::Failure { cause } => {
                write!(f, "failure in {}", words.cause(cause))?;
                self.why().map_or(Ok(()), |why| write!(f, ": {why}"))
            }
            Event::Backtrack => write!(f, "backtrack to depth {}", self.depth),
            Event::Reset => f.write_str("undo every decision"),
            Event::Repeat => f.write_str("nothing new: another search has done as well"),
            Event::Switch { search, engine } => {
                write!(f, "switch to search {search}, {}", method(engine))
            }
            Event::Learned { nogood, is_new } => {
                let verb = if is_new { "learn" } else { "recall" };
                write!(f, "{verb} nogood {}: not ({})", nogood.number, words.nogood(nogood))
            }
            Event::Jump { from } => write!(f, "jump back from depth {from} to {}", self.depth),
            Event::Restart => f.write_str("restart"),
            Event::Auxiliary { statement, cause: None } => write!(f, "decision {statement}"),
            Event::Auxiliary { statement, cause: Some(cause) } => {
                write!(f, "{statement} by {}", words.cause(cause))
            }
            Event::Solution => {
                f.write_str("solution")?;
                let values = self.domains.iter().flat_map(Domain::min);
                (self.model.vars().zip(values)).try_for_each(|(var, value)| {
                    write!(f, " {}={}", words.variable(var), words.value(var, value))
                })
            }
        }
    }
}
