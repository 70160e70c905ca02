//! A constraint in one short line, close to MiniZinc's notation.

use crate::program::{Comparison, Constraint, Guard, Operator, Relation, Term};

/// Operands beyond this many are left out.
const SHOWN: usize = 8;

pub fn describe(constraint: &Constraint, names: &[String]) -> String {
    let name = |term: Term| match term {
        Term::Constant(value) => value.to_string(),
        Term::Variable(index) => names[index].clone(),
        Term::Not(index) => format!("not {}", names[index]),
    };
    let list = |terms: &[Term], separator| join(terms.iter().map(|&term| name(term)), separator);
    let relation = match &constraint.relation {
        &Relation::Compare(left, comparison, right) => {
            format!("{} {} {}", name(left), symbol(comparison), name(right))
        }
        Relation::Linear { weights, terms, comparison, total } => {
            let product = |(&weight, &term): (&Term, &Term)| match weight {
                Term::Constant(1) => name(term),
                Term::Constant(-1) => format!("-{}", name(term)),
                _ => format!("{}*{}", name(weight), name(term)),
            };
            let sum = join(weights.iter().zip(terms.iter()).map(product), " + ");
            format!("{} {} {}", sum.replace("+ -", "- "), symbol(*comparison), name(*total))
        }
        Relation::Member(term, set) if set.ranges().nth(SHOWN).is_none() => {
            format!("{} in {set}", name(*term))
        }
        Relation::AnyOf(terms) if terms.is_empty() => "false".to_owned(),
        Relation::AnyOf(terms) => list(terms, " \\/ "),
        Relation::AllOf(terms) if !terms.is_empty() => list(terms, " /\\ "),
        &Relation::Arithmetic { left, operator, right, result } => {
            let operator = match operator {
                Operator::Times => "*",
                Operator::Div => "div",
                Operator::Mod => "mod",
                Operator::Pow => "^",
            };
            format!("{} {operator} {} = {}", name(left), name(right), name(result))
        }
        other => {
            let predicate = constraint.origin.text.split(['(', ' ', '\n', '\r', '%']).next();
            let predicate = predicate.unwrap_or_default();
            let mut operands = Vec::new();
            other.for_each_term(|term| operands.extend(term.variable().map(Term::Variable)));
            let predicate = predicate.trim_start_matches("fzn_").trim_start_matches("csp_");
            return format!("{predicate} on {}", list(&operands, ", "));
        }
    };
    match constraint.guard {
        Guard::Always | Guard::Iff(Term::Constant(1)) | Guard::If(Term::Constant(1)) => relation,
        Guard::Iff(Term::Constant(_)) => format!("not ({relation})"),
        Guard::Iff(guard) => format!("{} <-> {relation}", name(guard)),
        Guard::If(guard) => format!("{} -> {relation}", name(guard)),
    }
}

fn symbol(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Eq => "=",
        Comparison::Ne => "!=",
        Comparison::Le => "<=",
        Comparison::Lt => "<",
    }
}

fn join(parts: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    let rest = (parts.len() > SHOWN).then(|| format!("... ({} in all)", parts.len()));
    Vec::from_iter(parts.take(SHOWN).chain(rest)).join(separator)
}
