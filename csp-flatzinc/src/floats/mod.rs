//! Restates the constraints on floats as constraints on the integers that determine them.

mod definitions;
mod estimate;
mod exact;
mod formula;
mod predicates;
mod test;

use std::sync::Arc;

use csp_core::{Consistency, Domain};

use crate::error::{InputError, Result, excerpt};
use crate::program::{Constraint, Goal, Guard, Origin, Program, Term, Type, Value, Variable};
use definitions::Known;
use exact::{Linear, Whole};
pub use formula::Formula;
use formula::{Definition, Operand};
use predicates::{Sign, Statement};
pub use test::Test;

/// The predicate of a [`Test`]. No file can spell it.
pub const TEST: &str = "a test of floats";

const ADVICE: &str = "such float variables are not supported: count in a smaller unit, such as \
                      cents, with a `var int`, or use a solver for floats";

/// What is left to know of the floats once they are gone from the constraints.
#[derive(Default)]
pub struct Floats {
    /// The floats that solutions show.
    pub shown: Vec<(usize, Formula)>,
    /// For an objective that was a float: by how much it was multiplied.
    pub objective_scale: Option<i64>,
}

impl Floats {
    /// The integers that the shown floats depend on.
    pub fn integers(&self) -> impl Iterator<Item = usize> {
        self.shown.iter().flat_map(|shown| &shown.1.integers).copied()
    }
}

pub fn eliminate(program: &mut Program) -> Result<Floats> {
    let mut statements = Vec::new();
    for item in program.constraints.extract_if(.., |item| item.predicate.contains("float")) {
        let unknown = || item.origin.needs("to be a float builtin with its usual arguments");
        let statement = predicates::statement(&item).ok_or_else(unknown)?;
        statements.push((item, statement));
    }
    let (known, defined) = Known::find(&statements, &program.variables);
    for (index, Variable { name, kind, line, .. }) in program.variables.iter().enumerate() {
        if *kind == Type::Float && !known.definitions.contains_key(&index) {
            let cause = format!("the integers do not determine `{}`, and {ADVICE}", excerpt(name));
            return Err(InputError::new(*line, cause));
        }
    }

    for ((item, statement), defined) in statements.into_iter().zip(defined) {
        let restated = match (statement, defined) {
            (Statement::Compares(..), Some(_)) => continue,
            (Statement::Compares(terms, sign), None) => known.compare(terms, sign, item),
            (Statement::Computes(definition, _), Some(_)) => {
                test(Formula::new(&definition, &known.definitions), None, item)
            }
            (Statement::Computes(definition, result), None) => test(
                Formula::difference(&definition, result, &known.definitions),
                Some(Sign::Zero),
                item,
            ),
        };
        program.constraints.push(restated);
    }

    let outputs = program.outputs.iter().filter(|output| output.kind == Type::Float);
    let shown = outputs.flat_map(|output| output.terms.iter()).filter_map(|term| term.variable());
    let formula = |index| (index, Formula::new(&known.definitions[&index].1, &known.definitions));
    Ok(Floats { shown: shown.map(formula).collect(), objective_scale: known.objective(program)? })
}

impl Known {
    fn compare<'a>(
        &self,
        terms: Vec<(f64, Operand)>,
        sign: Sign,
        item: Constraint<'a>,
    ) -> Constraint<'a> {
        let sum = Definition::sum(terms);
        let Some(whole) = Linear::of(&sum, &self.linears).and_then(|linear| linear.whole()) else {
            return test(Formula::new(&sum, &self.definitions), Some(sign), item);
        };
        let (predicate, margin) = match sign {
            Sign::Zero => ("int_lin_eq", 0),
            Sign::NotZero => ("int_lin_ne", 0),
            Sign::NotPositive => ("int_lin_le", 0),
            Sign::Negative => ("int_lin_le", 1),
        };
        let arguments = linear_arguments(&whole.terms, -whole.constant - margin);
        Constraint { predicate, arguments, defines: None, ..item }
    }

    /// Replaces an objective that is a float by a whole multiple of it, and tells which.
    fn objective(&self, program: &mut Program) -> Result<Option<i64>> {
        let (Goal::Minimize(term) | Goal::Maximize(term)) = &mut program.goal else {
            return Ok(None);
        };
        let float = term.variable().and_then(|index| Some((index, self.linears.get(&index)?)));
        let Some((index, linear)) = float else { return Ok(None) };
        let Variable { name, line, .. } = program.variables[index];
        let Some(Whole { mut terms, constant, scale }) = linear.as_ref().and_then(Linear::whole)
        else {
            let cause = "an objective that is a float must be a sum of integers times simple \
                         fractions; optimise an integer that grows with it, such as its square";
            return Err(InputError::new(line, cause));
        };
        *term = Term::Variable(program.variables.len());
        terms.push((-1, program.variables.len()));
        let (kind, domain) = (Type::Int, Domain::from(i64::MIN..=i64::MAX));
        let multiple =
            Variable { name, kind, domain, defined: true, introduced: true, line, path: "" };
        program.variables.push(multiple);
        program.constraints.push(Constraint {
            predicate: "int_lin_eq",
            arguments: linear_arguments(&terms, -constant),
            guard: Guard::Always,
            defines: None,
            consistency: Consistency::Auto,
            origin: Origin { line, text: name },
        });
        Ok(Some(scale))
    }
}

fn linear_arguments(terms: &[(i64, usize)], total: i64) -> Box<[Value]> {
    Box::new([
        Value::Array(Type::Int, terms.iter().map(|term| Term::Constant(term.0)).collect()),
        Value::Array(Type::Int, terms.iter().map(|term| Term::Variable(term.1)).collect()),
        Value::Scalar(Type::Int, Term::Constant(total)),
    ])
}

fn test(formula: Formula, sign: Option<Sign>, item: Constraint) -> Constraint {
    let integers = formula.integers.iter().map(|&index| Term::Variable(index));
    let operands = Value::Array(Type::Int, integers.chain(item.guard.term()).collect());
    let test = Value::Test(Box::new(Test { formula: Arc::new(formula), sign, guard: item.guard }));
    let arguments = Box::new([operands, test]);
    Constraint { predicate: TEST, arguments, guard: Guard::Always, defines: None, ..item }
}
