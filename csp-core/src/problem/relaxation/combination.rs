//! Adds up multiples of rows, in integers. Any multiples that are not negative give an inequality
//! that follows from the rows, so an error of floating point can only make it less useful.

use super::rows::{Column, Rows};
use crate::constraints::linear::Linear;
use crate::terms::{Relation, Sorting};

/// The greatest multiplier. Every number up to 16 divides it, so common ratios stay exact.
const SCALE: f64 = 720_720.0 * 8.0;
/// The propagator computes in `i64`.
const MAX_MAGNITUDE: i128 = 1 << 60;

/// An inequality that follows from these constraints and the knowledge.
pub(crate) struct Implied {
    pub linear: Linear,
    pub constraints: Vec<usize>,
}

pub(super) struct Combination {
    pub implied: Implied,
    /// Whether no values within the bounds meet it.
    pub refutes: bool,
    /// Whether it narrows some variable at once, or else weighs loads against each other.
    pub is_useful: bool,
}

/// `weights` has one number for each row.
pub(super) fn combine(rows: &Rows, weights: &[f64]) -> Option<Combination> {
    let greatest = weights.iter().copied().fold(0.0, f64::max);
    let (mut factors, mut limit, mut loads) = (vec![0i128; rows.columns.len()], 0, 0);
    let mut constraints = Vec::new();
    for (row, weight) in rows.rows.iter().zip(weights) {
        // The cast turns what is negative, or no number, into 0.
        let multiplier = i128::from((weight / greatest * SCALE).round() as u32);
        row.terms
            .iter()
            .for_each(|&(factor, column)| factors[column] += multiplier * i128::from(factor));
        limit += multiplier * i128::from(row.limit);
        constraints.extend((multiplier > 0).then_some(row.constraint));
        loads += usize::from(row.is_load && multiplier > 0);
    }
    let (mut terms, mut least, mut widest, mut magnitude) = (Vec::new(), 0, 0, 0);
    for (&factor, &(column, (min, max))) in
        factors.iter().zip(&rows.columns).filter(|it| *it.0 != 0)
    {
        let ends = [min, max].map(|end| factor * i128::from(end));
        match column {
            // The search has no variable for it, so it counts at its least.
            Column::Value(..) => limit -= ends[0].min(ends[1]),
            Column::Var(var) => {
                terms.push((i64::try_from(factor).ok()?, var));
                least += ends[0].min(ends[1]);
                widest = widest.max((ends[1] - ends[0]).abs());
                magnitude += ends[0].abs().max(ends[1].abs());
            }
        }
    }
    constraints.dedup();
    terms.order_by_key(|term| term.1);
    (magnitude + limit.abs() < MAX_MAGNITUDE).then(|| Combination {
        implied: Implied {
            linear: Linear::new(terms.into(), Relation::AtMost, limit),
            constraints,
        },
        refutes: least > limit,
        is_useful: least + widest > limit || loads > 1,
    })
}
