//! Takes the arguments of a constraint in order, checking the type of each.

use csp_core::Domain;

use crate::program::{Term, Terms, Type, Value};

/// The error is what the predicate needs, as the end of a sentence that starts with its name.
pub type Result<T> = std::result::Result<T, String>;

pub struct Arguments<'v> {
    values: &'v [Value],
    taken: usize,
}

impl<'v> Arguments<'v> {
    pub fn new(values: &'v [Value]) -> Self {
        Self { values, taken: 0 }
    }

    pub fn any_left(&self) -> bool {
        self.taken < self.values.len()
    }

    pub fn finish(self) -> Result<()> {
        require(!self.any_left(), || format!("{} arguments, not {}", self.taken, self.values.len()))
    }

    fn take<T>(&mut self, wanted: &str, read: impl FnOnce(&Value) -> Option<T>) -> Result<T> {
        let value = self.values.get(self.taken);
        self.taken += 1;
        value.and_then(read).ok_or_else(|| format!("{wanted} as argument {}", self.taken))
    }

    pub fn scalar(&mut self, kind: Type) -> Result<Term> {
        let wanted = if kind == Type::Int { "an integer" } else { "a Boolean" };
        self.take(wanted, |value| match value {
            Value::Scalar(found, term) if *found == kind => Some(*term),
            _ => None,
        })
    }

    pub fn int(&mut self) -> Result<Term> {
        self.scalar(Type::Int)
    }

    pub fn bool(&mut self) -> Result<Term> {
        self.scalar(Type::Bool)
    }

    pub fn array(&mut self, kind: Type) -> Result<Terms> {
        let wanted =
            if kind == Type::Int { "an array of integers" } else { "an array of Booleans" };
        self.take(wanted, |value| match value {
            Value::Array(found, terms) if *found == kind || terms.is_empty() => Some(terms.clone()),
            _ => None,
        })
    }

    pub fn ints(&mut self) -> Result<Terms> {
        self.array(Type::Int)
    }

    pub fn bools(&mut self) -> Result<Terms> {
        self.array(Type::Bool)
    }

    pub fn fixed_array(&mut self, kind: Type) -> Result<Terms> {
        let terms = self.array(kind)?;
        let fixed = terms.iter().all(|term| term.constant().is_some());
        require(fixed, || format!("fixed values in argument {}", self.taken))?;
        Ok(terms)
    }

    /// An array with one element for each of `partner`.
    pub fn array_like(&mut self, kind: Type, partner: &Terms) -> Result<Terms> {
        let terms = self.array(kind)?;
        require(terms.len() == partner.len(), || {
            format!("{} elements in argument {}, not {}", partner.len(), self.taken, terms.len())
        })?;
        Ok(terms)
    }

    pub fn set(&mut self) -> Result<Domain> {
        self.take("a fixed set of integers", |value| match value {
            Value::Set(set) => Some(set.clone()),
            _ => None,
        })
    }
}

pub fn require(holds: bool, need: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(need()) }
}
