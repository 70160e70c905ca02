//! FlatZinc's own predicates. Each becomes exactly one constraint, so explanations name whole items.

use csp_core::{self as csp, Condition, Constraint, Expr};

use super::Variables;
use super::arguments::{Arguments, Result};
use super::globals::Builder;
use crate::program::Type::{self, Bool, Int};
use crate::program::{ASSUME, Guard, Term};

const TRUE: Term = Term::Constant(1);

/// The predicates that also come with `_reif` and `_imp`.
pub fn condition(name: &str) -> Option<fn(&mut Arguments, Guard) -> Result<Constraint>> {
    Some(match name {
        "int_eq" => |a, guard| compare(a, Int, Expr::equals, guard),
        "int_ne" => |a, guard| compare(a, Int, Expr::differs_from, guard),
        "int_le" => |a, guard| compare(a, Int, Expr::at_most, guard),
        "int_lt" => |a, guard| compare(a, Int, Expr::less_than, guard),
        "int_lin_eq" => |a, guard| linear(a, Int, Expr::equals, guard),
        "int_lin_ne" => |a, guard| linear(a, Int, Expr::differs_from, guard),
        "int_lin_le" => |a, guard| linear(a, Int, Expr::at_most, guard),
        "set_in" => |a, guard| Ok(guarded(a.int()?.is_in(a.set()?), guard, a.variables)),
        "bool_eq" => |a, guard| compare(a, Bool, Expr::equals, guard),
        "bool_not" | "bool_ne" | "bool_xor" => {
            |a, guard| compare(a, Bool, Expr::differs_from, guard)
        }
        "bool_lin_eq" => |a, guard| linear(a, Bool, Expr::equals, guard),
        "bool_lin_le" => |a, guard| linear(a, Bool, Expr::at_most, guard),
        "bool_le" => |a, guard| Ok(any_of(&[!a.term(Bool)?, a.term(Bool)?], guard, a.variables)),
        "bool_lt" => |a, guard| Ok(all_of(&[!a.term(Bool)?, a.term(Bool)?], guard, a.variables)),
        "bool_or" => |a, guard| Ok(any_of(&[a.term(Bool)?, a.term(Bool)?], guard, a.variables)),
        "bool_and" => |a, guard| Ok(all_of(&[a.term(Bool)?, a.term(Bool)?], guard, a.variables)),
        "array_bool_or" => |a, guard| Ok(any_of(a.terms(Bool)?, guard, a.variables)),
        "array_bool_and" => |a, guard| Ok(all_of(a.terms(Bool)?, guard, a.variables)),
        "bool_clause" => |a, guard| {
            let (positive, negative) = (a.terms(Bool)?, a.terms(Bool)?);
            let terms = positive.iter().copied().chain(negative.iter().map(|&term| !term));
            Ok(any_of(&Vec::from_iter(terms), guard, a.variables))
        },
        _ => return None,
    })
}

/// The other builtins.
pub fn function(name: &str) -> Option<Builder> {
    Some(match name {
        "bool2int" => |a| Ok(a.scalar(Bool)?.equals(a.int()?).into()),
        "array_bool_xor" => |a| {
            let terms = a.terms(Bool)?.iter();
            let fixed: i64 = terms.clone().filter_map(|term| term.constant()).sum();
            Ok(csp::parity(terms.filter_map(|&term| a.variables.literal(term)), fixed % 2 == 0))
        },
        "int_plus" => |a| Ok((a.int()? + a.int()?).equals(a.int()?).into()),
        "int_abs" => |a| Ok(csp::abs(a.int()?, a.int()?)),
        "int_times" => |a| Ok(csp::times(a.int()?, a.int()?, a.int()?)),
        "int_div" => |a| Ok(csp::div(a.int()?, a.int()?, a.int()?)),
        "int_mod" => |a| Ok(csp::modulo(a.int()?, a.int()?, a.int()?)),
        "int_pow" | "int_pow_fixed" => |a| Ok(csp::pow(a.int()?, a.int()?, a.int()?)),
        "int_min" => |a| Ok(csp::minimum([a.int()?, a.int()?], a.int()?)),
        "int_max" => |a| Ok(csp::maximum([a.int()?, a.int()?], a.int()?)),
        "array_int_minimum" => |a| a.int().and_then(|least| Ok(csp::minimum(a.ints()?, least))),
        "array_int_maximum" => |a| a.int().and_then(|most| Ok(csp::maximum(a.ints()?, most))),
        // An array in FlatZinc starts at 1, so here "nonshifted" makes no difference.
        "array_int_element" | "array_var_int_element" | "array_var_int_element_nonshifted" => {
            |a| element(a, Int)
        }
        "array_bool_element" | "array_var_bool_element" | "array_var_bool_element_nonshifted" => {
            |a| element(a, Bool)
        }
        ASSUME => |a| Ok(all_of(a.terms(Bool)?, Guard::Always, a.variables)),
        crate::floats::TEST => |a| Ok(csp::custom(a.ints()?, a.test()?)),
        _ => return None,
    })
}

pub fn truth(holds: bool) -> Constraint {
    Expr::from(i64::from(holds)).equals(1).into()
}

type Comparison = fn(Expr, Expr) -> Condition;

fn compare(a: &mut Arguments, kind: Type, is: Comparison, guard: Guard) -> Result<Constraint> {
    Ok(guarded(is(a.scalar(kind)?, a.scalar(kind)?), guard, a.variables))
}

fn linear(a: &mut Arguments, kind: Type, is: Comparison, guard: Guard) -> Result<Constraint> {
    let weights = a.fixed_array(Int)?;
    let products = a.array_of(weights.len(), kind)?.into_iter().zip(weights);
    let sum = csp::sum(products.map(|(term, weight)| weight * term));
    Ok(guarded(is(sum, a.int()?), guard, a.variables))
}

fn element(a: &mut Arguments, kind: Type) -> Result<Constraint> {
    let index = a.int()? - 1;
    Ok(csp::element(a.array(kind)?, index, a.scalar(kind)?))
}

fn all_of(terms: &[Term], guard: Guard, variables: &Variables) -> Constraint {
    guarded(csp::sum(variables.exprs(terms)).at_least(terms.len() as i64), guard, variables)
}

fn any_of(terms: &[Term], guard: Guard, variables: &Variables) -> Constraint {
    if let Guard::Iff(_) = guard {
        return guarded(csp::sum(variables.exprs(terms)).at_least(1), guard, variables);
    }
    let mut terms = terms.iter().copied().chain(guard.term().map(|guard| !guard));
    let literals = terms.clone().filter_map(|term| variables.literal(term));
    if terms.any(|term| term == TRUE) { truth(true) } else { csp::clause(literals) }
}

fn guarded(condition: Condition, guard: Guard, variables: &Variables) -> Constraint {
    // A guard that is no literal is the constant false.
    match (guard, guard.term().and_then(|term| variables.literal(term))) {
        (Guard::Always, _) => condition.into(),
        (Guard::Iff(_), Some(literal)) => literal.iff(condition),
        (Guard::Iff(_), None) => (!condition).into(),
        (Guard::If(_), Some(literal)) => literal.implies(condition),
        (Guard::If(_), None) => truth(true),
    }
}
