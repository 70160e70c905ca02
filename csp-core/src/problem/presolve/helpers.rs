//! Makes a helper variable of each node that the statements need, with a statement that defines
//! it. The model's variables determine every helper, so none changes a count.

use smallvec::smallvec;

use super::normalise::Claims;
use crate::constraints::Rule;
use crate::problem::graph::{Graph, Node, Origins, Slot, Statement, Sum, negation, slots};
use crate::terms::{Function, Link, Map, Relation, Sorting, Test};
use crate::{Consistency, ConstraintId, Domain, parity};

/// Statements in which a node is a variable like any other.
pub(super) struct Flat {
    /// Each with the node that it defines, if any. A definition comes before its uses.
    pub statements: Vec<(Statement, Option<Slot>)>,
    /// By slot.
    pub domains: Vec<Domain>,
    /// By node, if it is a helper.
    pub owners: Vec<Option<Owner>>,
}

/// The first constraint to need a helper, unless that is an objective.
#[derive(Clone, Copy)]
pub(crate) struct Owner {
    pub id: Option<ConstraintId>,
    /// Whether another needs it too.
    pub is_shared: bool,
}

/// The nodes that are `made` are helpers already, and the `wanted` ones become some in any case.
/// `is_made` is dynamic, so that this is compiled once.
pub(super) fn flatten(
    graph: &mut Graph,
    Claims { mut statements, known }: Claims,
    wanted: &[Sum],
    is_made: &dyn Fn(Slot) -> bool,
    makes_lookups: bool,
) -> Flat {
    if graph.nodes().len() > 0 {
        let mut uses = graph.uses(&statements);
        known.keys().for_each(|slot| uses[slot.index()] += 2);
        statements.iter_mut().for_each(|it| spare_literals(it, graph, &uses));
        let narrowings =
            Vec::from_iter(statements.iter_mut().filter_map(|it| of_node(it, graph, &uses)));
        statements.extend(narrowings);
    }
    let first = graph.var_count();
    let mut owners = vec![None::<Owner>; graph.nodes().len()];
    let claim = |owners: &mut [Option<Owner>], slot: Slot, user: Owner| {
        let Some(place) = slot.index().checked_sub(first) else { return };
        let owner = owners[place].get_or_insert(user);
        owner.is_shared |= user.is_shared || user.id != owner.id;
        owner.id = owner.id.min(user.id);
    };
    slots(wanted).for_each(|slot| claim(&mut owners, slot, Owner { id: None, is_shared: false }));
    for statement in &statements {
        let (id, is_shared) = (statement.origins.first().copied(), statement.origins.len() > 1);
        statement.slots().for_each(|slot| claim(&mut owners, slot, Owner { id, is_shared }));
    }
    // A lookup spares the helpers for the steps between, which have few values far apart.
    let mut lookups = Map::default();
    for (slot, node) in graph.nodes().rev() {
        let owner = owners[slot.index() - first];
        if let Some(owner) = owner.filter(|_| !known.contains_key(&slot) && !is_made(slot)) {
            match makes_lookups.then(|| graph.as_lookup(slot)).flatten() {
                Some(listed) => _ = lookups.insert(slot, listed),
                None => {
                    slots(&node.operands).for_each(|operand| claim(&mut owners, operand, owner))
                }
            }
        }
    }

    let mut flat = Flat { statements: Vec::new(), domains: graph.domains.clone(), owners };
    for (slot, node) in graph.nodes().filter(|it| !is_made(it.0)) {
        let Some(owner) = &mut flat.owners[slot.index() - first] else { continue };
        let origins = Origins::from_iter(owner.id);
        if let Some(&(truth, cause)) = known.get(&slot) {
            owner.is_shared |= owner.id != cause;
            let is_so = Sum::from(slot).plus_constant(-i128::from(truth));
            let statement = Statement::compare(is_so, Relation::Equal, Origins::from_iter(cause));
            flat.statements.push((statement, None));
            continue;
        }
        let lookup = lookups.get(&slot).map(|(var, items)| {
            flat.domains[slot.index()] = items[..].into();
            let place = Sum::from(*var).plus_constant(-i128::from(graph.domain(*var).bounds().0));
            Node { function: Function::Lookup(items[..].into()), operands: [place].into() }
        });
        let definitions =
            definitions(slot, lookup.as_ref().unwrap_or(node), graph, &origins, |sum| {
                let value_of = |slot: Slot| known.get(&slot).map(|it| i128::from(it.0));
                let [(sign, only)] = sum.terms[..] else { return graph.value(sum) };
                value_of(only).map(|value| sum.constant + sign * value).or_else(|| graph.value(sum))
            });
        flat.statements.extend(definitions.into_iter().map(|it| (it, Some(slot))));
    }
    let is_mixed = !flat.statements.is_empty();
    flat.statements.extend(statements.into_iter().map(|statement| (statement, None)));
    if is_mixed {
        flat.statements.order_by_key(|it| it.0.origins.first().copied());
    }
    flat
}

