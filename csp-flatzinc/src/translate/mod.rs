//! From a [`Program`] to a compiled problem and a way to search it.

mod arguments;
mod builtins;
mod globals;
mod graphs;
mod layout;
mod search;
mod variables;

use std::collections::BTreeSet;

use csp_core::{ConstraintId, Domain, IntVar, Model, Problem};

use crate::error::{InputError, Result, excerpt};
use crate::format::Format;
use crate::names::{Names, constraint_name};
use crate::program::{Constraint, Goal, Guard, Program, Term};
use arguments::Arguments;
pub use layout::Layout;
pub use search::{Objective, Strategy};
pub use variables::Variables;

/// All that solving needs.
pub struct Instance {
    pub problem: Problem,
    pub variables: Variables,
    pub format: Format<IntVar>,
    pub objective: Option<Objective>,
    pub strategy: Strategy,
    pub model: Model,
    /// The constraints that no explanation lists. Like `layout`, empty unless there are names.
    pub plumbing: Vec<ConstraintId>,
    pub layout: Layout,
}

#[derive(Clone, Copy, Default)]
pub struct Settings<'a> {
    /// Names cost time and memory, so most runs have none.
    pub names: Option<&'a Names>,
    pub free_search: bool,
    /// By variable: what replaces the domain of one that was declared without bounds.
    pub ranges: &'a [Option<Domain>],
    /// Whether some of those ranges were only assumed.
    pub has_assumed_bounds: bool,
    /// Whether only such a range keeps the objective from improving for ever.
    pub is_objective_unlimited: bool,
    /// An objective that every solution must improve on.
    pub to_beat: Option<i64>,
    /// If given, just the constraints of these names and the plumbing are stated.
    pub only: Option<&'a BTreeSet<String>>,
    /// Whether no explanation is to list any of the program's constraints.
    pub is_all_plumbing: bool,
}

pub fn translate(program: &Program, settings: Settings) -> anyhow::Result<Instance> {
    let (mut model, variables, plumbing) = state(program, settings)?;
    let layout = settings.names.map(|names| Layout::new(program, names, &variables, &mut model));
    let objective = Objective::new(program.goal, &variables, &mut model);
    match model.compile() {
        Ok(problem) => Ok(Instance {
            problem,
            format: Format::new(&program.outputs, |index| variables.int(index)),
            objective,
            strategy: Strategy::new(program, &variables, objective, settings),
            variables,
            model,
            plumbing,
            layout: layout.unwrap_or_default(),
        }),
        // Only with names can the error point to a line.
        Err(_) if settings.names.is_none() => {
            translate(program, Settings { names: Some(&Names::new(program)), ..settings })
        }
        Err(error) => Err(error.into()),
    }
}

/// The program as a model, with its variables and its [plumbing](Instance::plumbing).
pub fn state(
    program: &Program,
    settings: Settings,
) -> Result<(Model, Variables, Vec<ConstraintId>)> {
    let mut model = Model::new();
    let variables = Variables::new(program, settings.ranges, &mut model);
    let mut plumbing = Vec::new();
    for item in &program.constraints {
        if item.coercion().is_some_and(|(boolean, integer)| variables.are_one(boolean, integer)) {
            continue;
        }
        let is_left_out = |only: &BTreeSet<_>| !only.contains(&constraint_name(item.origin));
        if settings.only.is_some_and(is_left_out) && !is_plumbing(item, program) {
            continue;
        }
        let posted = model.post(build(item, &variables)?);
        if settings.is_all_plumbing {
            plumbing.push(posted.id());
        } else if settings.names.is_some() {
            let id = posted.named(constraint_name(item.origin)).id();
            plumbing.extend(is_plumbing(item, program).then_some(id));
        }
    }
    let improves = match (program.goal, settings.to_beat) {
        (Goal::Minimize(term), Some(best)) => Some(variables.expr(term).less_than(best)),
        (Goal::Maximize(term), Some(best)) => Some(variables.expr(term).greater_than(best)),
        _ => None,
    };
    if let Some(improves) = improves {
        model.post(improves).named("the best solution so far");
    }
    Ok((model, variables, plumbing))
}

fn build(item: &Constraint, variables: &Variables) -> Result<csp_core::Constraint> {
    let mut arguments = Arguments::new(&item.arguments, variables);
    let plain = || builtins::function(item.predicate).or_else(|| globals::global(item.predicate));
    let built = if let Some(condition) = builtins::condition(item.predicate) {
        let is_sure = item.guard.term() == Some(Term::Constant(1));
        condition(&mut arguments, if is_sure { Guard::Always } else { item.guard })
    } else if let (Guard::Always, Some(builder)) = (item.guard, plain()) {
        builder(&mut arguments)
    } else {
        let name = excerpt(item.origin.predicate());
        let advice = "was the model compiled with `minizinc --solver csp`?";
        let cause = format!("unknown predicate `{name}`; {advice}");
        return Err(InputError::new(item.origin.line, cause));
    };
    let built = built.and_then(|built| arguments.finish().map(|()| built));
    Ok(built.map_err(|need| item.origin.needs(&need))?.with_consistency(item.consistency))
}

/// Whether the constraint only gives a value to a helper that MiniZinc introduced for a condition.
fn is_plumbing(constraint: &Constraint, program: &Program) -> bool {
    let helper = constraint.guard.term().and_then(Term::variable);
    helper.map(|index| &program.variables[index]).is_some_and(|it| it.introduced && it.defined)
}
