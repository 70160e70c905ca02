//! `--count` and `--candidates`: what holds of all solutions, without printing any.

use csp_core::{BigUint, IntVar, Solver, Statistics};

use crate::names::shown_terms;
use crate::options::Options;
use crate::printer::print_line;
use crate::program::{Program, Term, Type};
use crate::translate::Variables;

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
        let values =
            |var: IntVar| outcome.value[var].iter().map(|it| (it, String::new())).collect();
        let candidates = lines(program, variables, &values, "");
        return Summary { count: None, candidates, is_complete, statistics };
    }
    let outcome = solver.frequencies();
    let (is_complete, statistics, total) =
        (outcome.is_complete(), outcome.statistics, outcome.value.total());
    let values = |var| {
        outcome.value.values(var).iter().map(|(it, count)| (*it, format!(": {count}"))).collect()
    };
    let candidates = lines(program, variables, &values, &format!(": {total}"));
    Summary { count: Some(total.clone()), candidates, is_complete, statistics }
}

/// Comments such as `% x[2] in {1, 4}`, which MiniZinc passes on. Each value comes with a suffix.
fn lines(
    program: &Program,
    variables: &Variables,
    values: &dyn Fn(IntVar) -> Vec<(i64, String)>,
    suffix_of_constants: &str,
) -> Vec<String> {
    let line = |(name, kind, term): (String, Type, Term)| {
        let values = match term {
            Term::Constant(value) => vec![(value, suffix_of_constants.to_owned())],
            Term::Variable(index) | Term::Not(index) => values(variables.int(index)),
        };
        let text = |(value, suffix): &(i64, String)| match kind {
            Type::Bool => format!("{}{suffix}", *value == 1),
            _ => format!("{value}{suffix}"),
        };
        format!("% {name} in {{{}}}", values.iter().map(text).collect::<Vec<_>>().join(", "))
    };
    shown_terms(program).into_iter().filter(|it| it.1 != Type::Float).map(line).collect()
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
