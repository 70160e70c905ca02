//! The engine's constraint for each relation: always exactly one, so explanations name whole items.

use csp_core::{self as csp, Condition, Constraint, Expr};

use super::Variables;
use super::arguments::Arguments;
use crate::error::{InputError, Result};
use crate::program::{self, Comparison, Guard, Operator, Relation, Term};

const TRUE: Term = Term::Constant(1);

pub fn build(item: &program::Constraint, variables: &Variables) -> Result<Constraint> {
    if let Relation::Global(builder, values) = &item.relation {
        let mut arguments = Arguments::new(values, variables);
        let built = builder(&mut arguments).and_then(|built| arguments.finish().map(|()| built));
        let name = item.origin.text.split('(').next().unwrap_or_default();
        let fault = |need| InputError::new(item.origin.line, format!("`{name}` needs {need}"));
        return Ok(built.map_err(fault)?.with_consistency(item.consistency));
    }
    let guard = match item.guard {
        Guard::Iff(TRUE) | Guard::If(TRUE) => Guard::Always,
        guard => guard,
    };
    Ok(Builder { variables, guard }.build(&item.relation).with_consistency(item.consistency))
}

struct Builder<'v> {
    variables: &'v Variables,
    guard: Guard,
}

impl Builder<'_> {
    fn build(&self, relation: &Relation) -> Constraint {
        let expr = |term: &Term| self.variables.expr(*term);
        let exprs = |terms| self.variables.exprs(terms);
        match relation {
            Relation::Compare(left, comparison, right) => {
                self.guarded(compare(expr(left), *comparison, expr(right)))
            }
            Relation::Linear { weights, terms, comparison, total } => {
                let products = constants(weights).zip(exprs(terms)).map(|(weight, x)| weight * x);
                self.guarded(compare(csp::sum(products), *comparison, expr(total)))
            }
            Relation::Member(term, set) => self.guarded(expr(term).is_in(set)),
            Relation::AnyOf(terms) => match self.guard {
                Guard::Always => self.clause(terms.iter().copied()),
                Guard::If(guard) => self.clause(terms.iter().copied().chain([!guard])),
                Guard::Iff(_) => self.guarded(csp::sum(exprs(terms)).at_least(1)),
            },
            Relation::AllOf(terms) => {
                self.guarded(csp::sum(exprs(terms)).at_least(terms.len() as i64))
            }
            Relation::Odd(terms) => {
                let literals = terms.iter().filter_map(|&term| self.variables.literal(term));
                csp::parity(literals, constants(terms).sum::<i64>() % 2 == 0)
            }
            Relation::Coerce { boolean, integer } => expr(boolean).equals(expr(integer)).into(),
            Relation::Abs { operand, result } => csp::abs(expr(operand), expr(result)),
            Relation::Arithmetic { left, operator, right, result } => {
                let function: fn(Expr, Expr, Expr) -> Constraint = match operator {
                    Operator::Times => csp::times,
                    Operator::Div => csp::div,
                    Operator::Mod => csp::modulo,
                    Operator::Pow => csp::pow,
                };
                function(expr(left), expr(right), expr(result))
            }
            Relation::Minimum { result, terms } => csp::minimum(exprs(terms), expr(result)),
            Relation::Maximum { result, terms } => csp::maximum(exprs(terms), expr(result)),
            Relation::Element { index, array, result } => {
                csp::element(exprs(array), expr(index) - 1, expr(result))
            }
            Relation::Global(..) => unreachable!("built from its arguments"),
        }
    }

    fn guarded(&self, condition: Condition) -> Constraint {
        // A guard that is no literal is the constant false.
        match (self.guard, self.guard.term().and_then(|term| self.variables.literal(term))) {
            (Guard::Always, _) => condition.into(),
            (Guard::Iff(_), Some(literal)) => literal.iff(condition),
            (Guard::Iff(_), None) => (!condition).into(),
            (Guard::If(_), Some(literal)) => literal.implies(condition),
            (Guard::If(_), None) => truth(true),
        }
    }

    fn clause(&self, terms: impl Iterator<Item = Term> + Clone) -> Constraint {
        if terms.clone().any(|term| term == TRUE) {
            return truth(true);
        }
        csp::clause(terms.filter_map(|term| self.variables.literal(term)))
    }
}

pub fn truth(holds: bool) -> Constraint {
    Expr::from(i64::from(holds)).equals(1).into()
}

fn constants(terms: &[Term]) -> impl Iterator<Item = i64> {
    terms.iter().filter_map(|term| term.constant())
}

fn compare(left: Expr, comparison: Comparison, right: Expr) -> Condition {
    match comparison {
        Comparison::Eq => left.equals(right),
        Comparison::Ne => left.differs_from(right),
        Comparison::Le => left.at_most(right),
        Comparison::Lt => left.less_than(right),
    }
}
