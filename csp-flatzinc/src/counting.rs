//! `--count` and `--candidates`: what holds of all solutions, without printing any.

use csp_core::{BigUint, Domain, IntVar, Solver, Statistics};

use crate::options::Options;
use crate::printer::print_line;
use crate::program::{Term, Type};
use crate::shown::Shown;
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
    shown: &[Shown],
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
        let values = |var: IntVar, shown: &Shown| listed(&outcome.value[var], shown);
        let candidates = lines(shown, variables, &values, "");
        return Summary { count: None, candidates, is_complete, statistics };
    }
    let outcome = solver.frequencies();
    let (is_complete, statistics, total) =
        (outcome.is_complete(), outcome.statistics, outcome.value.total());
    let values = |var, shown: &Shown| {
        let counts = outcome.value.values(var).into_iter();
        counts.map(|(value, count)| format!("{}: {count}", text(value, shown))).collect()
    };
    let candidates = lines(shown, variables, &values, &format!(": {total}"));
    Summary { count: Some(total.clone()), candidates, is_complete, statistics }
}

/// Comments such as `% x[2] in {1, 4}`, which MiniZinc passes on.
fn lines(
    shown: &[Shown],
    variables: &Variables,
    values: &dyn Fn(IntVar, &Shown) -> Vec<String>,
    suffix_of_constants: &str,
) -> Vec<String> {
    let line = |shown: &Shown| {
        let values = match shown.term {
            Term::Constant(value) => vec![text(value, shown) + suffix_of_constants],
            Term::Variable(index) | Term::Not(index) => values(variables.int(index), shown),
        };
        format!("% {} in {{{}}}", shown.name, values.join(", "))
    };
    shown.iter().filter(|shown| shown.kind != Type::Float).map(line).collect()
}

fn listed(values: &Domain, shown: &Shown) -> Vec<String> {
    let absent = shown.absent.filter(|&absent| values.contains(absent));
    let first = absent.map_or(i64::MIN, |absent| absent + 1);
    let present = values.intersection(&(first..=i64::MAX).into());
    let items = present.ranges().flat_map(|run| match run.end().abs_diff(*run.start()) {
        LONGEST_LIST.. if shown.members.is_empty() => {
            vec![format!("{}..{}", run.start(), run.end())]
        }
        _ => run.map(|value| text(value, shown)).collect(),
    });
    absent.map(|absent| text(absent, shown)).into_iter().chain(items).collect()
}

fn text(value: i64, shown: &Shown) -> String {
    match shown.kind {
        _ if shown.absent == Some(value) => "<>".to_owned(),
        Type::Bool => (value == 1).to_string(),
        _ => {
            let member = usize::try_from(value - 1).ok().and_then(|at| shown.members.get(at));
            member.map_or_else(|| value.to_string(), ToString::to_string)
        }
    }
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
            // With `--json-stream` MiniZinc parses the value, and its integers have 64 bits.
            let quote = if i64::try_from(count).is_ok() { "" } else { "\"" };
            print_line(&format!("%%%mzn-stat: solutions={quote}{count}{quote}\n%%%mzn-stat-end"));
        }
    }
}