fn definitions(
    slot: Slot,
    node: &Node,
    graph: &Graph,
    origins: &Origins,
    value: impl Fn(&Sum) -> Option<i128>,
) -> smallvec::SmallVec<[Statement; 1]> {
    let (result, operands) = (Sum::from(slot), &node.operands[..]);
    let state = |rule, operands: Vec<Sum>| Statement::new(rule, operands, origins.clone());
    let with = |last: Sum| Vec::from_iter(operands.iter().cloned().chain([last]));
    let equal =
        |sum: &Sum| Statement::compare(sum.minus(&result), Relation::Equal, origins.clone());
    let reified = |test, sum| state(Rule::Reified(test, Link::Iff), vec![sum, result.clone()]);
    smallvec![match (&node.function, operands) {
        (Function::Sum, [sum]) => equal(sum),
        (Function::Times, [one, other] | [other, one]) if value(one) == Some(1) => equal(other),
        (Function::Test(_), _) => {
            let (test, sum) = graph.as_test(&result).expect("a test");
            reified(test, sum)
        }
        (Function::Any, _) =>
            reified(Test::Compare(Relation::AtMost), negation(Sum::total(operands))),
        (Function::Odd, _) => state(parity([false; 0], false).rule, with(result.clone())),
        (Function::Holds(nested), _) => {
            let (rule, consistency) = nested.rule();
            let holds = state(rule.clone().guarded(), with(result.clone()));
            let fails = state(rule.clone().negated().guarded(), with(negation(result.clone())));
            return smallvec![Statement { consistency, ..holds }, fails];
        }
        (function, _) => {
            let (rule, place) = function.global().expect("a function that the graph keeps");
            let mut operands = operands.to_vec();
            operands.insert(place, result.clone());
            state(rule, operands)
        }
    }]
}

/// Restates a clause so that fewer of its literals need a helper.
fn spare_literals(statement: &mut Statement, graph: &mut Graph, uses: &[u32]) {
    if !statement.rule.is_clause() || statement.slots().all(|slot| graph.is_var(slot)) {
        return;
    }
    let is_private = |literal: &Sum| literal.only().and_then(|it| uses.get(it.index())) == Some(&1);
    let (mut literals, mut pending) = (Vec::new(), statement.operands.to_vec());
    while let Some(literal) = pending.pop() {
        match graph.truth_node(&literal).filter(|_| is_private(&literal)) {
            Some((Node { function: Function::Any, operands }, false)) => {
                pending.extend_from_slice(operands)
            }
            _ => literals.push(literal),
        }
    }
    literals.reverse();

    // A test of one variable is a literal to the engines as it stands.
    let direct = |graph: &Graph, literal: &Sum| {
        graph.as_test(literal).filter(|(test, sum)| {
            matches!((test, &sum.terms[..]), (Test::Compare(_), [(1 | -1, _)]))
                && graph.range(sum).is_within(Domain::MIN, Domain::MAX)
        })
    };
    let is_guardable = |literal: &Sum| match graph.truth_node(literal).map(|it| &it.0.function) {
        Some(Function::Holds(_)) => true,
        Some(Function::Test(_)) => literals.len() == 2 && direct(graph, literal).is_none(),
        _ => false,
    };
    if let Some(place) = literals.iter().rposition(|it| is_private(it) && is_guardable(it)) {
        let guarded = literals.remove(place);
        let guard = negation(graph.any(literals));
        return guard_by(statement, &guarded, guard, graph);
    }
    let tested = |literal: &Sum| direct(graph, literal).unwrap_or((Test::True, literal.clone()));
    let (tests, operands): (Vec<_>, Vec<_>) = literals.iter().map(tested).unzip();
    if tests.iter().any(|test| *test != Test::True) {
        statement.rule = Rule::any_of(tests);
    }
    statement.operands = operands.into();
}

/// Makes the statement say that `guard` implies a test or a global constraint.
fn guard_by(statement: &mut Statement, literal: &Sum, guard: Sum, graph: &Graph) {
    let (rule, mut operands) = match graph.truth_node(literal) {
        Some((Node { function: Function::Holds(nested), operands }, is_negated)) => {
            let (rule, consistency) = nested.rule();
            if statement.consistency == Consistency::Auto {
                statement.consistency = consistency;
            }
            let rule = if is_negated { rule.clone().negated() } else { rule.clone() };
            (rule.guarded(), operands.to_vec())
        }
        _ => {
            let (test, sum) = graph.as_test(literal).expect("a test");
            (Rule::Reified(test, Link::Implies), vec![sum])
        }
    };
    operands.push(guard);
    (statement.rule, statement.operands) = (rule, operands.into());
}

/// A comparison of a sum that has a helper anyway narrows that. It stays as well if it has two
/// terms, as the passes that follow look for those.
fn of_node(statement: &mut Statement, graph: &Graph, uses: &[u32]) -> Option<Statement> {
    let (sum, _) = statement.comparison().filter(|it| it.0.terms.len() > 1)?;
    let view = graph.find_view(sum).filter(|it| uses.get(it.terms[0].1.index()) > Some(&0))?;
    let kept = (sum.terms.len() == 2).then(|| statement.clone());
    statement.operands[0] = view;
    kept
}
