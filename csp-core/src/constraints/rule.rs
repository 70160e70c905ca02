//! What a constraint asks of its operands.

use std::sync::Arc;

use smallvec::SmallVec;

use super::all_different::is_satisfied as are_distinct;
use super::global::Global;
use crate::terms::{Link, Relation, Test};

/// What a constraint asks of its operands. Presolve understands all but the globals.
#[derive(Clone)]
pub(crate) enum Rule {
    /// The only operand passes the test.
    Holds(Test),
    /// The second operand is a Boolean, linked to whether the first passes the test.
    Reified(Test, Link),
    /// The first operand is a variable that stands for the second, and must not cut it short.
    Defines,
    AllDifferent,
    Global(Arc<dyn Global>),
    /// The constructor's arguments do not fit together; compilation reports why.
    Malformed {
        kind: &'static str,
        reason: Box<str>,
    },
}

impl Rule {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Holds(Test::True) => "condition",
            Self::Holds(Test::Compare(Relation::Equal)) => "equation",
            Self::Holds(Test::Compare(Relation::Different)) => "disequality",
            Self::Holds(Test::Compare(Relation::AtMost)) => "inequality",
            Self::Holds(Test::In(_)) => "membership",
            Self::Reified(_, Link::Iff) => "equivalence",
            Self::Reified(_, Link::Implies) => "implication",
            Self::Defines => "definition",
            Self::AllDifferent => "all_different",
            Self::Global(global) => global.kind(),
            Self::Malformed { kind, .. } => kind,
        }
    }

    /// Whether it holds of operands with these values.
    pub fn holds(&self, values: &[i128]) -> bool {
        match self {
            Self::Holds(test) => test.passes(values[0]),
            Self::Reified(test, link) => link.holds(values[1] == 1, test.passes(values[0])),
            Self::Defines => values[0] == values[1],
            _ => {
                let values = values.iter().map(|&value| i64::try_from(value));
                values.collect::<Result<SmallVec<[_; 8]>, _>>().is_ok_and(|it| self.accepts(&it))
            }
        }
    }

    /// The same, for a global constraint.
    pub(super) fn accepts(&self, values: &[i64]) -> bool {
        match self {
            Self::AllDifferent => are_distinct(values),
            Self::Global(global) => global.is_satisfied(values),
            _ => false,
        }
    }

    pub fn is_opaque(&self) -> bool {
        matches!(self, Self::Global(global) if global.is_opaque())
    }
}
