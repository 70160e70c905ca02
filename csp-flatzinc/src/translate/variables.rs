//! The engine's variable for each of the program's.

use csp_core::{BoolVar, Domain, Expr, IntVar, Model};

use crate::program::{Program, Term, Type};

pub struct Variables(Vec<Handle>);

#[derive(Clone, Copy)]
enum Handle {
    Int(IntVar),
    Bool(BoolVar),
}

impl Variables {
    /// An integer that `bool2int` defines shares the Boolean's variable.
    pub fn new(program: &Program, ranges: &[Option<Domain>], model: &mut Model) -> Self {
        let domain = |index: usize| {
            ranges.get(index).and_then(Option::as_ref).unwrap_or(&program.variables[index].domain)
        };
        let mut sources = vec![None; program.variables.len()];
        for constraint in &program.constraints {
            if let Some((boolean, Term::Variable(integer))) = constraint.coercion() {
                let fits = domain(integer).contains(0) && domain(integer).contains(1);
                sources[integer] = boolean.variable().filter(|&earlier| fits && earlier < integer);
            }
        }
        let mut handles = Vec::with_capacity(sources.len());
        for (index, source) in sources.into_iter().enumerate() {
            handles.push(match (program.variables[index].kind, source) {
                (Type::Bool, _) => Handle::Bool(model.bool_var()),
                (_, Some(boolean)) => handles[boolean],
                (_, None) => Handle::Int(model.int_var(domain(index))),
            });
        }
        Self(handles)
    }

    pub fn int(&self, index: usize) -> IntVar {
        match self.0[index] {
            Handle::Int(variable) => variable,
            Handle::Bool(variable) => variable.var(),
        }
    }

    pub fn int_or_constant(&self, term: Term, model: &mut Model) -> IntVar {
        match term {
            Term::Constant(value) => model.constant(value),
            Term::Variable(index) | Term::Not(index) => self.int(index),
        }
    }

    pub fn are_one(&self, a: Term, b: Term) -> bool {
        a.variable().zip(b.variable()).is_some_and(|(a, b)| self.int(a) == self.int(b))
    }

    pub fn expr(&self, term: Term) -> Expr {
        match term {
            Term::Constant(value) => value.into(),
            Term::Variable(index) => self.int(index).into(),
            Term::Not(index) => 1 - self.int(index),
        }
    }

    pub fn exprs(&self, terms: &[Term]) -> impl Iterator<Item = Expr> {
        terms.iter().map(|&term| self.expr(term))
    }

    /// The term as a literal, unless it is a constant or an integer.
    pub fn literal(&self, term: Term) -> Option<BoolVar> {
        let Handle::Bool(variable) = self.0[term.variable()?] else { return None };
        Some(if matches!(term, Term::Not(_)) { !variable } else { variable })
    }
}
