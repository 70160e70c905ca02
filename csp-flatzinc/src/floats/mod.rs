//! Restates the constraints on floats as constraints on the integers that determine them.

mod definitions;
mod estimate;
mod exact;
mod formula;
mod functions;
mod number;
mod partial;
mod precise;
mod predicates;
mod roots;
mod sign;
mod test;
mod written;

use std::collections::HashMap;
use std::sync::Arc;

use self::sign::Sign;
use crate::error::{InputError, Result, excerpt};
use crate::program::{Constraint, Goal, Guard, Program, Term, Type, Value, Variable, is_made_up};
use definitions::Known;
use exact::{Linear, Linears, Whole};
pub use formula::Formula;
use formula::{Definition, Operand, Operation};
use partial::Partial;
use predicates::Statement;
pub use test::Test;

/// The predicate of a [`Test`]. No file can spell it.
pub const TEST: &str = "a test of floats";

/// Says that a bound of the float of some name lies just inside of a value.
const BESIDE: &str = "csp_float_beside";

/// Says that a float is rounded to an integer.
const ROUNDED: &str = "csp_float_rounded";

const ADVICE: &str = "such float variables are not supported: count in a smaller unit, such as \
                      cents, with a `var int`, or use a solver for floats";

/// What is left to know of the floats once they are gone from the constraints.
#[derive(Default)]
pub struct Floats {
    /// The floats that solutions show.
    pub shown: Vec<(usize, Formula)>,
    /// For an objective that was a float: by how much it was multiplied.
    pub objective_scale: Option<i64>,
    linears: Linears,
}

impl Floats {
    /// The integers that the shown floats depend on.
    pub fn integers(&self) -> impl Iterator<Item = usize> {
        self.shown.iter().flat_map(|shown| &shown.1.integers).copied()
    }

    /// For a float that is a sum: a new integer that is a whole multiple of it, and which.
    pub fn multiple(&self, index: usize, program: &mut Program) -> Option<(Term, i64)> {
        let Whole { mut terms, constant, scale } = self.linears.get(&index)?.as_ref()?.whole()?;
        let multiple = program.add_integer(index, (i64::MIN..=i64::MAX).into());
        terms.push((-1, multiple));
        let arguments = linear_arguments(&terms, -constant);
        program.add_constraint(index, "int_lin_eq", arguments, Guard::Always);
        Some((Term::Variable(multiple), scale))
    }

    /// Replaces an objective that is a float by a whole multiple of it.
    fn scale_objective(&mut self, program: &mut Program) -> Result<()> {
        let (goal, index): (fn(Term) -> Goal, _) = match program.goal {
            Goal::Minimize(Term::Variable(index)) => (Goal::Minimize, index),
            Goal::Maximize(Term::Variable(index)) => (Goal::Maximize, index),
            _ => return Ok(()),
        };
        if program.variables[index].kind == Type::Float {
            let cause = "an objective that is a float must be a sum of integers times simple \
                         fractions; optimise an integer that grows with it, such as its square";
            let refusal = InputError::new(program.variables[index].line, cause);
            let (multiple, scale) = self.multiple(index, program).ok_or(refusal)?;
            (program.goal, self.objective_scale) = (goal(multiple), Some(scale));
        }
        Ok(())
    }
}

