//! Reading Python's conditions and constraints.
//!
//! One is *plain* if the engine can state it without a further variable. For any other these
//! functions give `None`, and the package rewrites it.

use csp_core::{BoolVar, Condition, Constraint, clause, parity};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::constraints::global;
use crate::model::Model;
use crate::terms::{Var, domain, each_if_all};

/// Unwraps a `PyResult<Option<_>>`, or else returns that the whole is not plain.
macro_rules! plain {
    ($read:expr) => {
        match $read? {
            Some(it) => it,
            None => return Ok(None),
        }
    };
}

/// A Boolean stays one, as clauses and implications want it.
enum Test {
    Literal(BoolVar),
    Condition(Condition),
}

impl Test {
    fn literal(&self) -> Option<BoolVar> {
        match self {
            Self::Literal(literal) => Some(*literal),
            Self::Condition(_) => None,
        }
    }
}

impl From<Test> for Condition {
    fn from(test: Test) -> Self {
        match test {
            Test::Literal(literal) => literal.into(),
            Test::Condition(condition) => condition,
        }
    }
}

/// The relation and the arguments of a `Formula`.
fn formula<'py>(
    item: &Bound<'py, PyAny>,
) -> PyResult<Option<(Bound<'py, PyString>, Bound<'py, PyTuple>)>> {
    let py = item.py();
    let Ok(relation) = plain!(item.getattr_opt(intern!(py, "_relation"))).cast_into() else {
        return Ok(None);
    };
    Ok(Some((relation, item.getattr(intern!(py, "_args"))?.cast_into()?)))
}

impl Model {
    pub fn condition(&self, item: &Bound<'_, PyAny>) -> PyResult<Condition> {
        let test = self.test(item)?.map(Condition::from);
        test.ok_or_else(|| PyTypeError::new_err(format!("{item} is no plain condition")))
    }

    pub fn constraint(&mut self, item: &Bound<'_, PyAny>) -> PyResult<Option<Constraint>> {
        let Some((relation, args)) = formula(item)? else {
            return match item.getattr_opt(intern!(item.py(), "_groups"))? {
                Some(groups) => self.global(item, &groups),
                None => Ok(self.literal(item)?.map(Constraint::from)),
            };
        };
        Ok(Some(match relation.to_str()? {
            "|" => any_of(plain!(each_if_all(&args, |item| self.test(item)))),
            "^" => parity(plain!(each_if_all(&args, |item| self.literal(item))), true),
            relation => Condition::from(plain!(self.relate(relation, &args))).into(),
        }))
    }

    fn global(
        &mut self,
        item: &Bound<'_, PyAny>,
        groups: &Bound<'_, PyAny>,
    ) -> PyResult<Option<Constraint>> {
        let py = item.py();
        let unless_none = |item: &Bound<'_, PyAny>| {
            if item.is_none() { Ok(Some(None)) } else { Ok(self.literal(item)?.map(Some)) }
        };
        let guard = plain!(unless_none(&item.getattr(intern!(py, "_guard"))?));
        let presences = plain!(each_if_all(&item.getattr(intern!(py, "_presences"))?, unless_none));
        let groups = plain!(each_if_all(groups, |group| each_if_all(group, |it| self.linear(it))));
        let kind = item.getattr(intern!(py, "_kind"))?;
        let data = item.getattr(intern!(py, "_data"))?;
        let constraint = global(self, kind.extract()?, &groups, &presences, &data)?;
        Ok(Some(match guard {
            Some(guard) => guard.implies(constraint),
            None => constraint,
        }))
    }

    fn literal(&self, item: &Bound<'_, PyAny>) -> PyResult<Option<BoolVar>> {
        Ok(plain!(self.test(item)).literal())
    }

    fn test(&self, item: &Bound<'_, PyAny>) -> PyResult<Option<Test>> {
        if let Ok(var) = item.cast::<Var>() {
            self.var(item)?;
            return Ok(var.get().boolean.map(Test::Literal));
        }
        let (relation, args) = plain!(formula(item));
        self.relate(relation.to_str()?, &args)
    }

    fn relate(&self, relation: &str, args: &Bound<'_, PyTuple>) -> PyResult<Option<Test>> {
        let side = |place| self.linear(&args.get_item(place)?);
        Ok(Some(Test::Condition(match relation {
            // The package never negates a negation, so this goes one level deep.
            "~" => match plain!(self.test(&args.get_item(0)?)) {
                Test::Literal(literal) => return Ok(Some(Test::Literal(!literal))),
                Test::Condition(condition) => !condition,
            },
            "==" => plain!(side(0)).equals(plain!(side(1))),
            "!=" => plain!(side(0)).differs_from(plain!(side(1))),
            "<=" => plain!(side(0)).at_most(plain!(side(1))),
            ">=" => plain!(side(0)).at_least(plain!(side(1))),
            "<" => plain!(side(0)).less_than(plain!(side(1))),
            ">" => plain!(side(0)).greater_than(plain!(side(1))),
            "in" => plain!(side(0)).is_in(domain(args.get_item(1)?.getattr("ranges")?.extract()?)),
            _ => return Ok(None),
        })))
    }
}

fn any_of(tests: Vec<Test>) -> Constraint {
    if let Some(literals) = tests.iter().map(Test::literal).collect::<Option<Vec<_>>>() {
        return clause(literals);
    }
    match &tests[..] {
        [Test::Literal(literal), Test::Condition(condition)]
        | [Test::Condition(condition), Test::Literal(literal)] => {
            (!*literal).implies(condition.clone())
        }
        _ => clause(tests.into_iter().map(Condition::from)),
    }
}
