//! Adds up multiples of rows, in integers. Any multiples that are not negative give an inequality
//! that follows from the rows, so an error of floating point can only make it less useful.

use super::rows::{Column, Rows};
use crate::constraints::linear::Linear;
use crate::terms::{Relation, Sorting, ascending};

/// The propagator computes in `i64`.
const MAX_MAGNITUDE: i128 = 1 << 60;
/// A row's slack is worth bounding if it can be no more than this.
const MAX_SLACK: i128 = 8;

/// An inequality that follows from these constraints and the knowledge.
pub(crate) struct Implied {
    pub linear: Linear,
    pub constraints: Vec<usize>,
}

/// `Σ factor · column ≤ limit`
pub(super) struct Combination<'a> {
    rows: &'a Rows,
    /// By row, and by column.
    multipliers: Vec<i128>,
    factors: Vec<i128>,
    /// The limit, less the least that the terms can come to.
    room: i128,
}

impl<'a> Combination<'a> {
    /// `weights` has one number for each row. They are rounded so that the greatest is `scale`.
    pub fn new(rows: &'a Rows, weights: &[f64], scale: f64) -> Self {
        let greatest = weights.iter().copied().fold(0.0, f64::max);
        // The cast turns what is negative, or no number, into 0.
        let rounded = |weight: &f64| i128::from((weight / greatest * scale + 0.5) as u32);
        let multipliers = Vec::from_iter(weights.iter().map(rounded));
        let (mut factors, mut room) = (vec![0; rows.columns.len()], 0);
        for (row, &multiplier) in rows.rows.iter().zip(&multipliers) {
            row.terms.iter().for_each(|it| factors[it.1] += multiplier * i128::from(it.0));
            room += multiplier * i128::from(row.limit);
        }
        room -=
            (0..factors.len()).map(|column| ends(rows, column, factors[column]).0).sum::<i128>();
        Self { rows, multipliers, factors, room }
    }

    /// Whether no values within the bounds meet it.
    pub fn refutes(&self) -> bool {
        self.room < 0
    }

    /// Whether it narrows some variable at once, or else weighs loads against each other.
    pub fn is_useful(&self) -> bool {
        let narrows = |column: usize| {
            let (least, greatest) = ends(self.rows, column, self.factors[column]);
            matches!(self.rows.columns[column].0, Column::Var(_)) && greatest - least > self.room
        };
        let loads =
            self.rows.rows.iter().zip(&self.multipliers).filter(|it| it.0.is_load && *it.1 > 0);
        self.refutes() || (0..self.factors.len()).any(narrows) || loads.count() > 1
    }

    pub fn whole(&self) -> Option<Implied> {
        self.implied(self.factors.iter().copied().enumerate().collect(), self.room)
    }

    /// Near the bound, a row with a great multiplier can have little slack. For each such row this
    /// gives the sum of the others, over only the row's own columns and the objective.
    pub fn slacks(&self, objective: usize) -> impl Iterator<Item = Implied> {
        let rows = self.rows.rows.iter().zip(&self.multipliers);
        let heavy = rows.filter(|&(row, &times)| {
            !row.is_equation && times > 0 && MAX_SLACK * times >= self.room
        });
        heavy.filter_map(move |(row, &times)| {
            let mut terms = Vec::from_iter(
                row.terms.iter().map(|it| (it.1, self.factors[it.1] - times * i128::from(it.0))),
            );
            if row.terms.iter().all(|it| it.1 != objective) {
                terms.push((objective, self.factors[objective]));
            }
            let least = |column, factor| ends(self.rows, column, factor).0;
            let moved: i128 =
                terms.iter().map(|it| least(it.0, self.factors[it.0]) - least(it.0, it.1)).sum();
            self.implied(terms, self.room - times * i128::from(row.limit) + moved)
        })
    }

    /// These terms may rise above their least by `room` in all.
    fn implied(&self, columns: Vec<(usize, i128)>, room: i128) -> Option<Implied> {
        let (mut terms, mut limit, mut magnitude) = (Vec::new(), room, 0);
        for (column, factor) in columns.into_iter().filter(|it| it.1 != 0) {
            // The search has no variable for another kind, so that counts at its least.
            if let Column::Var(var) = self.rows.columns[column].0 {
                let (least, greatest) = ends(self.rows, column, factor);
                terms.push((i64::try_from(factor).ok()?, var));
                (limit, magnitude) = (limit + least, magnitude + least.abs().max(greatest.abs()));
            }
        }
        terms.order_by_key(|term| term.1);
        let used = self.rows.rows.iter().zip(&self.multipliers).filter(|it| *it.1 > 0);
        (magnitude + limit.abs() < MAX_MAGNITUDE).then(|| Implied {
            linear: Linear::new(terms.into(), Relation::AtMost, limit),
            constraints: ascending(used.map(|it| it.0.constraint)),
        })
    }
}

/// The least and the greatest of a term.
fn ends(rows: &Rows, column: usize, factor: i128) -> (i128, i128) {
    let (min, max) = rows.columns[column].1;
    let [a, b] = [min, max].map(|end| factor * i128::from(end));
    (a.min(b), a.max(b))
}
