//! `--explain`.

use anyhow::Result;
use csp_core::explain::{Explanation, MinimalConflict};
use csp_core::{CancelHandle, Domain};

use crate::names::Names;
use crate::printer::print_line;
use crate::program::{Program, bounds_of, is_bounded};
use crate::ranges::Ranges;
use crate::translate::{Instance, Settings, state, translate};

/// The magnitudes to which integers without bounds are loosened in turn. The steps are short, since
/// the arithmetic may overflow at any of them.
const SLACKS: [i64; 6] = [1 << 20, i32::MAX as i64, 1 << 40, 1 << 50, 1 << 60, Domain::MAX];

/// Says in comments why there is no solution. The explainer takes the range of an integer without
/// bounds as declared, so the range is widened for as long as the conflict may rest on it.
pub fn print(
    program: &Program,
    names: Option<&Names>,
    ranges: &Ranges,
    instance: &Instance,
    cancel: &CancelHandle,
) -> Result<()> {
    let mut explanation = explain(instance, cancel)?;
    let (mut slack, mut is_assumed) = (ranges.slack(), false);
    let has_unbounded = program.variables.iter().any(|variable| !is_bounded(&variable.domain));
    while let Explanation::Conflict(conflict) = &explanation {
        is_assumed = has_unbounded && !is_enough(slack, program, conflict)?;
        let Some(wider) = SLACKS.into_iter().find(|&it| is_assumed && it > slack) else { break };
        let ranges = &ranges.domains(program, Some(wider));
        // The program was translated before, so only an overflow can go wrong.
        let Ok(loose) = translate(program, Settings { names, ranges, ..Settings::default() })
        else {
            break;
        };
        let next = explain(&loose, cancel)?;
        let Explanation::Conflict(found) = &next else { break };
        if !found.is_minimal && !is_enough(wider, program, found)? {
            break;
        }
        (explanation, slack) = (next, wider);
    }

    for line in explanation.to_string().lines() {
        print_line(format!("% {line}").trim_end());
    }
    if is_assumed {
        print_line(&format!(
            "% This assumes that the integers without bounds lie within about ±{slack}. \
             Beyond that, other constraints may be part of the conflict."
        ));
    }
    if matches!(explanation, Explanation::Conflict(conflict) if conflict.members.is_empty()) {
        print_line("% Pass -g to MiniZinc, or it folds simple constraints into the domains.");
    }
    Ok(())
}

fn explain(instance: &Instance, cancel: &CancelHandle) -> Result<Explanation> {
    let explainer = instance.model.explainer().background(instance.plumbing.iter().copied());
    Ok(explainer.cancel_on(cancel).conflict()?)
}

/// Whether the members of the conflict, if they had any solution, would have one within `slack`.
fn is_enough(slack: i64, program: &Program, conflict: &MinimalConflict) -> Result<bool> {
    let names = conflict.members.iter().map(|member| member.name.clone()).collect();
    let (model, variables, _) =
        state(program, Settings { only: Some(&names), ..Settings::default() })?;
    let bounds = model.bounds();
    let fits = |end: i64| match end {
        i64::MIN | i64::MAX => bounds.reach(0).is_some_and(|reach| reach <= slack),
        _ => end.abs() <= slack,
    };
    let unbounded = program.variables.iter().enumerate().filter(|it| !is_bounded(&it.1.domain));
    let mut spans = unbounded.filter_map(|(index, _)| bounds_of(bounds.get(variables.int(index))?));
    Ok(spans.all(|(min, max)| fits(min) && fits(max)))
}
