//! What each float predicate states.

use super::formula::{Definition, Function, Operand};
use crate::program::{Constraint, Guard, Type, Value};

/// How a sum compares with 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Zero,
    NotZero,
    Negative,
    NotPositive,
}

impl Sign {
    /// An undefined sum has no sign.
    pub fn fits(self, sum: f64) -> bool {
        sum.is_finite()
            && match self {
                Self::Zero => sum == 0.0,
                Self::NotZero => sum != 0.0,
                Self::Negative => sum < 0.0,
                Self::NotPositive => sum <= 0.0,
            }
    }
}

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
        "ne" => Some(Sign::NotZero),
        "lt" => Some(Sign::Negative),
        "le" => Some(Sign::NotPositive),
        _ => None,
    };
    if let Some(sign) = sign {
        let mut weights = match (item.predicate, &item.arguments[..]) {
            ("float_plus", _) => vec![1.0, 1.0],
            (_, [Value::Array(Type::Float, weights), _, _]) => {
                let number = |it| if let Operand::Number(it) = it { Some(it) } else { None };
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

    let (arity, function) = function(item.predicate).filter(|_| item.guard == Guard::Always)?;
    if operands.len() <= arity {
        return None;
    }
    let result =
        if item.predicate.ends_with("imum") { operands.remove(0) } else { operands.pop()? };
    Some(Statement::Computes(Definition { function: Function::Other(function), operands }, result))
}

type Operation = fn(&[f64]) -> f64;

/// The least number of operands, and what is computed from them.
fn function(name: &str) -> Option<(usize, Operation)> {
    Some(match name.rsplit_once("float_")?.1 {
        "times" => (2, |x| x[0] * x[1]),
        "div" => (2, |x| x[0] / x[1]),
        "pow" => (2, |x| x[0].powf(x[1])),
        "min" | "minimum" => (1, |x| x.iter().copied().fold(f64::INFINITY, f64::min)),
        "max" | "maximum" => (1, |x| x.iter().copied().fold(f64::NEG_INFINITY, f64::max)),
        "element" | "element_nonshifted" => {
            (1, |x| x.get(x[0] as usize).copied().filter(|_| x[0] >= 1.0).unwrap_or(f64::NAN))
        }
        "abs" => (1, |x| x[0].abs()),
        "sqrt" => (1, |x| x[0].sqrt()),
        "exp" => (1, |x| x[0].exp()),
        "ln" => (1, |x| x[0].ln()),
        "log2" => (1, |x| x[0].log2()),
        "log10" => (1, |x| x[0].log10()),
        "sin" => (1, |x| x[0].sin()),
        "cos" => (1, |x| x[0].cos()),
        "tan" => (1, |x| x[0].tan()),
        "asin" => (1, |x| x[0].asin()),
        "acos" => (1, |x| x[0].acos()),
        "atan" => (1, |x| x[0].atan()),
        "sinh" => (1, |x| x[0].sinh()),
        "cosh" => (1, |x| x[0].cosh()),
        "tanh" => (1, |x| x[0].tanh()),
        "asinh" => (1, |x| x[0].asinh()),
        "acosh" => (1, |x| x[0].acosh()),
        "atanh" => (1, |x| x[0].atanh()),
        _ => return None,
    })
}
