//! From a [`Program`] to a compiled problem and a way to search it.

mod arguments;
mod builtins;
mod folding;
pub mod globals;
mod graphs;
mod layout;
mod search;
mod settings;
mod variables;

use std::collections::BTreeSet;

use csp_core::{Condition, ConstraintId, Domain, IntVar, Model, Problem};

pub use self::settings::Settings;
use crate::error::{InputError, Result, excerpt};
use crate::format::Format;
use crate::names::{Names, constraint_name};
use crate::program::{Constraint, Goal, Guard, Program, Term, Type, Variable, is_bounded};
use arguments::Arguments;
pub use folding::named;
pub use layout::Layout;
pub use search::{Objective, Strategy};
use variables::Handle;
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

pub fn translate(program: &Program, settings: Settings) -> anyhow::Result<Instance> {
    let (mut model, variables, plumbing) = state(program, settings)?;
    let layout = settings.names.map(|names| Layout::new(program, names, &variables, &mut model));
    let objective = Objective::new(program.goal, &variables, &mut model);
    let compiled = if settings.names.is_some() {
        model.compile()
    } else {
        let is_named = folding::named(program).into_iter().zip(&program.variables);
        let kept = is_named.enumerate().filter(|(_, it)| it.0 || !is_bounded(&it.1.domain));
        model.compile_keeping(kept.map(|(index, _)| variables.int(index)))
    };
    match compiled {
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
    let is_named = folding::named(program);
    let plan =
        folding::plan(program, &is_named, settings.names.is_some() || settings.only.is_some());
    let number = |(index, variable): (usize, &Variable)| {
        let is_free = variable.introduced && !variable.defined && !is_named[index];
        variable.domain.value().filter(|_| is_free).map(|value| (index, value))
    };
    let numbers = Vec::from_iter(program.variables.iter().enumerate().filter_map(number));
    let folded = plan.iter().map(|it| it.0).chain(numbers.iter().map(|it| it.0));
    let mut variables = Variables::new(program, settings.ranges, folded, &mut model);
    let is_planned =
        BTreeSet::from_iter(plan.iter().map(|it| it.0).filter(|_| !numbers.is_empty()));
    for (index, value) in numbers.into_iter().filter(|it| !is_planned.contains(&it.0)) {
        variables.fold(index, Handle::Number(value.into()));
    }
    let mut plumbing = Vec::new();
    let mut post = |item: &Constraint, constraint: csp_core::Constraint, is_plumbing: bool| {
        let is_left_out = |only: &BTreeSet<_>| !only.contains(&constraint_name(item.origin));
        if is_plumbing || !settings.only.is_some_and(is_left_out) {
            let posted = model.post(constraint.with_consistency(item.consistency));
            if settings.is_all_plumbing {
                plumbing.push(posted.id());
            } else if settings.names.is_some() {
                let id = posted.named(constraint_name(item.origin)).id();
                plumbing.extend(is_plumbing.then_some(id));
            }
        }
    };
    let mut is_folded = vec![false; program.constraints.len()];
    for (index, place) in plan {
        let item = &program.constraints[place];
        let (handle, demand) = fold(item, &program.variables[index].domain, &variables)?;
        variables.fold(index, handle);
        demand.into_iter().for_each(|demand| post(item, demand.into(), false));
        is_folded[place] = true;
    }
    for (item, _) in program.constraints.iter().zip(is_folded).filter(|it| !it.1) {
        if !item.coercion().is_some_and(|(boolean, integer)| variables.are_one(boolean, integer)) {
            post(item, build(item, &variables)?, is_plumbing(item, program));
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

/// Takes all of an item's arguments.
fn read<T>(
    item: &Constraint,
    variables: &Variables,
    take: impl FnOnce(&mut Arguments) -> arguments::Result<T>,
) -> Result<T> {
    let mut arguments = Arguments::new(&item.arguments, variables);
    let taken = take(&mut arguments).and_then(|taken| arguments.finish().map(|()| taken));
    taken.map_err(|need| item.origin.needs(&need))
}

/// What the variable that an item computes stands for, and what its domain then demands.
fn fold(
    item: &Constraint,
    domain: &Domain,
    variables: &Variables,
) -> Result<(Handle, Option<Condition>)> {
    let number =
        match (item.guard, builtins::condition(item.predicate), builtins::function(item.predicate))
        {
            (Guard::Iff(_), Some(condition), _) => {
                // As a number it is one shared node, however often it is used.
                return Ok((Handle::Truth(read(item, variables, condition)?.shared()), None));
            }
            (.., Some(function)) => {
                read(item, variables, |a| a.result(function.result).and((function.build)(a)))?
            }
            _ => match folding::own_sign(item) {
                // The variable itself is still 0.
                Some(sign) => read(item, variables, |a| {
                    Ok((builtins::linear(a, Type::Int)? - a.int()?) * -sign)
                })?,
                None => read(item, variables, |a| {
                    a.result((1, Type::Bool)).and(Ok(1 - a.scalar(Type::Bool)?))
                })?,
            },
        };
    let is_free = item.coercion().is_some() && domain.contains(0) && domain.contains(1);
    let demand = (!is_free).then(|| number.clone().is_in(domain));
    Ok((Handle::Number(number), demand))
}

fn build(item: &Constraint, variables: &Variables) -> Result<csp_core::Constraint> {
    if let Some(condition) = builtins::condition(item.predicate) {
        return Ok(guarded(read(item, variables, condition)?, item.guard, variables));
    }
    match (item.guard, builtins::function(item.predicate), globals::global(item.predicate)) {
        (Guard::Always, Some(function), _) => read(item, variables, |a| {
            let result = a.result(function.result);
            Ok((function.build)(a)?.equals(result?).into())
        }),
        (Guard::Always, _, Some(global)) => read(item, variables, global),
        _ => {
            let name = excerpt(item.origin.predicate());
            let advice = "was the model compiled with `minizinc --solver csp`?";
            let cause = format!("unknown predicate `{name}`; {advice}");
            Err(InputError::new(item.origin.line, cause))
        }
    }
}

fn guarded(condition: Condition, guard: Guard, variables: &Variables) -> csp_core::Constraint {
    match (guard, guard.term().and_then(|term| variables.literal(term))) {
        (Guard::Always | Guard::Iff(Term::Constant(1)) | Guard::If(Term::Constant(1)), _) => {
            condition.into()
        }
        (Guard::Iff(Term::Constant(_)), _) => (!condition).into(),
        (Guard::Iff(_), Some(literal)) => literal.iff(condition),
        (Guard::If(_), Some(literal)) => literal.implies(condition),
        (Guard::Iff(term), None) => variables.truth(term).iff(condition).into(),
        (Guard::If(term), None) => variables.truth(term).implies(condition).into(),
    }
}

/// Whether the constraint only gives a value to a helper that MiniZinc introduced for a condition.
fn is_plumbing(constraint: &Constraint, program: &Program) -> bool {
    let helper = constraint.guard.term().and_then(Term::variable);
    helper.map(|index| &program.variables[index]).is_some_and(|it| it.introduced && it.defined)
}
