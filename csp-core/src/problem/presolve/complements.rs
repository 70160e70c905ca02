//! Where conditions choose some members of a permutation for a sum, the others have the rest of its
//! total. A large sum says little of its own terms, and much of those that it leaves out.

use crate::Domain;
use crate::constraints::Rule;
use crate::problem::graph::{Graph, Slot, Statement, Sum, negation, union};
use crate::terms::{Function, Map};

/// With fewer conditions, the sum is a plain one as soon as those are decided.
const MIN_CONDITIONS: usize = 4;
/// Of a variable's all-differents only the first few are looked at, and none of more operands.
const MAX_PERMUTATIONS: usize = 4;
const MAX_MEMBERS: usize = 64;

/// A variable, and the literal under which it counts.
type Member = (Slot, Sum);

pub(super) fn add(graph: &mut Graph, statements: &mut Vec<Statement>) {
    let is_candidate = |it: &&Statement| {
        it.comparison().is_some_and(|(sum, _)| {
            sum.terms.iter().filter(|term| chosen(graph, term.1).is_some()).count()
                >= MIN_CONDITIONS
        })
    };
    let candidates = Vec::from_iter(statements.iter().filter(is_candidate));
    let mut groups = Map::<Slot, Vec<&Statement>>::default();
    for group in statements
        .iter()
        .filter(|it| !candidates.is_empty() && matches!(it.rule, Rule::AllDifferent))
    {
        group.slots().for_each(|slot| groups.entry(slot).or_default().push(group));
    }
    let of_any_group = |statement: &Statement| {
        let (first, _) = statement.slots().find_map(|slot| chosen(graph, slot))?;
        let mut own = groups.get(&first)?.iter().take(MAX_PERMUTATIONS);
        own.find_map(|group| complement(graph, statement, group))
    };
    let new = Vec::from_iter(candidates.into_iter().filter_map(of_any_group));
    statements.extend(new);
}

/// If the slot is a variable where a literal holds, and else 0.
fn chosen(graph: &Graph, slot: Slot) -> Option<Member> {
    let node = graph.node(slot).filter(|node| node.function == Function::Times)?;
    let as_member = |[var, literal]: [&Sum; 2]| {
        let var = var.bare().filter(|&it| graph.is_var(it) && graph.domain(it).len() > 2)?;
        graph.range(literal).is_within(0, 1).then(|| (var, literal.clone()))
    };
    let (a, b) = (&node.operands[0], &node.operands[1]);
    as_member([a, b]).or_else(|| as_member([b, a]))
}

/// The total of an all-different of plain variables, if it is a permutation.
fn total(graph: &Graph, group: &Statement) -> Option<i128> {
    (group.operands.len() <= MAX_MEMBERS).then_some(())?;
    let own = |operand: &Sum| match (operand.bare(), graph.value(operand)) {
        (Some(slot), _) => Some(graph.domain(slot).clone()),
        (_, value) => Some([i64::try_from(value?).ok()?].into()),
    };
    let domains = group.operands.iter().map(own).collect::<Option<Vec<_>>>()?;
    let values = Domain::from_ranges(domains.iter().flat_map(Domain::ranges));
    let is_small = |value: i64| i32::try_from(value).is_ok();
    (values.len() == domains.len() as u64 && values.iter().all(is_small))
        .then(|| values.iter().map(i128::from).sum())
}

fn complement(graph: &mut Graph, statement: &Statement, group: &Statement) -> Option<Statement> {
    let ((sum, relation), total) = (statement.comparison()?, total(graph, group)?);
    let (mut choices, mut rest, mut factor) = (Map::default(), Sum::constant(sum.constant), None);
    for &(own, slot) in &sum.terms {
        match chosen(graph, slot) {
            Some((var, literal)) => {
                (*factor.get_or_insert(own) == own && choices.insert(var, literal).is_none())
                    .then_some(())?;
            }
            None => rest.terms.push((own, slot)),
        }
    }
    choices.keys().all(|&var| group.operands.contains(&var.into())).then_some(())?;
    let mut left_out =
        |operand: &Sum| match operand.bare().and_then(|var| choices.swap_remove(&var)) {
            Some(literal) => {
                graph
                    .call(&Function::Times, vec![negation(literal).into(), operand.clone().into()])
                    .value
            }
            None => operand.clone(),
        };
    let others = Sum::total(&Vec::from_iter(group.operands.iter().map(&mut left_out)));
    let sum =
        Sum::total([&rest, &Sum::constant(total).minus(&others).scaled(factor?)?]).scaled(1)?;
    let origins = union([&statement.origins, &group.origins]);
    Some(Statement { is_implied: true, ..Statement::compare(sum, relation, origins) })
}
