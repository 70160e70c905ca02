//! What observers are shown.

use std::fmt;
use std::time::Duration;

use crate::model::Words;
use crate::{ConstraintId, Domain, IntVar, Model};

/// An event of the search, and the state just after it. It displays as one line of the log.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// What happened.
    pub event: Event<'a>,
    /// How many choices are open.
    pub depth: usize,
    /// The values that each variable has left, at its [`index`](IntVar::index).
    pub domains: &'a [Domain],
    pub(crate) model: &'a Model,
    #[cfg_attr(not(feature = "trace-files"), expect(dead_code))]
    pub(crate) objective: Option<super::Objective>,
}

/// Something that happens in a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The search begins, with the declared domains.
    Start,
    /// The search narrows a domain of its own accord.
    #[non_exhaustive]
    Decision {
        /// Why it does.
        kind: DecisionKind,
        /// The variable.
        var: IntVar,
        /// How the variable is to compare with `value`.
        comparison: Comparison,
        /// What it is compared with.
        value: i64,
        /// The values that it loses. A given may remove none, or all.
        removed: &'a Domain,
    },
    /// A propagator has run. Its prunings or its failure follow.
    #[non_exhaustive]
    Run {
        /// What it enforces.
        cause: Cause<'a>,
        /// How long it took.
        elapsed: Duration,
    },
    /// A variable loses values, but not all.
    #[non_exhaustive]
    Pruning {
        /// The variable.
        var: IntVar,
        /// The values that it loses.
        removed: &'a Domain,
        /// What rules them out, given the domains before this step.
        cause: Cause<'a>,
    },
    /// No solution lies within the current domains.
    #[non_exhaustive]
    Failure {
        /// What cannot hold within them.
        cause: Cause<'a>,
    },
    /// Everything that happened deeper than this step's depth is undone.
    Backtrack,
    /// Everything from the first decision on is undone, to search another part of the space.
    Reset,
    /// Each domain is one value, and every constraint holds.
    Solution,
}

/// Why the search makes a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DecisionKind {
    /// It tries something, one level deeper.
    Choice,
    /// It has explored a choice and gone back, and now takes the opposite.
    Refutation,
    /// A [given](crate::Solver::given), or a limit of the part of the space being searched.
    Assumption,
}

/// How a decision compares a variable with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Comparison {
    /// `=`
    Equal,
    /// `!=`
    Different,
    /// `<=`
    AtMost,
    /// `>=`
    AtLeast,
}

/// What is behind a pruning or a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause<'a> {
    /// A constraint of the model.
    Constraint(ConstraintId),
    /// A constraint that presolve derived or merged from several of the model's.
    #[non_exhaustive]
    Derived {
        /// Tells it from the other derived constraints of this problem.
        id: usize,
        /// The constraints from which it follows, in ascending order.
        from: &'a [ConstraintId],
        /// The variables that it acts on.
        scope: &'a [IntVar],
        /// What it says, if it is a new sum or all-different.
        statement: Option<&'a str>,
    },
    /// The objective must improve on the best solution so far.
    Objective,
    /// A variable has no value: it was declared with none, or an assumption left it none.
    EmptyDomain,
}

impl Cause<'_> {
    /// The model's constraints that are behind it.
    pub fn constraints(&self) -> &[ConstraintId] {
        match self {
            Self::Constraint(id) => std::slice::from_ref(id),
            Self::Derived { from, .. } => from,
            Self::Objective | Self::EmptyDomain => &[],
        }
    }
}

impl Comparison {
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::Different => "!=",
            Self::AtMost => "<=",
            Self::AtLeast => ">=",
        }
    }

    /// The values that compare with `value` in this way.
    pub(super) fn allowed(self, value: i64) -> Domain {
        match self {
            Self::Equal => [value].into(),
            Self::Different => Domain::from([value]).complement(),
            Self::AtMost => (i64::MIN..=value).into(),
            Self::AtLeast => (value..=i64::MAX).into(),
        }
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
        }
    }
}

impl Step<'_> {
    pub(crate) fn words(&self) -> Words<'_> {
        Words::new(self.model)
    }

    /// For a failure, what goes wrong, if that can be put simply.
    pub(crate) fn why(&self) -> Option<String> {
        let Event::Failure { cause: Cause::Constraint(id) } = self.event else { return None };
        self.words().why(self.domains).fails(&self.model.constraints()[id.index()])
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
            Event::Decision { kind, var, comparison, value, .. } => {
                let verb = match kind {
                    DecisionKind::Choice => "decision",
                    DecisionKind::Refutation => "otherwise",
                    DecisionKind::Assumption => "assume",
                };
                write!(f, "{verb} {} {} {value}", words.variable(var), comparison.symbol())
            }
            Event::Run { cause, .. } => write!(f, "run {}", words.cause(cause)),
            Event::Pruning { var, removed, cause } => {
                write!(f, "{} loses {removed} by {}", words.variable(var), words.cause(cause))
            }
            Event::Failure { cause } => {
                write!(f, "failure in {}", words.cause(cause))?;
                self.why().map_or(Ok(()), |why| write!(f, ": {why}"))
            }
            Event::Backtrack => write!(f, "backtrack to depth {}", self.depth),
            Event::Reset => f.write_str("undo every decision"),
            Event::Solution => {
                f.write_str("solution")?;
                let values = self.domains.iter().flat_map(Domain::min);
                (self.model.vars().zip(values))
                    .try_for_each(|(var, value)| write!(f, " {}={value}", words.variable(var)))
            }
        }
    }
}
