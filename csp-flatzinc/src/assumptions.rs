//! The unsatisfiable core that MiniZinc's `assume` asks for.

use std::collections::BTreeSet;

use anyhow::Result;
use csp_core::CancelHandle;
use csp_core::explain::Explanation;

use crate::floats::Floats;
use crate::printer::print_line;
use crate::program::{ASSUME, Program, Value};
use crate::ranges::Ranges;
use crate::translate::{Settings, state};

/// For a program without solutions: takes its assumptions out, and names some that cannot all hold.
pub fn print_core(program: &mut Program, floats: &Floats, cancel: &CancelHandle) -> Result<()> {
    let mut assumed = BTreeSet::new();
    for item in program.constraints.extract_if(.., |item| item.predicate == ASSUME) {
        if let [Value::Array(_, terms)] = &item.arguments[..] {
            assumed.extend(terms.iter().filter_map(|term| term.variable()));
        }
    }
    if assumed.is_empty() {
        return Ok(());
    }
    program.asked.extend(&assumed);
    let core = minimal_core(program, floats, &assumed, cancel)?.unwrap_or(Vec::from_iter(assumed));
    let names = Vec::from_iter(core.into_iter().map(|index| program.variables[index].name));
    print_line(&format!("%%%mzn-core: [{}]", names.join(", ")));
    Ok(())
}

/// `None` if no part of the assumptions is proved to be a core.
fn minimal_core(
    program: &Program,
    floats: &Floats,
    assumed: &BTreeSet<usize>,
    cancel: &CancelHandle,
) -> Result<Option<Vec<usize>>> {
    // The bounds that were searched may have followed from the assumptions.
    let ranges = Ranges::new(program, floats, true)?;
    if !ranges.open.is_empty() {
        return Ok(None);
    }
    let ranges = &ranges.domains(program, None);
    let settings = Settings { ranges, is_all_plumbing: true, ..Settings::default() };
    let (mut model, variables, rest) = state(program, settings)?;
    let post = |&index: &usize| (model.post(variables.int(index).equals(1)).id(), index);
    let posted: Vec<_> = assumed.iter().map(post).collect();
    let Ok(Explanation::Conflict(conflict)) =
        model.explainer().background(rest).cancel_on(cancel).conflict()
    else {
        return Ok(None);
    };
    let members = Vec::from_iter(conflict.members.iter().flat_map(|it| &it.constraints));
    Ok(Some(posted.iter().filter(|it| members.contains(&&it.0)).map(|it| it.1).collect()))
}
