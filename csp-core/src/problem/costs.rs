//! An objective as a sum of its smallest parts.

use super::Problem;
use crate::constraints::Form;
use crate::constraints::linear::Linear;
use crate::terms::{Map, Relation, Sorting, Var, View};

/// Beyond this, sums of weights times values could overflow.
const MAX_WEIGHT: i128 = 1 << 40;

/// Equations are tried until their terms come to so many times the problem's size.
const MAX_PASSES: u64 = 8;

/// In every solution the objective is `Σ weight · var + constant`.
pub(crate) struct Costs {
    pub terms: Vec<(i64, Var)>,
    pub constant: i128,
    /// The places of the constraints that this rests on, with the objective's own first.
    pub definitions: Vec<usize>,
}

impl Costs {
    /// About the most memory that finding them takes.
    pub fn bytes(problem: &Problem) -> usize {
        8 * problem.size as usize + 160 * problem.domains.len()
    }

    /// Each term as a positive weight and a view.
    pub fn penalties(&self) -> impl Iterator<Item = (i64, View)> {
        self.terms.iter().map(|&(weight, var)| (weight.abs(), View::signed(var, weight < 0)))
    }
}

impl Problem {
    /// Puts the terms of each total in its place, given the bounds of the variables.
    pub(crate) fn costs(&self, objective: View, bounds: &dyn Fn(Var) -> (i64, i64)) -> Costs {
        let totals = self.totals(objective.var, bounds);
        let mut weights = Map::from_iter([(objective.var, if objective.negated { -1 } else { 1 })]);
        let (mut constant, mut definitions) = (i128::from(objective.offset), Vec::new());
        let (mut is_used, mut next) = (vec![false; self.constraints.len()], 0);
        let mut budget = MAX_PASSES * self.size;
        while let Some((&var, &weight)) = weights.get_index(next) {
            next += 1;
            let own = totals[totals.partition_point(|it| it.0 < var)..].iter();
            let places = own.take_while(|it| it.0 == var).map(|it| it.1 as usize);
            let split = places.filter(|&it| !is_used[it]).filter_map(|place| {
                let linear = equation(&self.constraints[place].form)?;
                budget = budget.checked_sub(linear.terms.len() as u64)?;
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

    /// Each variable that an equation may define, with the place of that, in ascending order.
    fn totals(&self, objective: Var, bounds: &dyn Fn(Var) -> (i64, i64)) -> Vec<(Var, u32)> {
        let span = |&(factor, var): &(i64, Var)| {
            u128::from(factor.unsigned_abs()) * u128::from(bounds(var).1.abs_diff(bounds(var).0))
        };
        let mut totals = Vec::new();
        for (place, constraint) in (0..).zip(&self.constraints).filter(|it| !it.1.is_implied) {
            let Some(Linear { terms, .. }) = equation(&constraint.form) else { continue };
            let widest = terms.iter().map(span).max().unwrap_or(0).max(2);
            let is_total =
                |it: &&(i64, Var)| it.0.abs() == 1 && (it.1 == objective || span(it) == widest);
            totals.extend(terms.iter().filter(is_total).map(|it| (it.1, place)));
        }
        totals.order_by_key(|it| it.0);
        totals
    }
}

fn equation(form: &Form) -> Option<&Linear> {
    match form {
        Form::Linear(linear) if linear.relation == Relation::Equal => Some(linear),
        _ => None,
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
