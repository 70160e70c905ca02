//! Replaces a variable that no question is about by a function of another, where the statements
//! about those two leave it no choice. MiniZinc guards each divisor and index with such a one.

use std::collections::BTreeMap;

use super::tabulate::Tabulator;
use crate::constraints::Rule;
use crate::problem::graph::{Graph, Slot, Statement, Sum, slots};
use crate::terms::{Relation, Test};

/// `is_kept` is by variable.
pub(super) fn substitute(
    graph: &mut Graph,
    statements: &mut [Statement],
    is_kept: &[bool],
    tabulator: &mut Tabulator,
) {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for statement in statements.iter().filter(|it| it.slots().any(|slot| !graph.is_var(slot))) {
        if let Some(&[input, var]) = tabulator.scope(graph, statement).as_deref()
            && !is_kept[var.index()]
        {
            groups.entry((var, input)).or_default().push(statement);
        }
    }
    let mut copies = BTreeMap::<Slot, Sum>::new();
    let mut domains = Vec::new();
    for ((var, input), group) in groups {
        if copies.contains_key(&var) || copies.contains_key(&input) {
            continue;
        }
        let Some(mut points) = tabulator.pairs(graph, [input, var], &group) else { continue };
        points.sort_unstable();
        if points.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            continue;
        }
        // Where it has no value, the statements go on ruling the input out.
        let fallback = graph.domain(var).bounds().0;
        let at =
            |x: i64| points.binary_search_by_key(&x, |it| it.0).map_or(fallback, |at| points[at].1);
        if let Some(function) = graph.function_of(input, |_, x| Some(at(x).into())) {
            copies.insert(var, function);
            domains.push((var, fallback));
        }
    }
    if copies.is_empty() {
        return;
    }

    let uses = graph.uses(statements.iter());
    for slot in (graph.var_count()..uses.len()).filter(|&it| uses[it] > 0).map(|it| Slot(it as u32))
    {
        if graph
            .node(slot)
            .is_some_and(|node| slots(&node.operands).any(|it| copies.contains_key(&it)))
        {
            let Some(copy) = graph.copy(slot, &copies) else { return };
            copies.insert(slot, copy);
        }
    }
    let mut changed = Vec::new();
    for (place, statement) in statements.iter().enumerate() {
        if statement.slots().any(|slot| copies.contains_key(&slot)) {
            let operands = statement.operands.iter().map(|it| it.substituted(&copies));
            let Some(operands) = operands.collect::<Option<Vec<_>>>() else { return };
            changed.push((place, operands));
        }
    }
    for (place, mut operands) in changed {
        let statement = &mut statements[place];
        if matches!(statement.rule, Rule::Defines) {
            statement.rule = Rule::Holds(Test::Compare(Relation::Equal));
            operands = vec![operands[0].minus(&operands[1])];
        }
        let is_compared = matches!(
            statement.rule,
            Rule::Holds(Test::Compare(_)) | Rule::Reified(Test::Compare(_), _)
        );
        for operand in operands.iter_mut().skip(usize::from(is_compared)) {
            *operand = graph.view(operand.clone());
        }
        statement.operands = operands.into();
    }
    domains.into_iter().for_each(|(var, value)| graph.domains[var.index()] = [value].into());
}
