//! Names a variable that MiniZinc made up after what it stands for, such as `(q[4] - 4)`.

use crate::program::{Constraint, Guard, Program, Term, Value};

/// A longer formula is harder to tell from its neighbours than a number is.
const MAX_LENGTH: usize = 48;

pub fn name_the_rest(names: Vec<Option<String>>, program: &Program) -> Vec<String> {
    let mut definitions = vec![None; names.len()];
    for item in &program.constraints {
        if let Some(index) = item.defines {
            definitions[index] = Some(item);
        }
    }
    // MiniZinc declares a helper after the variables that it is made of.
    let mut all = Vec::with_capacity(names.len());
    for (index, name) in names.into_iter().enumerate() {
        let name = name.or_else(|| {
            let formula = formula(definitions[index]?, &all)?;
            (formula.chars().count() <= MAX_LENGTH).then_some(formula)
        });
        all.push(name.unwrap_or_else(|| match program.variables[index].is_helper() {
            true => helper_name(index),
            false => format!("variable{}", index + 1),
        }));
    }
    all
}

/// The last resort, for one that stands for no short formula.
pub fn helper_name(index: usize) -> String {
    format!("helper{}", index + 1)
}

/// What an item says the variable after those with `names` is. The brackets keep it whole inside a
/// longer formula.
fn formula(item: &Constraint, names: &[String]) -> Option<String> {
    use Value::{Array, Scalar};
    let own = Term::Variable(names.len());
    let name = |term: &Term| match term.variable() {
        Some(index) => names.get(index).cloned(),
        None => term.constant().map(|value| value.to_string()),
    };
    let list = |terms: &[Term]| terms.iter().map(name).collect::<Option<Vec<_>>>();
    let weights_of = |terms: &[Term]| Vec::from_iter(terms.iter().filter_map(|it| it.constant()));

    if item.guard != Guard::Always {
        let sign = symbol(item.predicate.rsplit('_').next()?);
        return match (item.predicate, &item.arguments[..]) {
            _ if item.guard.term() != Some(own) => None,
            ("bool_clause", [Array(_, positive), Array(_, negative)]) => {
                let negative = list(negative)?.into_iter().map(|name| format!("¬{name}"));
                let literals: Vec<_> = list(positive)?.into_iter().chain(negative).collect();
                Some(format!("({})", literals.join(" ∨ ")))
            }
            (_, [Array(_, terms)]) => {
                Some(format!("({})", list(terms)?.join(&format!(" {} ", sign?))))
            }
            (_, [Scalar(_, a), Scalar(_, b)]) => {
                Some(format!("({} {} {})", name(a)?, sign?, name(b)?))
            }
            (_, [Array(_, weights), Array(_, terms), Scalar(_, total)]) => {
                let sum = sum(weights_of(weights).into_iter().zip(list(terms)?), 0);
                Some(format!("({sum} {} {})", sign?, name(total)?))
            }
            _ => None,
        };
    }
    match (item.predicate, &item.arguments[..]) {
        ("int_lin_eq", [Array(_, weights), Array(_, terms), Scalar(_, total)]) => {
            let (mut weights, mut terms) = (weights_of(weights), terms.to_vec());
            let at = terms.iter().position(|&term| term == own).filter(|&at| at < weights.len())?;
            terms.remove(at);
            let sign = Some(weights.remove(at)).filter(|weight| weight.abs() == 1)?;
            let others = weights.into_iter().map(|weight| -sign * weight).zip(list(&terms)?);
            Some(format!("({})", sum(others, sign * total.constant()?)))
        }
        ("bool2int", [Scalar(_, boolean), _]) => name(boolean),
        ("int_abs", [Scalar(_, operand), _]) => Some(format!("|{}|", name(operand)?)),
        (predicate, [Scalar(_, a), Scalar(_, b), Scalar(_, result)]) if *result == own => {
            let (operation, a, b) = (predicate.strip_prefix("int_")?, name(a)?, name(b)?);
            Some(match symbol(operation) {
                Some(sign) => format!("({a} {sign} {b})"),
                None => format!("{operation}({a}, {b})"),
            })
        }
        _ => None,
    }
}

fn symbol(operation: &str) -> Option<&str> {
    Some(match operation {
        "eq" => "=",
        "ne" | "xor" | "not" => "≠",
        "le" => "≤",
        "lt" => "<",
        "or" => "∨",
        "and" => "∧",
        "plus" => "+",
        "times" => "*",
        "pow" | "pow_fixed" => "^",
        "div" | "mod" => operation,
        _ => return None,
    })
}

fn sum(terms: impl Iterator<Item = (i64, String)>, constant: i64) -> String {
    let mut text = String::new();
    for (weight, name) in terms.chain((constant != 0).then(|| (constant, String::new()))) {
        let signs = if text.is_empty() { ["", "-"] } else { [" + ", " - "] };
        text += signs[usize::from(weight < 0)];
        text += &match weight.unsigned_abs() {
            number if name.is_empty() => number.to_string(),
            1 => name,
            factor => format!("{factor}*{name}"),
        };
    }
    text
}
