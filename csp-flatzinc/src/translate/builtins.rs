//! FlatZinc's own predicates, as conditions and functions.

use csp_core::{self as csp, At, Condition, Expr, all_of, any_of, count_of, max_of, min_of};

use super::arguments::{Arguments, Result};
use crate::program::ASSUME;
use crate::program::Type::{self, Bool, Int};

/// The predicates that also come with `_reif` and `_imp`.
pub fn condition(name: &str) -> Option<fn(&mut Arguments) -> Result<Condition>> {
    Some(match name {
        "int_eq" => |a| Ok(a.int()?.equals(a.int()?)),
        "int_ne" => |a| Ok(a.int()?.differs_from(a.int()?)),
        "int_le" => |a| Ok(a.int()?.at_most(a.int()?)),
        "int_lt" => |a| Ok(a.int()?.less_than(a.int()?)),
        "int_lin_eq" => |a| Ok(linear(a, Int)?.equals(a.int()?)),
        "int_lin_ne" => |a| Ok(linear(a, Int)?.differs_from(a.int()?)),
        "int_lin_le" => |a| Ok(linear(a, Int)?.at_most(a.int()?)),
        "set_in" => |a| Ok(a.int()?.is_in(a.set()?)),
        "bool_eq" => |a| Ok(a.truth()?.iff(a.truth()?)),
        "bool_not" | "bool_ne" | "bool_xor" => |a| Ok(!a.truth()?.iff(a.truth()?)),
        "bool_lin_eq" => |a| Ok(linear(a, Bool)?.equals(a.int()?)),
        "bool_lin_le" => |a| Ok(linear(a, Bool)?.at_most(a.int()?)),
        "bool_le" => |a| Ok(any_of([!a.truth()?, a.truth()?])),
        "bool_lt" => |a| Ok(all_of([!a.truth()?, a.truth()?])),
        "bool_or" => |a| Ok(any_of([a.truth()?, a.truth()?])),
        "bool_and" => |a| Ok(all_of([a.truth()?, a.truth()?])),
        "array_bool_or" => |a| Ok(any_of(a.truths()?)),
        "array_bool_and" | ASSUME => |a| Ok(all_of(a.truths()?)),
        "array_bool_xor" => |a| Ok(csp::parity(a.truths()?, true).into()),
        "bool_clause" => |a| Ok(any_of(a.truths()?.chain(a.truths()?.map(|it| !it)))),
        _ => return None,
    })
}

/// A predicate that computes one of its arguments from the others.
pub struct Function {
    /// The place and the type of that argument.
    pub result: (usize, Type),
    /// Takes the others.
    pub build: fn(&mut Arguments) -> Result<Expr>,
}

pub fn function(name: &str) -> Option<Function> {
    let (result, build): (_, fn(&mut Arguments) -> Result<Expr>) = match name {
        "bool2int" => ((1, Int), |a| a.scalar(Bool)),
        "int_plus" => ((2, Int), |a| Ok(a.int()? + a.int()?)),
        "int_abs" => ((1, Int), |a| Ok(a.int()?.abs())),
        "int_times" => ((2, Int), |a| Ok(a.int()? * a.int()?)),
        "int_div" => ((2, Int), |a| Ok(a.int()? / a.int()?)),
        "int_mod" => ((2, Int), |a| Ok(a.int()? % a.int()?)),
        "int_pow" | "int_pow_fixed" => ((2, Int), |a| Ok(a.int()?.pow(a.int()?))),
        "int_min" => ((2, Int), |a| Ok(min_of([a.int()?, a.int()?]))),
        "int_max" => ((2, Int), |a| Ok(max_of([a.int()?, a.int()?]))),
        "array_int_minimum" => ((0, Int), |a| Ok(min_of(a.ints()?))),
        "array_int_maximum" => ((0, Int), |a| Ok(max_of(a.ints()?))),
        "fzn_count_eq" => ((2, Int), |a| Ok(count_of(a.ints()?, a.int()?))),
        // An array in FlatZinc starts at 1, so here "nonshifted" makes no difference.
        "array_int_element" | "array_var_int_element" | "array_var_int_element_nonshifted" => {
            ((2, Int), |a| element(a, Int))
        }
        "array_bool_element" | "array_var_bool_element" | "array_var_bool_element_nonshifted" => {
            ((2, Bool), |a| element(a, Bool))
        }
        _ => return None,
    };
    Some(Function { result, build })
}

pub fn linear(a: &mut Arguments, kind: Type) -> Result<Expr> {
    let weights = a.fixed_array(Int)?;
    let products = a.array_of(weights.len(), kind)?.into_iter().zip(weights);
    Ok(csp::sum(products.map(|(term, weight)| weight * term)))
}

fn element(a: &mut Arguments, kind: Type) -> Result<Expr> {
    let index = a.int()? - 1;
    Ok(a.array(kind)?.at(index))
}
