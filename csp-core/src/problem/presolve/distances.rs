//! Finds `|x - y|` in what is said of two small variables, by trying every pair of values. The
//! engines have a step of their own for it, and none for `max(x, y) - min(x, y)`.

use super::rewrite;
use super::tabulate::Tabulator;
use crate::constraints::Rule;
use crate::problem::graph::{Graph, Partial, Slot, Statement, Sum, slots};
use crate::terms::{Function, Map, Relation, Set, ascending};

/// The values of two variables, and what a function makes of them.
pub(super) type Point = (i64, i64, i128);

pub(super) fn restate(
    graph: &mut Graph,
    statements: &mut Vec<Statement>,
    tabulator: &mut Tabulator,
) {
    find(graph, statements, tabulator);
    let positive = positive_distances(graph, statements);
    statements.extend(positive);
}

/// The distance between two members of an all-different is not 0. That can make a permutation of
/// the distances, so it is said of those that must differ in turn.
fn positive_distances(graph: &Graph, statements: &[Statement]) -> Vec<Statement> {
    let groups = || statements.iter().filter(|it| matches!(it.rule, Rule::AllDifferent));
    let ends = |slot: Slot| {
        let inner = &graph.node(slot).filter(|it| it.function == Function::Abs)?.operands[0];
        let node = graph.node(inner.only()?).filter(|it| it.function == Function::Sum)?;
        let [(1, x), (-1, y)] = node.operands[0].terms[..] else { return None };
        (inner.constant == 0 && node.operands[0].constant == 0).then_some((x, y, slot))
    };
    // By first end: the second, and the distance.
    let mut wanted = Map::<Slot, Vec<_>>::default();
    for (x, y, slot) in ascending(groups().flat_map(Statement::slots).filter_map(ends)) {
        wanted.entry(x).or_default().push((y, slot));
    }
    let mut found = Vec::new();
    let has_any = !wanted.is_empty();
    for group in groups().filter(|_| has_any) {
        let members = Set::from_iter(group.operands.iter().filter_map(Sum::bare));
        for x in &members {
            let Some(own) = wanted.get_mut(x) else { continue };
            for (_, distance) in own.extract_if(.., |it| members.contains(&it.0)) {
                let lack = Sum::constant(1).minus(&distance.into());
                found.push(Statement::compare(lack, Relation::AtMost, group.origins.clone()));
            }
        }
    }
    found
}

fn find(graph: &mut Graph, statements: &mut [Statement], tabulator: &mut Tabulator) {
    let has_choice = |function: &Function| {
        matches!(function, Function::Min | Function::Max | Function::Element | Function::Times)
    };
    if !graph.nodes().any(|(_, node)| has_choice(&node.function)) {
        return;
    }
    // An overflow leaves all as it was.
    rewrite::substitute(graph, statements, Map::default(), &mut |graph, operands| {
        // What is small as a whole becomes one relation anyway.
        tabulator.scope_of(graph, slots(operands)).is_none().then_some(())?;
        let new = Vec::from_iter(operands.iter().map(|sum| in_sum(graph, sum, tabulator)));
        new.iter().any(Option::is_some).then_some(())?;
        Some(new.into_iter().zip(operands).map(|(new, old)| new.unwrap_or(old.clone())).collect())
    });
    statements.iter_mut().for_each(|statement| _ = take_roots(graph, statement));
}

/// The sum with a distance in the place of the terms that come to one, if any do.
fn in_sum(graph: &mut Graph, sum: &Sum, tabulator: &mut Tabulator) -> Option<Sum> {
    let mut groups = Map::<[Slot; 2], Sum>::default();
    for &term in &sum.terms {
        if graph.node(term.1).is_some_and(|it| !it.function.is_truth())
            && let Some(&[x, y]) = tabulator.scope_of(graph, [term.1].into_iter()).as_deref()
        {
            groups.entry([x, y]).or_insert_with(|| Sum::constant(0)).terms.push(term);
        }
    }
    let mut changes = Vec::new();
    for (pair, group) in groups {
        let is_plain = group.only().and_then(|slot| graph.node(slot)).is_some_and(|node| {
            node.function == Function::Abs || slots(&node.operands).all(|it| graph.is_var(it))
        });
        let points = (!is_plain).then(|| tabulator.points(graph, pair, &group)).flatten();
        if let Some(distance) = points.and_then(|points| through(graph, pair, &points)) {
            changes.push(distance.minus(&group));
        }
    }
    (!changes.is_empty()).then(|| Sum::total(changes.iter().chain([sum])).scaled(1))?
}

/// `k·|x ± y - c| + e`, if that goes through the points and they are all the pairs of values.
pub(super) fn through(graph: &mut Graph, [x, y]: [Slot; 2], points: &[Point]) -> Option<Sum> {
    let is_small =
        |it: &Point| [it.0.into(), it.1.into(), it.2].iter().all(|it| it.abs() < 1 << 31);
    let pairs = graph.domain(x).len() * graph.domain(y).len();
    (points.len() as u64 == pairs && points.iter().all(is_small)).then_some(())?;
    let tips = [points.iter().min_by_key(|it| it.2)?, points.iter().max_by_key(|it| it.2)?];
    let fit = |sign: i128, tip: &Point| {
        let along = |it: &Point| i128::from(it.0) + sign * i128::from(it.1);
        let away = |it: &Point| (along(it) - along(tip)).abs();
        let far = points.iter().find(|it| away(it) > 0)?;
        let slope = (far.2 - tip.2) / away(far);
        let inner = Sum::new([(1, x), (sign, y)].into_iter().collect(), -along(tip));
        points.iter().all(|it| it.2 == tip.2 + slope * away(it)).then_some((inner, slope, tip.2))
    };
    let (inner, slope, base) =
        [-1, 1].into_iter().find_map(|sign| tips.into_iter().find_map(|tip| fit(sign, tip)))?;
    Some(magnitude(graph, inner).scaled(slope)?.plus_constant(base))
}

fn magnitude(graph: &mut Graph, sum: Sum) -> Sum {
    graph.call(&Function::Abs, vec![Partial::from(sum)]).value
}

/// Squares compare as their roots do, which have far fewer values between them.
fn take_roots(graph: &mut Graph, statement: &mut Statement) -> Option<()> {
    let root = |slot: Slot| {
        let node = graph.node(slot).filter(|it| it.function == Function::Times)?;
        let [left, right] = &node.operands[..] else { return None };
        // The sum itself, so that the root is the same node as any other magnitude of it.
        let inner = left.only().and_then(|it| Some((it, graph.node(it)?)));
        let sum = match inner.filter(|it| it.1.function == Function::Sum) {
            Some((slot, node)) => {
                left.substituted(&Map::from_iter([(slot, node.operands[0].clone())]))?
            }
            None => left.clone(),
        };
        (left == right).then_some((slot, sum))
    };
    let compares = match (&statement.rule, statement.comparison()) {
        (Rule::AllDifferent, _) => statement.operands.iter().all(|it| it.bare().is_some()),
        (_, Some((sum, _))) => {
            matches!(sum.terms[..], [(a, _), (b, _)] if a == -b && sum.constant == 0)
        }
        _ => false,
    };
    compares.then_some(())?;
    let roots = statement.slots().map(root).collect::<Option<Vec<_>>>()?;
    let roots = roots.into_iter().map(|(slot, sum)| {
        let root = magnitude(graph, sum);
        (slot, graph.view(root))
    });
    let roots = Map::from_iter(roots);
    statement.operands =
        statement.operands.iter().map(|it| it.substituted(&roots)).collect::<Option<_>>()?;
    Some(())
}
