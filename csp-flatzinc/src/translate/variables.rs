//! The engine's variable for each of the program's.

use csp_core::{BoolVar, Expr, IntVar, Model};

use crate::program::{Program, Relation, Term, Type};

pub struct Variables(Vec<Handle>);

#[derive(Clone, Copy)]
enum Handle {
    Int(IntVar),
    Bool(BoolVar),
}

impl Variables {
    /// An integer that `bool2int` defines shares the Boolean's variable.
    pub fn new(program: &Program, model: &mut Model) -> Self {
        let mut sources = vec![None; program.variables.len()];
        for constraint in &program.constraints {
            if let Relation::Coerce { boolean, integer: Term::Variable(integer) } =
                constraint.relation
            {
                let domain = &program.variables[integer].domain;
                let fits = domain.contains(0) && domain.contains(1);
                sources[integer] = boolean.variable().filter(|&earlier| fits && earlier < integer);
            }
        }
        let mut handles = Vec::with_capacity(sources.len());
        for (variable, source) in program.variables.iter().zip(sources) {
            handles.push(match (variable.kind, source) {
                (Type::Bool, _) => Handle::Bool(model.bool_var()),
                (Type::Int, Some(boolean)) => handles[boolean],
                (Type::Int, None) => Handle::Int(model.int_var(&variable.domain)),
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
