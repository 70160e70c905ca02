//! Constants and variables, their types, and the Boolean that guards a constraint.

use std::rc::Rc;

/// An integer, a Boolean or a float. A constant Boolean is 0 or 1, and a constant float its bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Constant(i64),
    /// An index into [`Program::variables`](super::Program::variables).
    Variable(usize),
    /// The negation of a Boolean variable.
    Not(usize),
}

/// An array. Those with a name are shared by their uses.
pub type Terms = Rc<[Term]>;

impl Term {
    pub fn float(value: f64) -> Self {
        Self::Constant(value.to_bits() as i64)
    }

    pub fn constant(self) -> Option<i64> {
        match self {
            Self::Constant(value) => Some(value),
            _ => None,
        }
    }

    pub fn variable(self) -> Option<usize> {
        match self {
            Self::Constant(_) => None,
            Self::Variable(index) | Self::Not(index) => Some(index),
        }
    }
}

impl std::ops::Not for Term {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Constant(value) => Self::Constant(1 - value),
            Self::Variable(index) => Self::Not(index),
            Self::Not(index) => Self::Variable(index),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Int,
    Bool,
    Float,
}

/// When a constraint has to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    Always,
    /// Exactly when the Boolean is true.
    Iff(Term),
    /// At least when the Boolean is true.
    If(Term),
}

impl Guard {
    pub fn term(self) -> Option<Term> {
        match self {
            Self::Always => None,
            Self::Iff(term) | Self::If(term) => Some(term),
        }
    }
}
