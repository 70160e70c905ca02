//! Booleans of which one is true, and which spell out a variable, are its tests for each value.

use crate::Domain;
use crate::constraints::Rule;
use crate::problem::graph::{Graph, Origins, Slot, Statement, Sum, union};
use crate::problem::presolve::rewrite::replace;
use crate::terms::{Function, Link, Map, Relation, Sorting, Test};

/// A number, as the weight of the one Boolean that is true.
struct Spelling {
    /// A view or a constant.
    number: Sum,
    /// In the order of the Booleans.
    weights: Vec<(Slot, i128)>,
    /// Whether the number is 0 if none of them is true.
    has_default: bool,
}

/// Restates `Σ b = 1`, with `x = Σ v·b` or with `b[x]`, as `b ↔ x = v`.
pub(in crate::problem::presolve) fn restate(graph: &Graph, statements: &mut Vec<Statement>) {
    // By Boolean: the sets that it is in.
    let mut sets = Map::<Slot, Vec<usize>>::default();
    for (place, statement) in statements.iter().enumerate().filter(|it| is_set(graph, it.1)) {
        statement.slots().for_each(|slot| sets.entry(slot).or_default().push(place));
    }
    let restated = |(place, statement): (usize, &Statement)| {
        let spelling = Spelling::of(graph, statement).filter(|_| !is_set(graph, statement))?;
        let values = |&set: &usize| Some((set, spelling.values(&statements[set].operands[0])?));
        let (set, values) = sets.get(&spelling.weights.first()?.0)?.iter().find_map(values)?;
        let origins = union([&statement.origins, &statements[set].origins]);
        Some(match graph.value(&spelling.number) {
            Some(number) => vec![(place, settled(number, &values, &origins))],
            None => vec![(place, tests(&spelling.number, &values, &origins)?), (set, Vec::new())],
        })
    };
    let all = statements.iter().enumerate().filter(|_| !sets.is_empty());
    replace(statements, all.filter_map(restated).flatten().collect());
}

fn is_boolean(graph: &Graph, slot: Slot) -> bool {
    graph.is_var(slot) && graph.domain(slot).bounds() == (0, 1)
}

/// Whether it says that exactly one of three or more Booleans is true.
fn is_set(graph: &Graph, statement: &Statement) -> bool {
    let Some((sum, Relation::Equal)) = statement.comparison() else { return false };
    let is_member = |&(sign, slot): &(i128, Slot)| sign == -sum.constant && is_boolean(graph, slot);
    sum.terms.len() > 2 && sum.constant.abs() == 1 && sum.terms.iter().all(is_member)
}

impl Spelling {
    fn of(graph: &Graph, statement: &Statement) -> Option<Self> {
        let (sum, Relation::Equal) = statement.comparison()? else { return None };
        let spelling = match (&sum.terms[..], sum.constant) {
            (&[(1, slot)], -1) => {
                let node = graph.node(slot).filter(|it| it.function == Function::Element)?;
                let weight = |(item, place): (&Sum, i128)| {
                    let slot = item.bare()?;
                    is_boolean(graph, slot).then_some((slot, place))
                };
                let items = node.operands[1..].iter().zip(0..);
                let mut weights = items.map(weight).collect::<Option<Vec<_>>>()?;
                weights.order();
                weights.windows(2).all(|pair| pair[0].0 != pair[1].0).then_some(())?;
                Self { number: node.operands[0].clone(), weights, has_default: false }
            }
            (terms, constant) => {
                let (booleans, others): (Vec<_>, Vec<_>) =
                    terms.iter().partition(|term| is_boolean(graph, term.1));
                let weights = booleans.into_iter().map(|(factor, slot)| (slot, -factor)).collect();
                Self { number: Sum::new(others.into(), constant), weights, has_default: true }
            }
        };
        match spelling.number.terms[..] {
            [] => Some(spelling),
            [(1 | -1, slot)] => graph.is_var(slot).then_some(spelling),
            _ => None,
        }
    }

    /// What the number is for each member of a set, if those are its Booleans.
    fn values(&self, set: &Sum) -> Option<Vec<(Slot, i128)>> {
        let is_member = |it: &(Slot, _)| set.terms.binary_search_by_key(&it.0, |it| it.1).is_ok();
        let fits = set.terms.len() <= self.weights.len() + usize::from(self.has_default);
        let value = |&(_, slot): &(i128, Slot)| {
            let place = self.weights.binary_search_by_key(&slot, |it| it.0);
            (slot, place.map_or(0, |place| self.weights[place].1))
        };
        (fits && self.weights.iter().all(is_member)).then(|| set.terms.iter().map(value).collect())
    }
}

/// What a fixed number leaves of the Booleans.
fn settled(number: i128, values: &[(Slot, i128)], origins: &Origins) -> Vec<Statement> {
    let is_decided = values.iter().filter(|it| it.1 == number).count() == 1;
    let fixed = |&(slot, value): &(Slot, i128)| {
        let sum = Sum::from(slot).plus_constant(-i128::from(value == number));
        Statement::compare(sum, Relation::Equal, origins.clone())
    };
    values.iter().filter(|it| is_decided || it.1 != number).map(fixed).collect()
}

/// Unless two Booleans have the same value.
fn tests(number: &Sum, values: &[(Slot, i128)], origins: &Origins) -> Option<Vec<Statement>> {
    let (sign, var) = number.terms[0];
    let own = |&(boolean, value): &(Slot, i128)| {
        let value = i64::try_from(sign * (value - number.constant)).ok()?;
        (Domain::MIN..=Domain::MAX).contains(&value).then_some((boolean, value))
    };
    let tests = values.iter().map(own).collect::<Option<Vec<_>>>()?;
    let all: Domain = tests.iter().map(|test| test.1).collect();
    (all.len() == tests.len() as u64).then_some(())?;
    let reified = |(boolean, value): (Slot, i64)| {
        let sum = Sum::from(var).plus_constant(-i128::from(value));
        let rule = Rule::Reified(Test::Compare(Relation::Equal), Link::Iff);
        Statement::new(rule, [sum, boolean.into()], origins.clone())
    };
    let within = Statement::new(Rule::Holds(Test::In(all)), [var.into()], origins.clone());
    Some(tests.into_iter().map(reified).chain([within]).collect())
}
