//! The block of statistics that `-s` asks for.

use std::fmt::Display;
use std::time::Duration;

use crate::floats::Floats;
use crate::printer::print_line;
use crate::program::{Program, Type};
use crate::search::Findings;

pub fn print(
    program: &Program,
    floats: &Floats,
    loading: Duration,
    found: &Findings,
    is_proved: bool,
) {
    let effort = found.statistics;
    // A clue that was put back for the wording is on no line of the file.
    let declared = || program.variables.iter().filter(|variable| variable.line > 0);
    let count = |kind| declared().filter(|variable| variable.kind == kind).count();
    let seconds = |time: Duration| format!("{:.6}", time.as_secs_f64());
    line("initTime", seconds(loading));
    line("solveTime", seconds(effort.elapsed));
    line("engine", format_args!("\"{}\"", effort.engine));
    if let Some(split) = effort.split {
        line("split", format_args!("\"{split:016x}\""));
    }
    if found.summary.is_none() {
        line("solutions", effort.solutions);
    }
    let unscaled = |value: i64| match floats.objective_scale {
        Some(scale) => format!("{:?}", value as f64 / scale as f64),
        None => value.to_string(),
    };
    if let Some(best) = found.objective() {
        line("objective", unscaled(best));
    }
    if let Some(bound) = if is_proved { found.objective() } else { effort.bound } {
        line("objectiveBound", unscaled(bound));
    }
    line("variables", declared().count());
    line("intVariables", count(Type::Int));
    line("boolVariables", count(Type::Bool));
    line("propagators", program.constraints.len());
    line("propagations", effort.propagations);
    line("nodes", effort.nodes);
    line("failures", effort.failures);
    line("restarts", effort.restarts);
    line("nogoods", effort.nogoods);
    line("peakDepth", effort.peak_depth);
    print_line("%%%mzn-stat-end");
}

fn line(name: &str, value: impl Display) {
    print_line(&format!("%%%mzn-stat: {name}={value}"));
}
