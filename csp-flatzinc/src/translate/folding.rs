//! Finds the variables that only stand for an expression, so that the engine gets that in their place.

use super::builtins;
use crate::program::{Annotation, Constraint, Goal, Guard, Program, Term, Type, Value, is_bounded};

/// Each item is shown with all that is folded into it, so a long chain is cut into pieces this deep.
const MAX_SHOWN_DEPTH: u32 = 12;

/// By variable: whether a question or an answer names it.
pub fn named(program: &Program) -> Vec<bool> {
    let mut is_named = vec![false; program.variables.len()];
    let mut name = |term: Term| term.variable().into_iter().for_each(|it| is_named[it] = true);
    program.outputs.iter().flat_map(|output| output.terms.iter()).for_each(|&term| name(term));
    (program.behind_floats.iter().chain(&program.asked)).for_each(|&it| name(Term::Variable(it)));
    if let Goal::Minimize(term) | Goal::Maximize(term) = program.goal {
        name(term);
    }
    let mut pending = Vec::from_iter(&program.search);
    while let Some(annotation) = pending.pop() {
        match annotation {
            Annotation::Call(_, parts) | Annotation::List(parts) => pending.extend(parts),
            Annotation::Value(value) => value.terms().iter().for_each(|&term| name(term)),
            _ => {}
        }
    }
    is_named
}

/// For an equation that is marked as computing a variable: the coefficient of that, if it is ±1.
pub fn own_sign(item: &Constraint) -> Option<i64> {
    let ("int_lin_eq", Guard::Always, [weights, terms, _]) =
        (item.predicate, item.guard, &item.arguments[..])
    else {
        return None;
    };
    let place =
        terms.terms().iter().position(|&term| Some(term) == item.defines.map(Term::Variable))?;
    weights.terms().get(place)?.constant().filter(|sign| matches!(sign, 1 | -1))
}

/// The variable that an item computes from its others.
fn result(item: &Constraint) -> Option<usize> {
    let term = match (item.guard, builtins::function(item.predicate)) {
        (Guard::Iff(guard), _) => builtins::condition(item.predicate).map(|_| guard)?,
        (Guard::Always, Some(function)) => match item.arguments.get(function.result.0)? {
            &Value::Scalar(kind, term) if kind == function.result.1 => term,
            _ => return None,
        },
        (Guard::Always, None) if item.predicate == "bool_not" => {
            item.defines
                .map(Term::Variable)
                .filter(|it| item.arguments.last().is_some_and(|last| last.terms() == [*it]))?
        }
        _ => own_sign(item).and(item.defines).map(Term::Variable)?,
    };
    let Term::Variable(index) = term else { return None };
    (item.variables().filter(|&it| it == index).count() == 1).then_some(index)
}

/// The variables to fold, each with the place of the item that defines it and after those that it
/// is made of. `keeps_own` is for showing the model: the modeller's own variables stay.
pub fn plan(program: &Program, is_named: &[bool], keeps_own: bool) -> Vec<(usize, usize)> {
    let mut definitions = vec![None; program.variables.len()];
    // By variable: how many sums and comparisons have it.
    let mut comparisons = vec![0_u32; program.variables.len()];
    for (place, item) in program.constraints.iter().enumerate() {
        if builtins::condition(item.predicate).is_some() {
            item.variables().for_each(|index| comparisons[index] += 1);
        }
        // Bounds are inferred for declared variables.
        let is_open = |index: usize| !is_bounded(&program.variables[index].domain);
        let Some(index) = result(item).filter(|_| !item.variables().any(is_open)) else { continue };
        let variable = &program.variables[index];
        let is_marked = item.defines == Some(index);
        let is_derived = is_marked
            || (definitions[index].is_none()
                && (variable.introduced || variable.kind == Type::Bool));
        if is_derived && !is_named[index] && (variable.introduced || !keeps_own) {
            definitions[index] = Some(place);
        }
    }
    // A sum that several comparisons share is cheaper as a variable than written out in each.
    for (index, definition) in definitions.iter_mut().enumerate() {
        definition.take_if(|&mut place| {
            let item = &program.constraints[place];
            own_sign(item).is_some() && item.variables().nth(2).is_some() && comparisons[index] > 2
        });
    }
    let mut plan = ordered(program, definitions);
    if keeps_own {
        let mut depths = vec![0; program.variables.len()];
        plan.retain(|&(index, place)| {
            let depth = program.constraints[place].variables().map(|it| depths[it] + 1).max();
            depths[index] = depth.filter(|&it| it <= MAX_SHOWN_DEPTH).unwrap_or(0);
            depths[index] > 0
        });
    }
    plan
}

/// Of definitions that go round in a circle, one is left out.
fn ordered(program: &Program, mut definitions: Vec<Option<usize>>) -> Vec<(usize, usize)> {
    let (mut order, mut is_begun) = (Vec::new(), vec![false; definitions.len()]);
    // Each variable, and whether those that it is made of have had their turn.
    let mut pending = Vec::from_iter((0..definitions.len()).rev().map(|index| (index, false)));
    while let Some((index, is_ready)) = pending.pop() {
        let Some(place) = definitions[index] else { continue };
        if is_ready || std::mem::replace(&mut is_begun[index], true) {
            definitions[index] = None;
            order.extend(is_ready.then_some((index, place)));
        } else {
            pending.push((index, true));
            let parts = program.constraints[place].variables().filter(|&it| it != index);
            pending.extend(parts.map(|part| (part, false)));
        }
    }
    order
}
