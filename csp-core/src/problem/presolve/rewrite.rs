//! How passes put new statements and sums in the place of old ones.

use crate::constraints::Rule;
use crate::problem::graph::{Graph, Slot, Statement, Sum, slots};
use crate::terms::{Map, Relation, Sorting, Test};

/// Gives other operands that equal these, if it has better ones.
type Restate<'a> = &'a mut dyn FnMut(&mut Graph, &[Sum]) -> Option<Vec<Sum>>;

/// Puts statements in the places of others.
pub(super) fn replace(statements: &mut Vec<Statement>, mut new: Vec<(usize, Vec<Statement>)>) {
    if new.is_empty() {
        return;
    }
    new.order_by_key(|it| it.0);
    let mut new = new.into_iter().peekable();
    for (place, statement) in std::mem::take(statements).into_iter().enumerate() {
        let mut old = Some(statement);
        while let Some((_, some)) = new.next_if(|it| it.0 == place) {
            statements.extend(some);
            old = None;
        }
        statements.extend(old);
    }
}

/// Puts sums in the place of some slots throughout, and restates the operands of each node and
/// statement. On overflow it changes nothing and gives `None`.
pub(super) fn substitute(
    graph: &mut Graph,
    statements: &mut [Statement],
    mut copies: Map<Slot, Sum>,
    restate: Restate,
) -> Option<()> {
    // The inner option is `None` if nothing changes.
    let mut new_operands = |graph: &mut Graph, old: &[Sum], copies: &Map<Slot, Sum>| {
        if !slots(old).any(|slot| copies.contains_key(&slot)) {
            return Some(restate(graph, old));
        }
        let new = old.iter().map(|it| it.substituted(copies)).collect::<Option<Vec<_>>>()?;
        Some(restate(graph, &new).or(Some(new)))
    };
    let uses = graph.uses(statements.iter());
    for slot in (graph.var_count()..uses.len()).filter(|&it| uses[it] > 0) {
        let slot = Slot(slot as u32);
        let old = graph.node(slot)?.operands.clone();
        if let Some(operands) = new_operands(graph, &old, &copies)? {
            copies.insert(slot, graph.with_operands(slot, operands)?);
        }
    }
    let mut changed = Vec::new();
    for (place, statement) in statements.iter().enumerate() {
        changed.extend(new_operands(graph, &statement.operands, &copies)?.map(|it| (place, it)));
    }
    for (place, mut operands) in changed {
        let statement = &mut statements[place];
        if matches!(statement.rule, Rule::Defines) && operands[0] != statement.operands[0] {
            statement.rule = Rule::Holds(Test::Compare(Relation::Equal));
            operands = vec![operands[0].minus(&operands[1])];
        }
        let sums = match statement.rule {
            Rule::Defines => 2,
            Rule::Holds(Test::Compare(_)) | Rule::Reified(Test::Compare(_), _) => 1,
            _ => 0,
        };
        for operand in operands.iter_mut().skip(sums) {
            *operand = graph.view(operand.clone());
        }
        statement.operands = operands.into();
    }
    Some(())
}
