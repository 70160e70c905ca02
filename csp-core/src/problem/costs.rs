//! An objective as a sum of its smallest parts.

use super::Problem;
use crate::constraints::Form;
use crate::constraints::linear::Linear;
use crate::terms::{Map, Relation, Var, View};

/// Beyond this, sums of weights times values could overflow.
const MAX_WEIGHT: i128 = 1 << 40;

/// In every solution the objective is `Σ weight · var + constant`.
pub(crate) struct Costs {
    pub terms: Vec<(i64, Var)>,
    pub constant: i128,
    /// The places of the constraints that this rests on, with the objective's own first.
    pub definitions: Vec<usize>,
}

impl Problem {
    /// Puts the terms of each total in its place, given the bounds of the variables.
    pub(crate) fn costs(&self, objective: View, bounds: &dyn Fn(Var) -> (i64, i64)) -> Costs {
        let mut totals = Map::<Var, Vec<(usize, &Linear)>>::default();
        for (place, constraint) in self.constraints.iter().enumerate() {
            let Form::Linear(linear @ Linear { relation: Relation::Equal, .. }) = &constraint.form
            else {
                continue;
            };
            let span = |&(factor, var): &(i64, Var)| {
                u128::from(factor.unsigned_abs())
                    * u128::from(bounds(var).1.abs_diff(bounds(var).0))
            };
            let widest = linear.terms.iter().map(span).max().unwrap_or(0).max(2);
            for term in linear.terms.iter().filter(|it| it.0.abs() == 1 && !constraint.is_implied) {
                if term.1 == objective.var || span(term) == widest {
                    totals.entry(term.1).or_default().push((place, linear));
                }
            }
        }

        let mut weights = Map::from_iter([(objective.var, if objective.negated { -1 } else { 1 })]);
        let (mut constant, mut definitions) = (i128::from(objective.offset), Vec::new());
        let (mut is_used, mut next) = (vec![false; self.constraints.len()], 0);
        while let Some((&var, &weight)) = weights.get_index(next) {
            next += 1;
            let usable = totals.get(&var).into_iter().flatten().filter(|it| !is_used[it.0]);
            let split = usable.filter_map(|&(place, linear)| {
                let parts = parts(linear, var, weight)?;
                (var == objective.var || !loses_bound((weight, var), &parts, bounds))
                    .then_some((place, parts))
            });
            let Some((place, (parts, more))) = split.max_by_key(|it| it.1.0.len()) else {
                continue;
            };
            (is_used[place], weights[next - 1], constant) = (true, 0, constant + more);
            definitions.push(place);
            parts.into_iter().for_each(|(weight, var)| *weights.entry(var).or_insert(0) += weight);
        }
        let terms = weights.into_iter().filter(|it| it.1 != 0).map(|(var, it)| (it as i64, var));
        Costs { terms: terms.collect(), constant, definitions }
    }
}

/// Weighted variables, and a constant.
type Parts = (Vec<(i128, Var)>, i128);

/// What `weight · total` comes to by an equation.
fn parts(equation: &Linear, total: Var, weight: i128) -> Option<Parts> {
    let times = weight * i128::from(equation.terms.iter().find(|it| it.1 == total)?.0);
    let modest = |number: i128| (number.abs() <= MAX_WEIGHT).then_some(number);
    let others = equation.terms.iter().filter(|it| it.1 != total);
    let others = others.map(|&(factor, var)| Some((modest(-times * i128::from(factor))?, var)));
    Some((others.collect::<Option<_>>()?, times * i128::from(i64::try_from(equation.rhs).ok()?)))
}

/// Whether the parts can come to far less than their total may, as an end less a start can.
fn loses_bound(total: (i128, Var), parts: &Parts, bounds: &dyn Fn(Var) -> (i64, i64)) -> bool {
    let least = |&(weight, var): &(i128, Var)| {
        weight * i128::from(if weight > 0 { bounds(var).0 } else { bounds(var).1 })
    };
    let span = -least(&(-total.0, total.1)) - least(&total);
    total.0 == 0 || parts.0.iter().map(least).sum::<i128>() + parts.1 < least(&total) - span / 2
}
