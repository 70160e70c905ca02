//! The block of statistics that `-s` asks for.

use std::fmt::Display;
use std::time::Duration;

use crate::load::Size;
use crate::printer::print_line;
use crate::solve::Summary;

pub fn print(size: Size, loading: Duration, summary: &Summary) {
    let Summary { is_complete, best, statistics: effort } = summary;
    let seconds = |time: Duration| format!("{:.6}", time.as_secs_f64());
    line("initTime", seconds(loading));
    line("solveTime", seconds(effort.elapsed));
    line("engine", format_args!("\"{}\"", effort.engine));
    if let Some(split) = effort.split {
        line("split", format_args!("\"{split:016x}\""));
    }
    line("solutions", effort.solutions);
    if let Some(best) = best {
        line("objective", best);
        if *is_complete {
            line("objectiveBound", best);
        }
    }
    line("variables", size.integers + size.booleans);
    line("intVariables", size.integers);
    line("boolVariables", size.booleans);
    line("propagators", size.constraints);
    line("propagations", effort.propagations);
    line("nodes", effort.nodes);
    line("failures", effort.failures);
    line("restarts", effort.restarts);
    line("peakDepth", effort.peak_depth);
    print_line("%%%mzn-stat-end");
}

fn line(name: &str, value: impl Display) {
    print_line(&format!("%%%mzn-stat: {name}={value}"));
}
