//! A sum whose values are counted is an item like any variable.

use crate::constraints::Rule;
use crate::problem::graph::{Graph, Slot, Statement, Sum};
use crate::terms::{Function, Map, Relation, Set, Test};

/// A sum that is compared with fewer values is not worth a helper.
const MIN_VALUES: usize = 3;

/// The sum of several variables that a slot tests for being 0.
fn equation(graph: &Graph, slot: Slot) -> Option<&Sum> {
    let node = graph.node(slot)?;
    let is_equation = node.function == Function::Test(Test::Compare(Relation::Equal));
    let sum = node.operands.first().filter(|sum| is_equation && sum.terms.len() > 1)?;
    sum.terms.iter().all(|term| graph.is_var(term.1)).then_some(sum)
}

/// In sums and long clauses, restates `x − y = v` as a test of the one node for `x − y`.
pub(super) fn restate(graph: &mut Graph, statements: &mut [Statement]) {
    let counts = |it: &Statement| match (&it.rule, &it.operands[..]) {
        (Rule::Holds(_), [sum]) => sum.terms.len() > 1,
        (rule, literals) => rule.is_clause() && literals.len() >= MIN_VALUES,
    };
    let mut tests = Map::<_, Set<Slot>>::default();
    for slot in statements.iter().filter(|it| counts(it)).flat_map(Statement::slots) {
        if let Some(sum) = equation(graph, slot) {
            tests.entry(sum.terms.clone()).or_default().insert(slot);
        }
    }
    let mut copies = Map::default();
    for slot in tests.into_values().filter(|it| it.len() >= MIN_VALUES).flatten() {
        let view = graph.view(equation(graph, slot).expect("a test of a sum").clone());
        if graph.range(&view).is_within(crate::Domain::MIN, crate::Domain::MAX) {
            copies.insert(slot, graph.test(&Test::Compare(Relation::Equal), view));
        }
    }
    for statement in statements.iter_mut().filter(|it| !copies.is_empty() && counts(it)) {
        for operand in &mut statement.operands {
            if let Some(sum) = operand.substituted(&copies) {
                *operand = sum;
            }
        }
    }
}
