//! The inequalities of a linear relaxation, in integers.

use crate::constraints::{Column, Reach};
use crate::terms::Map;

/// A row with a number beyond this is left out, as floating point would not do it justice.
pub(super) const MAX_NUMBER: i128 = 1 << 32;

/// Each coefficient with the place of its column.
pub(super) type Terms = Vec<(i64, u32)>;

/// `lower ≤ Σ terms ≤ upper`
pub(super) struct Row {
    pub terms: Terms,
    pub lower: i64,
    pub upper: i64,
    pub is_load: bool,
    /// The place of the compiled constraint that it came from.
    pub constraint: usize,
}

/// The objective is `Σ terms + constant`.
pub(super) struct Objective {
    pub terms: Terms,
    pub constant: i128,
    /// The same as one term, less its offset.
    pub own: (i64, u32),
    pub offset: i64,
    /// The places of the constraints that say so.
    pub definitions: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Rows {
    pub rows: Vec<Row>,
    /// Each with its bounds.
    pub columns: Map<Column, (i64, i64)>,
    pub objective: Option<Objective>,
    /// By Boolean that stands in for a test: the place of the constraint that lets it.
    pub aliases: Map<Column, usize>,
    /// Each with the place of its constraint. They stand for more rows than could be listed.
    pub graphs: Vec<(Reach<(Terms, i64)>, usize)>,
}

impl Rows {
    /// By column.
    pub fn costs(&self) -> Vec<f64> {
        let mut costs = vec![0.0; self.columns.len()];
        self.objective
            .iter()
            .flat_map(|it| &it.terms)
            .for_each(|it| costs[it.1 as usize] = it.0 as f64);
        costs
    }

    /// The least and the greatest of a term.
    pub fn ends(&self, factor: i128, column: usize) -> (i128, i128) {
        let (min, max) = self.columns[column];
        let [a, b] = [min, max].map(|end| factor * i128::from(end));
        (a.min(b), a.max(b))
    }

    /// A row in which these terms, of which no two share a column, total at most `upper`, or just
    /// that. There is none if its numbers are too great, or if it cannot fail.
    pub fn row(
        &self,
        terms: Terms,
        upper: i128,
        is_equation: bool,
        constraint: usize,
    ) -> Option<Row> {
        let ends = terms.iter().map(|it| self.ends(it.0.into(), it.1 as usize));
        let (least, greatest) = ends.fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let lower = if is_equation { upper } else { least.min(upper) };
        let can_fail = !terms.is_empty() && (is_equation || greatest > upper);
        let (lower, upper) = (i64::try_from(lower).ok()?, i64::try_from(upper).ok()?);
        can_fail.then_some(Row { terms, lower, upper, is_load: false, constraint })
    }
}

pub(super) fn activity(terms: &[(i64, u32)], values: &[f64]) -> f64 {
    terms.iter().map(|it| it.0 as f64 * values[it.1 as usize]).sum()
}

impl Row {
    pub fn norm(&self) -> f64 {
        self.terms.iter().map(|it| it.0 as f64 * it.0 as f64).sum::<f64>().sqrt()
    }

    /// By how much a total breaks it.
    pub fn breach(&self, activity: f64) -> f64 {
        (activity - self.upper as f64).max(self.lower as f64 - activity)
    }
}
