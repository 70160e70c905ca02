//! The engine's constraint for each relation: always exactly one, so explanations name whole items.

use csp_core::{self as csp, Automaton, Condition, Constraint, Domain, Expr, Task};

use super::Variables;
use crate::program::{self, Comparison, Guard, Operator, Relation, Term, Terms};

const TRUE: Term = Term::Constant(1);

pub fn build(item: &program::Constraint, variables: &Variables) -> Constraint {
    let guard = match item.guard {
        Guard::Iff(TRUE) | Guard::If(TRUE) => Guard::Always,
        guard => guard,
    };
    Builder { variables, guard }.build(&item.relation).with_consistency(item.consistency)
}

struct Builder<'v> {
    variables: &'v Variables,
    guard: Guard,
}

impl Builder<'_> {
    fn build(&self, relation: &Relation) -> Constraint {
        let expr = |term: &Term| self.variables.expr(*term);
        let exprs = |terms| self.variables.exprs(terms);
        let from_zero = |terms, first: i64| exprs(terms).map(move |index| index - first);
        match relation {
            Relation::Compare(left, comparison, right) => {
                self.guarded(compare(expr(left), *comparison, expr(right)))
            }
            Relation::Linear { weights, terms, comparison, total } => {
                let products = constants(weights).zip(exprs(terms)).map(|(weight, x)| weight * x);
                self.guarded(compare(csp::sum(products), *comparison, expr(total)))
            }
            Relation::Member(term, set) => self.guarded(expr(term).is_in(set)),
            Relation::AnyOf(terms) => match self.guard {
                Guard::Always => self.clause(terms.iter().copied()),
                Guard::If(guard) => self.clause(terms.iter().copied().chain([!guard])),
                Guard::Iff(_) => self.guarded(csp::sum(exprs(terms)).at_least(1)),
            },
            Relation::AllOf(terms) => {
                self.guarded(csp::sum(exprs(terms)).at_least(terms.len() as i64))
            }
            Relation::Odd(terms) => {
                let literals = terms.iter().filter_map(|&term| self.variables.literal(term));
                csp::parity(literals, constants(terms).sum::<i64>() % 2 == 0)
            }
            Relation::Coerce { boolean, integer } => expr(boolean).equals(expr(integer)).into(),
            Relation::Abs { operand, result } => csp::abs(expr(operand), expr(result)),
            Relation::Arithmetic { left, operator, right, result } => {
                let function: fn(Expr, Expr, Expr) -> Constraint = match operator {
                    Operator::Times => csp::times,
                    Operator::Div => csp::div,
                    Operator::Mod => csp::modulo,
                    Operator::Pow => csp::pow,
                };
                function(expr(left), expr(right), expr(result))
            }
            Relation::Minimum { result, terms } => csp::minimum(exprs(terms), expr(result)),
            Relation::Maximum { result, terms } => csp::maximum(exprs(terms), expr(result)),
            Relation::Element { index, array, result } => {
                csp::element(exprs(array), expr(index) - 1, expr(result))
            }
            Relation::AllDifferent(terms) => csp::all_different(exprs(terms)),
            Relation::AllDifferentExcept(terms, set) => {
                csp::all_different_except(exprs(terms), set)
            }
            Relation::Table { terms, rows } => {
                csp::table(exprs(terms), Vec::from_iter(constants(rows)).chunks(terms.len()))
            }
            Relation::Count { terms, value, count } => {
                csp::count(exprs(terms), expr(value), expr(count))
            }
            Relation::Cardinality { terms, values, counts } => {
                csp::global_cardinality(exprs(terms), constants(values).zip(exprs(counts)))
            }
            Relation::Lex { left, right, strict: true } => csp::lex_less(exprs(left), exprs(right)),
            Relation::Lex { left, right, .. } => csp::lex_at_most(exprs(left), exprs(right)),
            Relation::Inverse { forward, forward_first, backward, backward_first } => csp::inverse(
                from_zero(forward, *backward_first),
                from_zero(backward, *forward_first),
            ),
            Relation::Regular { word, symbols, next, start, accepting } => {
                csp::regular(exprs(word), &automaton(*symbols, next, *start, accepting))
            }
            // In MiniZinc no node is its own successor, not even a lone one.
            Relation::Circuit { successors, .. } if successors.len() == 1 => truth(false),
            Relation::Circuit { successors, first } => csp::circuit(from_zero(successors, *first)),
            Relation::Cumulative { starts, .. } if starts.is_empty() => truth(true),
            Relation::Cumulative { starts, durations, demands, capacity } => {
                csp::cumulative(self.tasks(starts, durations).zip(exprs(demands)), expr(capacity))
            }
            Relation::Disjunctive { starts, durations } => {
                csp::disjunctive(self.tasks(starts, durations))
            }
        }
    }

    fn guarded(&self, condition: Condition) -> Constraint {
        // A guard that is no literal is the constant false.
        match (self.guard, self.guard.term().and_then(|term| self.variables.literal(term))) {
            (Guard::Always, _) => condition.into(),
            (Guard::Iff(_), Some(literal)) => literal.iff(condition),
            (Guard::Iff(_), None) => (!condition).into(),
            (Guard::If(_), Some(literal)) => literal.implies(condition),
            (Guard::If(_), None) => truth(true),
        }
    }

    fn clause(&self, terms: impl Iterator<Item = Term> + Clone) -> Constraint {
        if terms.clone().any(|term| term == TRUE) {
            return truth(true);
        }
        csp::clause(terms.filter_map(|term| self.variables.literal(term)))
    }

    fn tasks(&self, starts: &Terms, durations: &Terms) -> impl Iterator<Item = Task> {
        let pairs = self.variables.exprs(starts).zip(self.variables.exprs(durations));
        pairs.map(|(start, duration)| Task::new(start, duration))
    }
}

fn truth(holds: bool) -> Constraint {
    Expr::from(i64::from(holds)).equals(1).into()
}

fn constants(terms: &[Term]) -> impl Iterator<Item = i64> {
    terms.iter().filter_map(|term| term.constant())
}

fn compare(left: Expr, comparison: Comparison, right: Expr) -> Condition {
    match comparison {
        Comparison::Eq => left.equals(right),
        Comparison::Ne => left.differs_from(right),
        Comparison::Le => left.at_most(right),
        Comparison::Lt => left.less_than(right),
    }
}

fn automaton(symbols: usize, next: &[Term], start: i64, accepting: &Domain) -> Automaton {
    let live = constants(next).enumerate().filter(|&(_, to)| to != 0);
    let transitions =
        live.map(|(at, to)| (at / symbols + 1, (at % symbols + 1) as i64, to as usize));
    Automaton::new(start as usize, transitions, accepting.iter().map(|state| state as usize))
}
