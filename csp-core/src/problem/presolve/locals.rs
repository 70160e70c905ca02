//! Does away with a variable that no question is about and that few statements have, by saying
//! that they hold for one of its values. `h[at] = v` for some `at` is "one of `h` is `v`".

use super::rewrite::replace;
use super::tabulate::Tabulator;
use crate::constraints::Rule;
use crate::problem::graph::{Graph, Slot, Statement, Sum, negation, slots, union};
use crate::terms::{Function, Link, Map, Relation, Test, by_key};

/// The most values of the variable, and the most operands that it reaches. Each value copies them.
const MAX_VALUES: u64 = 64;
const MAX_OPERANDS: usize = 128;
/// Operands copied, in all and for each statement.
const BASE_EFFORT: usize = 1 << 18;
const EFFORT_PER_STATEMENT: usize = 16;

/// Which local variables something depends on.
#[derive(Clone, Copy, PartialEq)]
enum Locals {
    None,
    One(Slot),
    Several,
}

fn among(slots: impl Iterator<Item = Slot>, locals: &[Locals]) -> Locals {
    slots.fold(Locals::None, |all, slot| match (all, locals[slot.index()]) {
        (Locals::None, only) | (only, Locals::None) => only,
        (a, b) if a == b => a,
        _ => Locals::Several,
    })
}

/// `is_kept` is by variable.
pub(super) fn eliminate(
    graph: &mut Graph,
    statements: &mut Vec<Statement>,
    is_kept: &[bool],
    tabulator: &mut Tabulator,
) {
    let of_var = |(slot, &is_kept): (Slot, &bool)| match graph.domain(slot).len() {
        2..=MAX_VALUES if !is_kept => Locals::One(slot),
        _ => Locals::None,
    };
    let mut locals = Vec::from_iter((0..).map(Slot).zip(is_kept).map(of_var));
    if locals.iter().all(|&it| it == Locals::None) {
        return;
    }
    graph.nodes().for_each(|(_, node)| locals.push(among(slots(&node.operands), &locals)));
    let (mut groups, mut others) = (Map::<Slot, Vec<usize>>::default(), Vec::new());
    for (place, statement) in statements.iter().enumerate() {
        match among(statement.slots(), &locals) {
            Locals::One(var) if !statement.rule.is_opaque() => {
                groups.entry(var).or_default().push(place)
            }
            Locals::None => {}
            _ => others.push(statement),
        }
    }
    let uses = graph.uses(others);
    let mut effort_left = BASE_EFFORT + EFFORT_PER_STATEMENT * statements.len();
    let mut replacements = Vec::new();
    for (var, places) in by_key(groups).into_iter().filter(|it| uses[it.0.index()] == 0) {
        let group = Vec::from_iter(places.iter().map(|&place| &statements[place]));
        let Some((cone, size)) = cone(graph, &group, &locals) else { continue };
        // A sum that determines it is at its best as it is.
        if let ([only], true) = (&group[..], group[0].slots().all(|slot| graph.is_var(slot)))
            && matches!(only.comparison(), Some((sum, Relation::Equal)) if sum.terms.len() > 2)
        {
            continue;
        }
        // Only a test or two can come to a clause. Others need few variables between them.
        let has_global = group.iter().any(|it| {
            matches!(it.rule, Rule::AllDifferent | Rule::Global(_)) && !it.rule.is_clause()
        });
        if (group.len() > 2 || has_global)
            && !group.iter().all(|it| tabulator.scope(graph, it).is_some())
        {
            continue;
        }
        let values = graph.domain(var).clone();
        let Some(left) = effort_left.checked_sub(size * values.len() as usize) else { break };
        effort_left = left;
        let cases =
            Vec::from_iter(values.iter().map(|value| case(graph, &group, &cone, (var, value))));
        let Some(cases) = cases.into_iter().collect::<Option<Vec<_>>>() else { continue };
        let is_test = |case: &Sum| {
            let node = case.only().and_then(|slot| graph.node(slot));
            node.is_none_or(|it| {
                matches!(it.function, Function::Test(Test::In(_)))
                    && slots(&it.operands).all(|it| graph.is_var(it))
            })
        };
        let is_clause = cases.iter().all(is_test);
        let origins = union(group.iter().map(|it| &it.origins));
        let new = graph.clause(cases).map(|open| Statement::new(Rule::clause(), open, origins));
        if is_clause || new.as_ref().is_none_or(|new| tabulator.takes(graph, new)) {
            graph.retire(var);
            replacements.push((places[0], Vec::from_iter(new)));
            replacements.extend(places[1..].iter().map(|&place| (place, Vec::new())));
        }
    }
    replace(statements, replacements);
}

/// A variable that nothing has any more would only be searched for a witness.
pub(super) fn retire_unused(graph: &mut Graph, statements: &[Statement], is_kept: &[bool]) {
    let vars = (0..).map(Slot).zip(is_kept.iter().zip(graph.uses(statements)));
    vars.filter(|&(_, (is_kept, uses))| !is_kept && uses == 0).for_each(|it| graph.retire(it.0));
}

/// The nodes that depend on the variable, in order, and how many operands all of it has.
fn cone(graph: &Graph, group: &[&Statement], locals: &[Locals]) -> Option<(Vec<Slot>, usize)> {
    let mut pending = Vec::from_iter(group.iter().flat_map(|it| it.slots()));
    let (mut cone, mut size) = (Vec::new(), pending.len());
    while let Some(slot) = pending.pop().filter(|_| size <= MAX_OPERANDS) {
        let node = graph.node(slot).filter(|_| locals[slot.index()] != Locals::None);
        if let (Some(node), Err(place)) = (node, cone.binary_search(&slot)) {
            cone.insert(place, slot);
            size += slots(&node.operands).count();
            pending.extend(slots(&node.operands));
        }
    }
    (size <= MAX_OPERANDS).then_some((cone, size))
}

/// The literal that the statements hold if the variable has this value.
fn case(
    graph: &mut Graph,
    group: &[&Statement],
    cone: &[Slot],
    (var, value): (Slot, i64),
) -> Option<Sum> {
    let mut copies = Map::from_iter([(var, Sum::constant(value.into()))]);
    for &slot in cone {
        let copy = graph.copy(slot, &copies)?;
        copies.insert(slot, copy);
    }
    let mut literals = Vec::new();
    for statement in group {
        let mut operands = statement
            .operands
            .iter()
            .map(|it| it.substituted(&copies))
            .collect::<Option<Vec<_>>>()?;
        literals.push(match &statement.rule {
            Rule::Holds(test) => graph.test(test, operands.pop()?),
            Rule::Reified(test, link) => {
                let (literal, holds) = (operands.pop()?, graph.test(test, operands.pop()?));
                match link {
                    Link::Iff => graph.test(&Test::Compare(Relation::Equal), literal.minus(&holds)),
                    Link::Implies => graph.any([negation(literal), holds]),
                }
            }
            Rule::Defines => {
                graph.test(&Test::Compare(Relation::Equal), operands[0].minus(&operands[1]))
            }
            rule if rule.is_clause() => graph.any(operands),
            rule => graph.holds(rule.clone().nested(statement.consistency), operands),
        });
    }
    Some(graph.all(literals))
}
