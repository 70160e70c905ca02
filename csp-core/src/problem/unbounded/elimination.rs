//! Bounds for variables that only limit each other: `41·y ≤ x` and `x ≤ y + 5000` bound neither
//! alone, but their sum does. This adds the model's inequalities to those that its functions imply.

use std::collections::VecDeque;

use super::inference::{Inference, function_of};
use super::span::is_open;
use crate::constraints::Rule;
use crate::problem::graph::{Statement, Sum};
use crate::terms::{Map, Relation, Set, Terms};

/// How many sums are tried, in all and for each inequality of a function. Their number can grow
/// exponentially, and the useful ones are those of few steps.
const SUMS: usize = 1 << 10;
const SUMS_PER_INEQUALITY: usize = 8;
/// A sum with more terms than this is unlikely to lead to a bound.
const MAX_TERMS: usize = 8;
/// Two products of numbers below this can be added.
const MAX_NUMBER: u128 = 1 << 62;

/// A sum that is at most 0.
type Row = Sum;

impl Inference {
    pub(super) fn eliminate(&mut self, constraints: &[&Statement]) {
        let has_open = |it: &&&Statement| it.slots().any(|var| is_open(&self.domains[var.index()]));
        let constraints = Vec::from_iter(constraints.iter().filter(has_open));
        let implied = constraints.iter().flat_map(|it| self.implied_rows(it));
        let mut pending: VecDeque<_> = implied.filter(is_small).collect();
        if pending.is_empty() {
            return;
        }
        let stated = constraints.iter().flat_map(|it| stated_rows(it)).filter(is_small);
        let rows: Vec<_> = stated.chain(pending.iter().map(|row| scaled(row, 1))).collect();
        let mut rows_of = Map::<_, Vec<_>>::default();
        for row in &rows {
            for &(weight, var) in row.terms.iter().filter(|it| is_open(&self.domains[it.1.index()]))
            {
                rows_of.entry((var, weight > 0)).or_default().push((weight.abs(), row));
            }
        }

        let (mut budget, mut seen) = (SUMS + SUMS_PER_INEQUALITY * pending.len(), Set::default());
        while let Some(row) = pending.pop_front() {
            self.at_most_zero(&row);
            for &(weight, var) in &row.terms {
                let opposed = rows_of.get(&(var, weight < 0)).into_iter().flatten();
                for &(factor, other) in opposed.take(budget) {
                    budget -= 1;
                    let sum = added([scaled(&row, factor), scaled(other, weight.abs())]);
                    if is_small(&sum) && seen.insert((sum.terms.clone(), sum.constant)) {
                        pending.push_back(sum);
                    }
                }
            }
        }
    }

    fn implied_rows(&self, constraint: &Statement) -> Vec<Row> {
        let Some((function, operands)) = function_of(constraint) else { return Vec::new() };
        if !operands.iter().all(is_small) {
            return Vec::new();
        }
        let inequalities = function.inequalities(operands.each_ref().map(|it| self.span(it)));
        let row = |(weights, limit): ([i128; 3], i128)| {
            let mut row = added([0, 1, 2].map(|at| scaled(&operands[at], weights[at])));
            row.constant -= limit;
            row
        };
        let fits = |it: &([i128; 3], i128)| {
            it.0.iter().chain([&it.1]).all(|number| number.unsigned_abs() < MAX_NUMBER)
        };
        inequalities.into_iter().filter(fits).map(row).collect()
    }
}

fn stated_rows(constraint: &Statement) -> Vec<Row> {
    let stated = match (&constraint.rule, &constraint.operands[..]) {
        (Rule::Defines, [var, sum]) => Some((sum.minus(var), Relation::Equal)),
        _ => constraint.comparison().map(|(sum, relation)| (sum.clone(), relation)),
    };
    match stated {
        Some((sum, Relation::Equal)) => vec![scaled(&sum, -1), sum],
        Some((sum, Relation::AtMost)) => vec![sum],
        _ => Vec::new(),
    }
}

fn is_small(row: &Row) -> bool {
    let mut numbers = row.terms.iter().map(|term| term.0).chain([row.constant]);
    row.terms.len() <= MAX_TERMS && numbers.all(|number| number.unsigned_abs() < MAX_NUMBER)
}

fn scaled(row: &Row, factor: i128) -> Row {
    let terms = row.terms.iter().map(|&(weight, var)| (weight * factor, var));
    Terms { terms: terms.collect(), constant: row.constant * factor }
}

fn added<const N: usize>(rows: [Row; N]) -> Row {
    let constant = rows.iter().map(|row| row.constant).sum();
    Terms::new(rows.into_iter().flat_map(|row| row.terms).collect(), constant)
}
