//! The few forms that FlatZinc's many predicates come down to.

use csp_core::Domain;

use super::{Term, Terms};

/// When a relation has to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    Always,
    /// Exactly when the Boolean is true.
    Iff(Term),
    /// At least when the Boolean is true.
    If(Term),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Eq,
    Ne,
    Le,
    Lt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Times,
    Div,
    Mod,
    Pow,
}

/// Only the first five forms take a [`Guard`]. Arrays that FlatZinc requires to be fixed, such as
/// `weights` and `rows`, hold constants only, and arrays that belong together are equally long.
#[derive(Debug)]
pub enum Relation {
    Compare(Term, Comparison, Term),
    Linear {
        weights: Terms,
        terms: Terms,
        comparison: Comparison,
        total: Term,
    },
    Member(Term, Domain),
    AnyOf(Terms),
    AllOf(Terms),
    /// An odd number of the Booleans is true.
    Odd(Terms),
    /// `bool2int`: one variable under two names.
    Coerce {
        boolean: Term,
        integer: Term,
    },
    Abs {
        operand: Term,
        result: Term,
    },
    Arithmetic {
        left: Term,
        operator: Operator,
        right: Term,
        result: Term,
    },
    Minimum {
        result: Term,
        terms: Terms,
    },
    Maximum {
        result: Term,
        terms: Terms,
    },
    /// The index counts from 1.
    Element {
        index: Term,
        array: Terms,
        result: Term,
    },
    Global(crate::translate::Builder, Vec<super::Value>),
}

impl Guard {
    pub fn term(self) -> Option<Term> {
        match self {
            Self::Always => None,
            Self::Iff(term) | Self::If(term) => Some(term),
        }
    }
}

impl Relation {
    /// Calls `visit` with every operand that may be a variable.
    pub fn for_each_term(&self, visit: impl FnMut(Term)) {
        let (scalars, arrays): (&[Term], &[&Terms]) = match self {
            Self::Compare(a, _, b)
            | Self::Coerce { boolean: a, integer: b }
            | Self::Abs { operand: a, result: b } => (&[*a, *b], &[]),
            Self::Member(term, _) => (&[*term], &[]),
            Self::Arithmetic { left, right, result, .. } => (&[*left, *right, *result], &[]),
            Self::AnyOf(terms) | Self::AllOf(terms) | Self::Odd(terms) => (&[], &[terms]),
            Self::Linear { terms, total: result, .. }
            | Self::Minimum { result, terms }
            | Self::Maximum { result, terms } => (&[*result], &[terms]),
            Self::Element { index: a, array: terms, result: b } => (&[*a, *b], &[terms]),
            Self::Global(..) => (&[], &[]),
        };
        scalars.iter().chain(arrays.iter().flat_map(|terms| terms.iter())).copied().for_each(visit);
    }
}
