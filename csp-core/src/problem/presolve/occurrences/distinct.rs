//! Variables that take as many values as there are of them are all different.

use super::facts::Reader;
use crate::Domain;
use crate::constraints::Rule;
use crate::problem::graph::{Graph, Slot, Statement, Sum};
use crate::problem::presolve::rewrite::replace;
use crate::terms::{Function, Map, Test, by_key};

/// Restates `Σ any(x = v) = n` over `n` variables, which is how `nvalue` and the size of a set of
/// variables come. Tells whether there was one.
pub(super) fn restate(reader: &Reader, statements: &mut Vec<Statement>) -> bool {
    let restated = |(place, it): (usize, &Statement)| Some((place, all_different(reader, it)?));
    let new = Vec::from_iter(statements.iter().enumerate().filter_map(restated));
    let has_found = !new.is_empty();
    replace(statements, new);
    has_found
}

fn is_any(graph: &Graph, slot: Slot) -> bool {
    graph.node(slot).is_some_and(|node| node.function == Function::Any)
}

fn all_different(reader: &Reader, statement: &Statement) -> Option<Vec<Statement>> {
    let (Rule::Holds(test), [sum]) = (&statement.rule, &statement.operands[..]) else {
        return None;
    };
    let side = sum.terms.iter().find(|term| is_any(reader.graph, term.1))?.0.signum();
    // By variable: the values for which it makes a term count.
    let (mut counted, mut values) = (Map::<Slot, Vec<i64>>::default(), Vec::new());
    let mut none = sum.constant;
    for &(sign, slot) in &sum.terms {
        let mut places = Vec::new();
        if is_any(reader.graph, slot) {
            (sign == side).then_some(())?;
            for literal in reader.disjuncts(&[slot.into()]) {
                let [(sign, slot)] = literal.terms[..] else { return None };
                let least = reader.add_places(sign, slot, &mut places)?;
                (least + literal.constant == 0).then_some(())?;
            }
        } else {
            none += side * reader.add_places(side * sign, slot, &mut places)?;
        }
        let value = places.first()?.1;
        places.iter().all(|place| place.1 == value).then_some(())?;
        places.into_iter().for_each(|(var, _)| counted.entry(var).or_default().push(value));
        values.push(value);
    }
    let passes = |terms: usize| test.passes(none + side * terms as i128);
    let is_exact = passes(counted.len()) && !(0..counted.len()).any(passes);
    (is_exact && Domain::from(values).len() == sum.terms.len() as u64).then_some(())?;

    let counted = by_key(counted);
    let state =
        |rule, operands: Vec<Sum>| Statement::new(rule, operands, statement.origins.clone());
    let all = state(Rule::AllDifferent, counted.iter().map(|it| it.0.into()).collect());
    let within =
        |(var, own): (Slot, Vec<i64>)| state(Rule::Holds(Test::In(own.into())), vec![var.into()]);
    Some(counted.into_iter().map(within).chain([all]).collect())
}
