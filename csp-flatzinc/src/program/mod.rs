//! A FlatZinc model as plain data: names are resolved and arguments are checked.

mod relation;

use std::rc::Rc;

use csp_core::{Consistency, Domain};

pub use relation::{Comparison, Guard, Operator, Relation};

/// A whole file. Names borrow from its text.
#[derive(Debug, Default)]
pub struct Program<'a> {
    pub variables: Vec<Variable<'a>>,
    pub constraints: Vec<Constraint<'a>>,
    pub outputs: Vec<Output<'a>>,
    pub goal: Goal,
    /// The annotations of the solve item.
    pub search: Vec<Annotation<'a>>,
}

/// An integer or a Boolean, which is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Constant(i64),
    /// An index into [`Program::variables`].
    Variable(usize),
    /// The negation of a Boolean variable.
    Not(usize),
}

/// An array. Those with a name are shared by their uses.
pub type Terms = Rc<[Term]>;

impl Term {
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
}

#[derive(Debug)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub kind: Type,
    /// The extremes of `i64` stand for "no bound".
    pub domain: Domain,
    /// Whether it is marked as a function of other variables.
    pub defined: bool,
    /// Whether MiniZinc made it up while flattening.
    pub introduced: bool,
}

impl Variable<'_> {
    pub fn is_bounded(&self) -> bool {
        self.domain.min() != Some(i64::MIN) && self.domain.max() != Some(i64::MAX)
    }
}

/// The least and greatest value of a set that is not empty.
pub fn bounds_of(set: &Domain) -> Option<(i64, i64)> {
    set.min().zip(set.max())
}

#[derive(Debug)]
pub struct Constraint<'a> {
    pub relation: Relation,
    pub guard: Guard,
    pub consistency: Consistency,
    pub origin: Origin<'a>,
}

/// Where a constraint came from.
#[derive(Clone, Copy, Debug)]
pub struct Origin<'a> {
    pub line: u32,
    /// The item as written, from its predicate to its last annotation.
    pub text: &'a str,
}

/// A variable or array that each solution shows.
#[derive(Debug)]
pub struct Output<'a> {
    pub name: &'a str,
    pub kind: Type,
    /// The first and last index of each dimension; none for a single variable.
    pub dimensions: Vec<(i64, i64)>,
    pub terms: Terms,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    #[default]
    Satisfy,
    Minimize(Term),
    Maximize(Term),
}

/// What a literal or a name stands for.
#[derive(Clone, Debug)]
pub enum Value {
    Scalar(Type, Term),
    Array(Type, Terms),
    Set(Domain),
    Float(f64),
    /// A parameter that no supported constraint takes, such as an array of sets.
    Other,
}

#[derive(Clone, Debug)]
pub enum Annotation<'a> {
    /// A name, with its arguments if it has any.
    Call(&'a str, Vec<Annotation<'a>>),
    List(Vec<Annotation<'a>>),
    Text,
    /// A range as written, which matters for an empty index set.
    Range(i64, i64),
    Value(Value),
}
