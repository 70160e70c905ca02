//! The rules by which the engines compute functions, and enforce what stands in conditions.

use std::sync::Arc;

use super::any_of::AnyOf;
use super::clause::Clause;
use super::count::count;
use super::element::{Constants, Variables};
use super::guarded::Guarded;
use super::{Constraint, Rule};
use crate::terms::{Function, Test};
use crate::{abs, div, maximum, minimum, modulo, pow, predicate_slice, times};

impl Function {
    /// A global constraint that says that this function of numbers has some result, and the place
    /// of that result among the operands. They are otherwise the function's own.
    pub fn global(&self) -> Option<(Rule, usize)> {
        let none = [0; 0];
        let (Constraint { rule, .. }, place) = match self {
            Self::Abs => (abs(0, 0), 1),
            Self::Times => (times(0, 0, 0), 2),
            Self::Div => (div(0, 0, 0), 2),
            Self::Rem => (modulo(0, 0, 0), 2),
            Self::Pow => (pow(0, 0, 0), 2),
            Self::Min => (minimum(none, 0), 0),
            Self::Max => (maximum(none, 0), 0),
            Self::Count => (count(none, 0, 0), 1),
            Self::Element => (Constraint::global(Variables, none), 1),
            Self::Lookup(items) => (Constraint::global(Constants::new(items), none), 1),
            _ => return None,
        };
        Some((rule, place))
    }
}

impl Rule {
    /// Some operand, each a Boolean, is true.
    pub fn clause() -> Self {
        Self::Global(Arc::new(Clause))
    }

    pub fn is_clause(&self) -> bool {
        matches!(self, Self::Global(global) if global.is::<Clause>())
    }

    /// Some operand passes its test.
    pub fn any_of(tests: Vec<Test>) -> Self {
        Self::Global(Arc::new(AnyOf { tests }))
    }

    /// This holds of all operands but the last, if that is true.
    pub fn guarded(self) -> Self {
        Self::Global(Arc::new(Guarded(self)))
    }

    /// This does not hold. That is noticed once few assignments are left.
    pub fn negated(self) -> Self {
        predicate_slice([0; 0], move |values| !self.accepts(values)).rule
    }
}
