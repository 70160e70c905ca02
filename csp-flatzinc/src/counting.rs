//! `--count` and `--candidates`: what holds of all solutions, without printing any.

use csp_core::{BigUint, Domain, IntVar, Solver, Statistics};

use crate::names::shown_terms;
use crate::options::Options;
use crate::printer::print_line;
use crate::program::{Program, Term, Type};
use crate::translate::Variables;

/// A run of more values than a sudoku has is written as a range.
const LONGEST_LIST: u64 = 9;

pub struct Summary {
    count: Option<BigUint>,
    /// A line for each output variable.
    candidates: Vec<String>,
    pub is_complete: bool,
    pub statistics: Statistics,
}

/// `solver` is projected on the output.
pub fn summarise(
    solver: Solver,
    program: &Program,
    variables: &Variables,
    options: &Options,
) -> Summary {
    if !options.candidates {
        let outcome = solver.count_exact();
        let (is_complete, statistics) = (outcome.is_complete(), outcome.statistics);
        return Summary {
            count: Some(outcome.value),
            candidates: Vec::new(),
            is_complete,
            statistics,
        };
    }
    if !options.count {
        let outcome = solver.candidates();
        let (is_complete, statistics) = (outcome.is_complete(), outcome.statistics);
        let values = |var: IntVar, kind| listed(&outcome.value[var], kind);
        let candidates = lines(program, variables, &values, "");
        return Summary { count: None, candidates, is_complete, statistics };
    }
    let outcome = solver.frequencies();
    let (is_complete, statistics, total) =
        (outcome.is_complete(), outcome.statistics, outcome.value.total());
    let values = |var, kind| {
        let counts = outcome.value.values(var).into_iter();
        counts.map(|(value, count)| format!("{}: {count}", text(value, kind))).collect()
    };
    let candidates = lines(program, variables, &values, &format!(": {total}"));
    Summary { count: Some(total.clone()), candidates, is_complete, statistics }
}

/// Comments such as `% x[2] in {1, 4}`, which MiniZinc passes on.
fn lines(
    program: &Program,
    variables: &Variables,
    values: &dyn Fn(IntVar, Type) -> Vec<String>,
    suffix_of_constants: &str,
) -> Vec<String> {
    let line = |(name, kind, term): (String, Type, Term)| {
        let values = match term {
            Term::Constant(value) => vec![text(value, kind) + suffix_of_constants],
            Term::Variable(index) | Term::Not(index) => values(variables.int(index), kind),
        };
        format!("% {name} in {{{}}}", values.join(", "))
    };
    shown_terms(program).into_iter().filter(|it| it.1 != Type::Float).map(line).collect()
}

fn listed(values: &Domain, kind: Type) -> Vec<String> {
    let items = values.ranges().flat_map(|run| match run.end().abs_diff(*run.start()) {
        LONGEST_LIST.. => vec![format!("{}..{}", run.start(), run.end())],
        _ => run.map(|value| text(value, kind)).collect(),
    });
    items.collect()
}

fn text(value: i64, kind: Type) -> String {
    if kind == Type::Bool { (value == 1).to_string() } else { value.to_string() }
}

impl Summary {
    /// A count of 0 is an answer like any other.
    pub fn is_count(&self) -> bool {
        self.count.is_some()
    }

    /// Prints all but the verdict. Unless that is proved, nothing may pass for the whole answer.
    pub fn print(&self, is_proved: bool) {
        let has_solutions = self.statistics.solutions > 0;
        if has_solutions && !is_proved {
            print_line(&match &self.count {
                Some(count) => format!("% incomplete: there are at least {count} solutions"),
                None => "% incomplete: there may be other values too".to_owned(),
            });
        }
        self.candidates.iter().filter(|_| has_solutions).for_each(|line| print_line(line));
        if let Some(count) = self.count.as_ref().filter(|_| is_proved) {
            print_line(&format!("%%%mzn-stat: solutions={count}\n%%%mzn-stat-end"));
        }
    }
}
