//! Booleans of which one is true, and which spell out a variable, are its tests for each value.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::Domain;
use crate::constraints::Rule;
use crate::problem::graph::{Graph, Slot, Statement, Sum, union};
use crate::problem::presolve::tabulate::replace;
use crate::terms::{Link, Relation, Test};

/// Restates `Σ b = 1` and `x = Σ v·b` as `b ↔ x = v`.
pub(super) fn restate(graph: &Graph, statements: &mut Vec<Statement>) {
    let is_boolean = |slot| graph.is_var(slot) && graph.domain(slot).bounds() == (0, 1);
    let equations = || {
        let all =
            statements.iter().enumerate().filter_map(|(place, it)| Some((place, it.comparison()?)));
        all.filter(|(_, it)| it.1 == Relation::Equal && it.0.terms.len() > 2)
            .map(|(place, it)| (place, it.0))
    };
    // By Boolean: the sets that it is in.
    let mut sets = HashMap::<Slot, Vec<usize>, FixedState>::default();
    for (place, sum) in equations().filter(|it| it.1.constant.abs() == 1) {
        if sum.terms.iter().all(|&(sign, slot)| sign == -sum.constant && is_boolean(slot)) {
            sum.terms.iter().for_each(|term| sets.entry(term.1).or_default().push(place));
        }
    }
    let mut replacements = Vec::new();
    for (place, sum) in equations().filter(|_| !sets.is_empty()) {
        let mut others = sum.terms.iter().filter(|term| !is_boolean(term.1));
        let (Some(&(sign @ (1 | -1), var)), None) = (others.next(), others.next()) else {
            continue;
        };
        let first = sum.terms[usize::from(sum.terms[0].1 == var)].1;
        // The Boolean for the value 0 has no term.
        let has_all = |&&set: &&usize| {
            let members = &statements[set].operands[0].terms;
            let is_member = |slot| members.binary_search_by_key(&slot, |it| it.1).is_ok();
            members.len() <= sum.terms.len()
                && sum.terms.iter().all(|it| it.1 == var || is_member(it.1))
        };
        let Some(&set) = sets.get(&first).and_then(|sets| sets.iter().find(has_all)) else {
            continue;
        };
        let value = |&(_, boolean): &(i128, Slot)| {
            let weight =
                sum.terms.binary_search_by_key(&boolean, |it| it.1).map_or(0, |at| sum.terms[at].0);
            let value = i64::try_from(-sign * (weight + sum.constant)).ok();
            value
                .filter(|value| (Domain::MIN..=Domain::MAX).contains(value))
                .map(|value| (boolean, value))
        };
        let Some(tests) =
            statements[set].operands[0].terms.iter().map(value).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        let values: Domain = tests.iter().map(|test| test.1).collect();
        if values.len() < tests.len() as u64 || !graph.is_var(var) {
            continue;
        }
        let origins = union([&statements[place].origins, &statements[set].origins]);
        let reified = |(boolean, value): (Slot, i64)| {
            let sum = Sum::from(var).plus_constant(-i128::from(value));
            Statement::new(
                Rule::Reified(Test::Compare(Relation::Equal), Link::Iff),
                [sum, boolean.into()],
                origins.clone(),
            )
        };
        let within = Statement::new(Rule::Holds(Test::In(values)), [var.into()], origins.clone());
        replacements.extend([
            (place, tests.into_iter().map(reified).chain([within]).collect()),
            (set, Vec::new()),
        ]);
    }
    replace(statements, replacements);
}
