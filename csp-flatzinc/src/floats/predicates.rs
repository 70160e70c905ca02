//! What each float predicate states.

use super::formula::{Definition, Operand, Operation};
use super::functions;
use super::sign::Sign;
use crate::program::{Constraint, Guard, Type, Value};

pub enum Statement {
    Compares(Vec<(f64, Operand)>, Sign),
    Computes(Definition, Operand),
}

/// `None` if the predicate is unknown, or its arguments do not fit it.
pub fn statement(item: &Constraint) -> Option<Statement> {
    let mut operands = Vec::new();
    for value in &item.arguments {
        match value {
            Value::Scalar(kind, term) => operands.push(Operand::new(*kind, *term)),
            Value::Array(kind, terms) => {
                operands.extend(terms.iter().map(|&it| Operand::new(*kind, it)))
            }
            _ => return None,
        }
    }
    let sign = match item.predicate.rsplit('_').next()? {
        "eq" | "int2float" | "plus" => Some(Sign::Zero),
        "ne" | "beside" => Some(Sign::NotZero),
        "lt" => Some(Sign::Negative),
        "le" => Some(Sign::NotPositive),
        "bound" => Some(Sign::Bounded),
        _ => None,
    };
    if let Some(sign) = sign {
        let mut weights = match (item.predicate, &item.arguments[..]) {
            ("float_plus", _) => vec![1.0, 1.0],
            (_, [Value::Array(Type::Float, weights), _, _]) => {
                let number = |it| if let Operand::Number(it) = it { Some(it.value) } else { None };
                operands.drain(..weights.len()).map(number).collect::<Option<_>>()?
            }
            (_, [Value::Array(..), _, _]) => Vec::new(),
            _ => vec![1.0],
        };
        weights.push(-1.0);
        let fits = weights.len() == operands.len();
        return fits
            .then(|| Statement::Compares(weights.into_iter().zip(operands).collect(), sign));
    }

    let name = item.predicate.rsplit_once("float_").filter(|_| item.guard == Guard::Always)?.1;
    let (arity, operation) = match name {
        "element" | "element_nonshifted" => (1, Operation::Element),
        _ => functions::named(name).map(|(arity, it)| (arity, Operation::Function(it)))?,
    };
    if operands.len() <= arity {
        return None;
    }
    let result =
        if item.predicate.ends_with("imum") { operands.remove(0) } else { operands.pop()? };
    Some(Statement::Computes(Definition { operation, operands }, result))
}
