//! A square root under a condition. The standard library takes the root of a helper `z`, with
//! `x >= 0 \/ z = 1` and `x < 0 \/ z = x`, and no single constraint then determines `z`.

use std::collections::{BTreeMap, HashMap};

use super::formula::{Operand, Operation};
use super::functions::TOTAL_ROOT;
use super::predicates::Statement;
use super::sign::Sign;
use crate::program::{Constraint, Guard, Program, Term, Value};

/// Far more than scaling a sum and writing it with 16 digits can change a weight by.
const SAME_WEIGHT: f64 = 1e-12;

/// The weight of each variable, and under `None` the constant.
type Sum = BTreeMap<Option<usize>, f64>;

/// Makes each such helper equal to `x`, and its root 0 where `x` is negative. The model does not use
/// the root there, and 1 may lie outside the bounds that the library gave it.
pub fn restate(statements: &mut Vec<(Constraint, Statement)>, program: &Program) {
    let (mut by_guard, mut by_helper) = (HashMap::new(), BTreeMap::new());
    for (at, (item, statement)) in statements.iter().enumerate() {
        match (statement, item.guard.term()) {
            (Statement::Computes(root, _), _) if item.predicate == "float_sqrt" => {
                let helper = root.operands[0].variable();
                let helper = helper.filter(|&index| program.variables[index].introduced);
                by_helper.extend(helper.map(|index| (index, (at, Vec::new()))));
            }
            (Statement::Compares(..), Some(guard)) => _ = by_guard.insert(guard, at),
            _ => {}
        }
    }
    if by_helper.is_empty() {
        return;
    }
    let comparison = |at: usize| match &statements[at].1 {
        Statement::Compares(terms, sign) => Some((sum_of(terms), *sign)),
        Statement::Computes(..) => None,
    };
    let clauses = program.constraints.iter().filter_map(either_of);
    let clauses = clauses.filter_map(|[a, b]| Some([*by_guard.get(&a)?, *by_guard.get(&b)?]));
    for [condition, equation] in clauses.flat_map(|[a, b]| [[a, b], [b, a]]) {
        let (Some(condition), Some((sum, Sign::Zero))) =
            (comparison(condition), comparison(equation))
        else {
            continue;
        };
        for (&helper, &own) in sum.iter().filter_map(|(key, own)| Some((key.as_ref()?, own))) {
            if let Some((_, cases)) = by_helper.get_mut(&helper) {
                let others = sum.iter().filter(|term| *term.0 != Some(helper));
                let value: Sum = others.map(|(&key, weight)| (key, -weight / own)).collect();
                cases.push((condition.clone(), value, equation));
            }
        }
    }

    for (root, mut cases) in by_helper.into_values() {
        cases.sort_by_key(|case| case.0.1 == Sign::Negative);
        if let [((negated, Sign::NotPositive), one, spare), ((sum, Sign::Negative), x, equation)] =
            &cases[..]
            && *one == Sum::from([(None, 1.0)])
            && factor(x, negated).is_some_and(|factor| factor < 0.0)
            && factor(x, sum).is_some_and(|factor| factor > 0.0)
            && let Statement::Computes(definition, _) = &mut statements[root].1
        {
            definition.operation = Operation::Function(TOTAL_ROOT);
            statements[root].0.predicate = "float_total_sqrt";
            // Both clauses now hold, as an empty sum is 0.
            let holds = || Statement::Compares(Vec::new(), Sign::Zero);
            statements[*spare].1 = holds();
            let (item, statement) = &mut statements[*equation];
            let always = Constraint { arguments: Box::new([]), guard: Guard::Always, ..*item };
            let equation = std::mem::replace(statement, holds());
            statements.push((always, equation));
        }
    }
}

/// The literals of a clause of two.
fn either_of(item: &Constraint) -> Option<[Term; 2]> {
    let holds = item.guard.term().is_none_or(|guard| guard == Term::Constant(1));
    let literals = match (item.predicate, &item.arguments[..]) {
        ("array_bool_or", [Value::Array(_, literals)]) => literals,
        ("bool_clause", [Value::Array(_, literals), Value::Array(_, none)]) if none.is_empty() => {
            literals
        }
        _ => return None,
    };
    literals[..].try_into().ok().filter(|_| holds)
}

fn sum_of(terms: &[(f64, Operand)]) -> Sum {
    let mut sum = Sum::new();
    for &(weight, operand) in terms {
        let number = if let Operand::Number(number) = operand { number.value } else { 1.0 };
        *sum.entry(operand.variable()).or_default() += weight * number;
    }
    sum.retain(|_, weight| *weight != 0.0);
    sum
}

/// The number by which `sum` is multiplied to give `multiple`.
fn factor(sum: &Sum, multiple: &Sum) -> Option<f64> {
    let mut ratios = sum.values().zip(multiple.values()).map(|(a, b)| b / a);
    let first = ratios.next().filter(|_| sum.keys().eq(multiple.keys()))?;
    ratios.all(|ratio| (ratio / first - 1.0).abs() < SAME_WEIGHT).then_some(first)
}
