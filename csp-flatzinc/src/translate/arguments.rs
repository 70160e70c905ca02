//! Takes the arguments of a constraint in order, as the engine's expressions.

use csp_core::{Condition, Domain, Expr};

use super::Variables;
use crate::floats::Test;
use crate::program::{Term, Terms, Type, Value};

/// The error is what the predicate needs, as the end of a sentence that starts with its name.
pub type Result<T> = std::result::Result<T, String>;

pub struct Arguments<'v> {
    values: &'v [Value],
    pub variables: &'v Variables,
    taken: usize,
    /// The place of a result, which is not taken with the others.
    result: Option<usize>,
}

impl<'v> Arguments<'v> {
    pub fn new(values: &'v [Value], variables: &'v Variables) -> Self {
        Self { values, variables, taken: 0, result: None }
    }

    /// Takes the argument that a function computes, out of its turn.
    pub fn result(&mut self, (place, kind): (usize, Type)) -> Result<Expr> {
        let result = Self { taken: place, ..*self }.scalar(kind);
        self.result = Some(place);
        result
    }

    pub fn finish(mut self) -> Result<()> {
        self.taken += usize::from(self.result == Some(self.taken));
        require(self.taken >= self.values.len(), || {
            format!("{} arguments, not {}", self.taken, self.values.len())
        })
    }

    fn take<T>(&mut self, wanted: &str, read: impl FnOnce(&'v Value) -> Option<T>) -> Result<T> {
        self.taken += usize::from(self.result == Some(self.taken));
        let value = self.values.get(self.taken);
        self.taken += 1;
        value.and_then(read).ok_or_else(|| format!("{wanted} as argument {}", self.taken))
    }

    pub fn term(&mut self, kind: Type) -> Result<Term> {
        let wanted = if kind == Type::Int { "an integer" } else { "a Boolean" };
        self.take(wanted, |value| match value {
            Value::Scalar(found, term) if *found == kind => Some(*term),
            _ => None,
        })
    }

    pub fn terms(&mut self, kind: Type) -> Result<&'v Terms> {
        let wanted =
            if kind == Type::Int { "an array of integers" } else { "an array of Booleans" };
        self.take(wanted, |value| match value {
            Value::Array(found, terms) if *found == kind || terms.is_empty() => Some(terms),
            _ => None,
        })
    }

    pub fn scalar(&mut self, kind: Type) -> Result<Expr> {
        self.term(kind).map(|term| self.variables.expr(term))
    }

    pub fn int(&mut self) -> Result<Expr> {
        self.scalar(Type::Int)
    }

    pub fn truth(&mut self) -> Result<Condition> {
        self.term(Type::Bool).map(|term| self.variables.truth(term))
    }

    pub fn truths(&mut self) -> Result<impl ExactSizeIterator<Item = Condition> + use<'v>> {
        let variables = self.variables;
        Ok(self.terms(Type::Bool)?.iter().map(|&term| variables.truth(term)))
    }

    pub fn array(&mut self, kind: Type) -> Result<Vec<Expr>> {
        self.terms(kind).map(|terms| self.variables.exprs(terms).collect())
    }

    pub fn ints(&mut self) -> Result<Vec<Expr>> {
        self.array(Type::Int)
    }

    /// An array that must have so many elements.
    pub fn array_of(&mut self, length: usize, kind: Type) -> Result<Vec<Expr>> {
        let items = self.array(kind)?;
        require(items.len() == length, || {
            format!("{length} elements in argument {}, not {}", self.taken, items.len())
        })?;
        Ok(items)
    }

    pub fn fixed_int(&mut self) -> Result<i64> {
        self.take("a fixed integer", |value| match value {
            Value::Scalar(Type::Int, term) => term.constant(),
            _ => None,
        })
    }

    pub fn fixed_array(&mut self, kind: Type) -> Result<Vec<i64>> {
        let values: Option<_> = self.terms(kind)?.iter().map(|term| term.constant()).collect();
        values.ok_or_else(|| format!("fixed values in argument {}", self.taken))
    }

    pub fn test(&mut self) -> Result<Test> {
        self.take("a test", |value| match value {
            Value::Test(test) => Some(Test::clone(test)),
            _ => None,
        })
    }

    pub fn set(&mut self) -> Result<&'v Domain> {
        self.take("a fixed set of integers", |value| match value {
            Value::Set(set) => Some(set),
            _ => None,
        })
    }
}

pub fn require(holds: bool, need: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(need()) }
}