pub fn eliminate(program: &mut Program) -> Result<Floats> {
    resolve_names(program);
    let mut rounded = Vec::new();
    for item in program.constraints.extract_if(.., |item| item.predicate == ROUNDED) {
        if let [Value::Scalar(_, term)] = item.arguments[..] {
            rounded.extend(term.variable());
        }
    }
    let mut statements = Vec::new();
    for item in program.constraints.extract_if(.., |item| item.predicate.contains("float")) {
        let unknown = || item.origin.needs("to be a float builtin with its usual arguments");
        let statement = predicates::statement(&item).ok_or_else(unknown)?;
        statements.push((item, statement));
    }
    roots::restate(&mut statements, program);
    let (known, defined) = Known::find(&statements, &program.variables);
    refuse_free_floats(&program.variables, &known)?;
    let partial = Partial::find(&statements, (&known, &defined), &rounded, program)?;

    for ((item, statement), defined) in statements.into_iter().zip(defined) {
        let mut holds_if_undefined = partial.is_derived_bound(&item, &statement);
        let mut restated = match (statement, defined) {
            (_, Some(index)) if partial.is_needed(index) => {
                test(Formula::new(&known.definitions[&index].1, &known.definitions), None, item)
            }
            (statement, Some(index)) if partial.contains(index) => {
                let Some((sum, sign)) = partial::requirement(&item, &statement) else { continue };
                holds_if_undefined = true;
                test(Formula::new(&sum, &known.definitions), Some(sign), item)
            }
            (Statement::Compares(..), Some(_)) => continue,
            // Unless it was computed without rounding, a bound beside a value does not exclude it.
            (Statement::Compares(terms, _), None)
                if item.predicate == BESIDE && !known.has_sharp_bounds(terms[0].1) =>
            {
                continue;
            }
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
        if let [_, Value::Test(test)] = &mut restated.arguments[..] {
            test.holds_if_undefined = holds_if_undefined;
        }
        program.constraints.push(restated);
    }

    let outputs = program.outputs.iter().filter(|output| output.kind == Type::Float);
    let shown = outputs.flat_map(|output| output.terms.iter()).filter_map(|term| term.variable());
    let formula = |index| (index, Formula::new(&known.definitions[&index].1, &known.definitions));
    let shown = shown.map(formula).collect();
    let mut floats = Floats { shown, objective_scale: None, linears: known.linears };
    floats.scale_objective(program)?;
    Ok(floats)
}

fn refuse_free_floats(variables: &[Variable], known: &Known) -> Result<()> {
    let floats = variables.iter().enumerate().filter(|it| it.1.kind == Type::Float);
    let free = floats.filter(|it| !known.definitions.contains_key(&it.0)).map(|it| it.1);
    let Some(float) = free.min_by_key(|float| is_made_up(float.name)) else { return Ok(()) };
    let name = match is_made_up(float.name) {
        true => "a float of the model, such as an optional one or one in a `let`".to_owned(),
        false => format!("`{}`", excerpt(float.name)),
    };
    Err(InputError::new(float.line, format!("the integers do not determine {name}, and {ADVICE}")))
}

/// Gives each [`BESIDE`] the float that it names, or drops it if that is gone.
fn resolve_names(program: &mut Program) {
    let floats = program.variables.iter().enumerate().filter(|it| it.1.kind == Type::Float);
    let floats: HashMap<_, _> = floats.map(|(index, float)| (float.name, index)).collect();
    program.constraints.retain_mut(|item| match (item.predicate, &mut item.arguments[..]) {
        (BESIDE, [argument, _]) => {
            let Value::Text(name) = &*argument else { return true };
            let float =
                floats.get(&**name).map(|&it| Value::Scalar(Type::Float, Term::Variable(it)));
            float.map(|float| *argument = float).is_some()
        }
        _ => true,
    });
}

impl Known {
    /// Whether doubles hold the float exactly or, for a function, its operands.
    fn has_sharp_bounds(&self, float: Operand) -> bool {
        let is_exact = |&operand: &Operand| {
            let whole = Linear::of(&Definition::sum([(1.0, operand)]), &self.linears);
            whole.and_then(|it| it.whole()).is_some_and(|it| it.scale.count_ones() == 1)
        };
        match float.variable().and_then(|index| self.definitions.get(&index)) {
            Some((_, Definition { operation: Operation::Function(_), operands })) => {
                operands.iter().all(is_exact)
            }
            _ => is_exact(&float),
        }
    }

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
            Sign::NotPositive | Sign::Bounded => ("int_lin_le", 0),
            Sign::Negative => ("int_lin_le", 1),
        };
        let arguments = linear_arguments(&whole.terms, -whole.constant - margin);
        Constraint { predicate, arguments, defines: None, ..item }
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
    let rival = formula.rival().map(Arc::new);
    let test = Test {
        formula: Arc::new(formula),
        rival,
        sign,
        guard: item.guard,
        holds_if_undefined: false,
    };
    let arguments = Box::new([operands, Value::Test(Box::new(test))]);
    Constraint { predicate: TEST, arguments, guard: Guard::Always, defines: None, ..item }
}
