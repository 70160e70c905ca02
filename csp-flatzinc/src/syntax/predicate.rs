//! The predicates that the solver knows, and the relation that each stands for.

use super::arguments::{Arguments, Result};
use crate::error::excerpt;
use crate::program::Comparison::{self, Eq, Le, Lt, Ne};
use crate::program::Type::{self, Bool, Int};
use crate::program::{Guard, Operator, Relation, Term, Value};

type Tie = fn(Term) -> Guard;
type Decoder = fn(&mut Arguments) -> Result<Relation>;

pub fn decode(name: &str, values: &[Value]) -> Result<(Relation, Guard)> {
    if let Some(builder) = crate::translate::global(name) {
        return Ok((Relation::Global(builder, values.to_vec()), Guard::Always));
    }
    let (stem, guard): (_, Option<Tie>) =
        match (name.strip_suffix("_reif"), name.strip_suffix("_imp")) {
            (Some(stem), _) => (stem, Some(Guard::Iff)),
            (_, Some(stem)) => (stem, Some(Guard::If)),
            _ => (name, None),
        };
    let connective = connective(stem);
    let decoder = (connective.or_else(|| condition(stem)))
        .or_else(|| function(name))
        .ok_or_else(|| unknown(name))?;

    let read = || {
        let mut arguments = Arguments::new(values);
        let relation = decoder(&mut arguments)?;
        let guard = match guard {
            Some(guard) => guard(arguments.bool()?),
            None if connective.is_some() && arguments.any_left() => Guard::Iff(arguments.bool()?),
            None => Guard::Always,
        };
        arguments.finish().map(|()| (relation, guard))
    };
    read().map_err(|need| format!("`{name}` needs {need}"))
}

fn unknown(name: &str) -> String {
    let advice = if name.contains("float") {
        "floats are not supported"
    } else {
        "was the model compiled with `minizinc --solver csp`?"
    };
    format!("unknown predicate `{}`; {advice}", excerpt(name))
}

/// Conditions whose plain name already takes the truth value as a last argument.
fn connective(stem: &str) -> Option<Decoder> {
    Some(match stem {
        "array_bool_or" => |a| Ok(Relation::AnyOf(a.bools()?)),
        "array_bool_and" => |a| Ok(Relation::AllOf(a.bools()?)),
        "bool_or" => |a| Ok(Relation::AnyOf([a.bool()?, a.bool()?].into())),
        "bool_and" => |a| Ok(Relation::AllOf([a.bool()?, a.bool()?].into())),
        "bool_xor" => |a| compare(a, Bool, Ne),
        _ => return None,
    })
}

/// Predicates that also come with `_reif` and `_imp`.
fn condition(stem: &str) -> Option<Decoder> {
    Some(match stem {
        "int_eq" => |a| compare(a, Int, Eq),
        "int_ne" => |a| compare(a, Int, Ne),
        "int_le" => |a| compare(a, Int, Le),
        "int_lt" => |a| compare(a, Int, Lt),
        "int_lin_eq" => |a| linear(a, Int, Eq),
        "int_lin_ne" => |a| linear(a, Int, Ne),
        "int_lin_le" => |a| linear(a, Int, Le),
        "set_in" => |a| Ok(Relation::Member(a.int()?, a.set()?)),
        "bool_eq" => |a| compare(a, Bool, Eq),
        "bool_not" | "bool_ne" => |a| compare(a, Bool, Ne),
        "bool_le" => |a| Ok(Relation::AnyOf([!a.bool()?, a.bool()?].into())),
        "bool_lt" => |a| Ok(Relation::AllOf([!a.bool()?, a.bool()?].into())),
        "bool_lin_eq" => |a| linear(a, Bool, Eq),
        "bool_lin_le" => |a| linear(a, Bool, Le),
        "bool_clause" => |a| {
            let (positive, negative) = (a.bools()?, a.bools()?);
            let negated = negative.iter().map(|&term| !term);
            Ok(Relation::AnyOf(positive.iter().copied().chain(negated).collect()))
        },
        _ => return None,
    })
}

/// The other builtins.
fn function(name: &str) -> Option<Decoder> {
    Some(match name {
        "bool2int" => |a| Ok(Relation::Coerce { boolean: a.bool()?, integer: a.int()? }),
        "array_bool_xor" => |a| Ok(Relation::Odd(a.bools()?)),
        "int_plus" => |a| {
            let (weights, terms) = ([Term::Constant(1); 2].into(), [a.int()?, a.int()?].into());
            Ok(Relation::Linear { weights, terms, comparison: Eq, total: a.int()? })
        },
        "int_abs" => |a| Ok(Relation::Abs { operand: a.int()?, result: a.int()? }),
        "int_times" => |a| arithmetic(a, Operator::Times),
        "int_div" => |a| arithmetic(a, Operator::Div),
        "int_mod" => |a| arithmetic(a, Operator::Mod),
        "int_pow" | "int_pow_fixed" => |a| arithmetic(a, Operator::Pow),
        "int_min" => {
            |a| Ok(Relation::Minimum { terms: [a.int()?, a.int()?].into(), result: a.int()? })
        }
        "int_max" => {
            |a| Ok(Relation::Maximum { terms: [a.int()?, a.int()?].into(), result: a.int()? })
        }
        "array_int_minimum" => |a| Ok(Relation::Minimum { result: a.int()?, terms: a.ints()? }),
        "array_int_maximum" => |a| Ok(Relation::Maximum { result: a.int()?, terms: a.ints()? }),
        // An array in FlatZinc starts at 1, so here "nonshifted" makes no difference.
        "array_int_element" | "array_var_int_element" | "array_var_int_element_nonshifted" => {
            |a| element(a, Int)
        }
        "array_bool_element" | "array_var_bool_element" | "array_var_bool_element_nonshifted" => {
            |a| element(a, Bool)
        }
        _ => return None,
    })
}

fn compare(a: &mut Arguments, kind: Type, comparison: Comparison) -> Result<Relation> {
    Ok(Relation::Compare(a.scalar(kind)?, comparison, a.scalar(kind)?))
}

fn linear(a: &mut Arguments, kind: Type, comparison: Comparison) -> Result<Relation> {
    let weights = a.fixed_array(Int)?;
    let terms = a.array_like(kind, &weights)?;
    Ok(Relation::Linear { weights, terms, comparison, total: a.int()? })
}

fn arithmetic(a: &mut Arguments, operator: Operator) -> Result<Relation> {
    Ok(Relation::Arithmetic { left: a.int()?, operator, right: a.int()?, result: a.int()? })
}

fn element(a: &mut Arguments, kind: Type) -> Result<Relation> {
    Ok(Relation::Element { index: a.int()?, array: a.array(kind)?, result: a.scalar(kind)? })
}
