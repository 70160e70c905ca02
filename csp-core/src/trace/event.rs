//! What can happen in a search.

use std::time::Duration;

use crate::{ConstraintId, Domain, Engine, IntVar};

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
    /// The same, but another search has found it already, or one that is as good.
    Repeat,
    /// Searches take turns, and the steps from here on are this one's. It is as it was when its last
    /// turn ended or, if it has had none, at the declared domains.
    #[non_exhaustive]
    Switch {
        /// Which one. Until the first switch, it is a depth-first search with the number 0.
        search: usize,
        /// How it searches.
        engine: Engine,
    },
    /// A nogood is shown for the first time.
    #[non_exhaustive]
    Learned {
        /// What it says.
        nogood: &'a Nogood,
        /// Whether it comes from the failure just before. If not, it is about to act, and rules out
        /// a solution that has been found or was learned earlier.
        is_new: bool,
    },
    /// A [backtrack](Self::Backtrack) to the depth at which the new nogood can act.
    #[non_exhaustive]
    Jump {
        /// The depth before it.
        from: usize,
    },
    /// The search is about to take back choices that have not failed, to try others.
    Restart,
    /// Something is settled that is no one variable's value, such as the order of two tasks.
    #[non_exhaustive]
    Auxiliary {
        /// What now holds.
        statement: &'a str,
        /// What demands it. Without one it is a choice, one level deeper.
        cause: Option<Cause<'a>>,
    },
}

/// Conditions that no solution meets all at once, of the solutions that the search still looks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Nogood {
    /// Nogoods are numbered from 1, as they are shown.
    pub number: usize,
    /// The conditions on the model's variables.
    pub conditions: Vec<(IntVar, Comparison, i64)>,
    /// The [others](Event::Auxiliary), in words.
    pub auxiliary: Vec<String>,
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
    /// `not in`: an assumption rules out a range, which begins at the value.
    NotIn,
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
    /// What the search has learned.
    Nogood(&'a Nogood),
    /// Inequalities push each other's bounds round a loop, and their sum cannot hold.
    Loop,
    /// The only solution that is left here has been found.
    Found,
    /// The opposite was a choice, and has been explored.
    Explored,
    /// An [incremental solver](crate::IncrementalSolver) deduced it for an earlier question.
    Earlier,
}

impl<'a> Event<'a> {
    /// What is behind it, if it is a deduction.
    #[cfg(feature = "trace-files")]
    pub(super) fn cause(self) -> Option<Cause<'a>> {
        match self {
            Self::Pruning { cause, .. } | Self::Failure { cause } => Some(cause),
            Self::Auxiliary { cause, .. } => cause,
            _ => None,
        }
    }
}

impl Cause<'_> {
    /// The model's constraints that are behind it.
    pub fn constraints(&self) -> &[ConstraintId] {
        match self {
            Self::Constraint(id) => std::slice::from_ref(id),
            Self::Derived { from, .. } => from,
            _ => &[],
        }
    }

    /// What a trace file calls it.
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Constraint(_) => "constraint",
            Self::Derived { .. } => "derived",
            Self::Objective => "objective",
            Self::EmptyDomain => "empty",
            Self::Nogood(_) => "nogood",
            Self::Loop => "loop",
            Self::Found => "found",
            Self::Explored => "explored",
            Self::Earlier => "earlier",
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
            Self::NotIn => "not in",
        }
    }

    /// The values that compare with `value` in this way.
    pub(super) fn allowed(self, value: i64) -> Domain {
        match self {
            Self::Equal => [value].into(),
            Self::Different | Self::NotIn => Domain::from([value]).complement(),
            Self::AtMost => (i64::MIN..=value).into(),
            Self::AtLeast => (value..=i64::MAX).into(),
        }
    }
}
