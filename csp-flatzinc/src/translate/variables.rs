//! What the engine has for each of the program's variables.

use csp_core::{BoolVar, Condition, Domain, Expr, IntVar, Model};

use crate::program::{Program, Term, Type};

pub struct Variables(Vec<Handle>);

#[derive(Clone)]
pub(super) enum Handle {
    Int(IntVar),
    Bool(BoolVar),
    /// This and the next are what a folded variable stands for.
    Number(Expr),
    Truth(Condition),
}

impl Variables {
    /// Those that are to be `folded` are 0 until they are. An integer that `bool2int` defines
    /// otherwise shares the Boolean's variable.
    pub(super) fn new(
        program: &Program,
        ranges: &[Option<Domain>],
        folded: impl Iterator<Item = usize>,
        model: &mut Model,
    ) -> Self {
        let domain = |index: usize| {
            ranges.get(index).and_then(Option::as_ref).unwrap_or(&program.variables[index].domain)
        };
        let mut is_folded = vec![false; program.variables.len()];
        folded.for_each(|index| is_folded[index] = true);
        let mut sources = vec![None; program.variables.len()];
        for constraint in &program.constraints {
            if let Some((boolean, Term::Variable(integer))) = constraint.coercion() {
                let fits = domain(integer).contains(0) && domain(integer).contains(1);
                sources[integer] = boolean
                    .variable()
                    .filter(|&earlier| fits && earlier < integer && !is_folded[earlier]);
            }
        }
        let mut handles = Vec::<Handle>::with_capacity(sources.len());
        for (index, source) in sources.into_iter().enumerate() {
            handles.push(match (program.variables[index].kind, source) {
                _ if is_folded[index] => Handle::Number(0.into()),
                (Type::Bool, _) => Handle::Bool(model.bool_var()),
                (_, Some(boolean)) => handles[boolean].clone(),
                (_, None) => Handle::Int(model.int_var(domain(index))),
            });
        }
        Self(handles)
    }

    pub(super) fn fold(&mut self, index: usize, handle: Handle) {
        self.0[index] = handle;
    }

    /// Unless it is folded.
    pub fn get(&self, index: usize) -> Option<IntVar> {
        match self.0[index] {
            Handle::Int(variable) => Some(variable),
            Handle::Bool(variable) => Some(variable.var()),
            _ => None,
        }
    }

    /// For a variable that a question or an answer names, or that has no bounds.
    pub fn int(&self, index: usize) -> IntVar {
        self.get(index).expect("such a variable is not folded")
    }

    pub fn int_or_constant(&self, term: Term, model: &mut Model) -> IntVar {
        match term {
            Term::Constant(value) => model.constant(value),
            Term::Variable(index) | Term::Not(index) => self.int(index),
        }
    }

    pub fn are_one(&self, a: Term, b: Term) -> bool {
        let own = |term: Term| self.get(term.variable()?);
        own(a).is_some() && own(a) == own(b)
    }

    pub fn expr(&self, term: Term) -> Expr {
        match term {
            Term::Constant(value) => value.into(),
            Term::Not(index) => 1 - self.expr(Term::Variable(index)),
            Term::Variable(index) => match &self.0[index] {
                Handle::Int(variable) => variable.into(),
                Handle::Bool(variable) => variable.into(),
                Handle::Number(expr) => expr.into(),
                Handle::Truth(condition) => condition.into(),
            },
        }
    }

    pub fn exprs(&self, terms: &[Term]) -> impl Iterator<Item = Expr> {
        terms.iter().map(|&term| self.expr(term))
    }

    /// For a Boolean.
    pub fn truth(&self, term: Term) -> Condition {
        match (term, term.variable().map(|index| &self.0[index])) {
            (Term::Constant(value), _) => (value == 1).into(),
            (Term::Not(index), _) => !self.truth(Term::Variable(index)),
            (_, Some(Handle::Bool(variable))) => variable.into(),
            (_, Some(Handle::Truth(condition))) => condition.into(),
            _ => self.expr(term).equals(1),
        }
    }

    /// The term as a Boolean variable, unless it is a constant, an integer or folded.
    pub fn literal(&self, term: Term) -> Option<BoolVar> {
        let Handle::Bool(variable) = self.0[term.variable()?] else { return None };
        Some(if matches!(term, Term::Not(_)) { !variable } else { variable })
    }
}
