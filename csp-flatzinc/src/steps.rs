//! `--steps`.

use anyhow::Result;
use csp_core::setting::{Impasse, Setter};

use crate::debug::trace_options;
use crate::options::Options;
use crate::printer::print_line;
use crate::program::Program;
use crate::translate::Instance;
use crate::watchdog::Watchdog;

/// Says in comments how the output variables follow from the constraints and any `optimum`.
/// The steps then replace the search in the trace.
pub fn print(
    program: &Program,
    instance: &Instance,
    optimum: Option<i64>,
    options: &Options,
    watchdog: &Watchdog,
) -> Result<()> {
    let outputs = program.outputs.iter().flat_map(|output| output.terms.iter());
    let answer = outputs.filter_map(|term| term.variable()).map(|it| instance.variables.int(it));
    let mut setter = Setter::new(&instance.model, answer)?;
    let clue = instance.objective.map(|objective| objective.variable).zip(optimum);
    if let Some(optimum) = optimum {
        print_line(&format!("% These steps take it as known that the objective is {optimum}."));
    }
    let text = match setter.puzzle(clue)?.cancel_on(&watchdog.hand_over()).walkthrough() {
        Ok(walkthrough) => {
            if let Some(path) = options.trace.path() {
                let mut layout = trace_options(instance, options);
                layout.title = "Walk-through".into();
                walkthrough.write_trace(path, &layout)?;
            }
            walkthrough.to_string()
        }
        Err(Impasse::Stopped(status)) => {
            format!("No steps: {}.", Impasse::Stopped(watchdog.reason(status)))
        }
        Err(impasse) => format!("No steps: {impasse}."),
    };
    text.lines().for_each(|line| print_line(&format!("% {line}")));
    Ok(())
}
