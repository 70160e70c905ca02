//! How far from zero a solution may be forced to lie.
//!
//! Fix the bounded variables, and pick a case of each disjunction. If what is left is a system
//! `A·x ≤ b` over `n` integers that has a solution, it has one with every `|x| ≤ (n + 1)·Δ`, where
//! `Δ` is the greatest subdeterminant of `A` beside `b` (Schrijver, Theory of Linear and Integer
//! Programming, section 17.1). Expanding along `b` gives `Δ ≤ (n + 1)·max |b|·Δ(A)`. Rows of the
//! form `x − y` or `±x` have subdeterminants of 0 and ±1, and each other row multiplies those by at
//! most the sum of its coefficients' magnitudes.

use super::span::{is_open, span_of};
use crate::Domain;
use crate::constraints::Rule;
use crate::problem::graph::{Statement, Sum};
use crate::terms::{Sorting, Test};

/// Far more than floating point can lose in these sums and products.
const MARGIN: f64 = 1.0 + 1e-6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    /// `(n + 1)²·Δ(A)`, which is infinite if the system is not linear.
    factor: f64,
    /// `max |b|`
    constant: f64,
}

impl Reach {
    pub const NONE: Self = Self { factor: f64::INFINITY, constant: 0.0 };

    pub fn of(constraints: &[&Statement], domains: &[Domain]) -> Self {
        let open = domains.iter().filter(|domain| is_open(domain));
        let mut unknowns = open.clone().count();
        let mut constant = open.map(largest_end).fold(0.0, f64::max);
        let mut norms = Vec::new();
        for constraint in constraints {
            if !constraint.slots().any(|var| is_open(&domains[var.index()])) {
                continue;
            }
            let row = |sum: &Sum| Row::of(sum, domains);
            let rows: Vec<_> = constraint.operands.iter().map(row).collect();
            let magnitudes: Vec<_> = rows.iter().map(Row::magnitude).collect();
            let slope = match &constraint.rule {
                Rule::Global(global) => global.slope(&magnitudes),
                Rule::AllDifferent => 1.0,
                rule => {
                    let row = match (rule, &constraint.operands[..]) {
                        (Rule::Defines, [var, sum]) => row(&sum.minus(var)),
                        _ => rows[0],
                    };
                    let set = match rule {
                        Rule::Holds(Test::In(set)) | Rule::Reified(Test::In(set), _) => {
                            largest_end(set)
                        }
                        _ => 0.0,
                    };
                    constant = constant.max(row.constant + set);
                    norms.extend((!row.is_difference).then_some(row.norm));
                    continue;
                }
            };
            // A condition links up to three operands, or two and a hidden unknown such as a quotient.
            let most = |of: fn(&Row) -> f64| 3.0 * slope * rows.iter().map(of).fold(1.0, f64::max);
            constant = constant.max(most(|row| row.constant));
            if slope > 1.0 || rows.iter().any(|row| row.norm > 0.0 && !row.is_plain) {
                unknowns += 1;
                let independent = 1 + rows.iter().filter(|row| row.norm > 0.0).count();
                norms.extend(std::iter::repeat_n(most(|row| row.norm), independent));
            }
        }
        norms.order_by(|a, b| b.total_cmp(a));
        let determinant: f64 = norms.iter().take(unknowns).product();
        Self { factor: (unknowns as f64 + 1.0).powi(2) * determinant, constant }
    }

    pub fn given(self, known: u64) -> Option<i64> {
        // A strict comparison adds 1.
        let reach = (self.factor * (self.constant.max(known as f64) + 1.0) * MARGIN).ceil();
        (reach <= Domain::MAX as f64).then_some(reach as i64)
    }
}

/// A sum, as a row of the system.
#[derive(Clone, Copy)]
struct Row {
    /// The sum of the magnitudes of the unknowns' coefficients.
    norm: f64,
    /// The greatest magnitude of the rest.
    constant: f64,
    /// Whether the unknowns make `x`.
    is_plain: bool,
    /// Whether they make `x − y`, `±x` or nothing.
    is_difference: bool,
}

impl Row {
    fn of(sum: &Sum, domains: &[Domain]) -> Self {
        let (mut unknowns, mut constant) = (Vec::new(), sum.constant.abs() as f64);
        for &(coefficient, var) in &sum.terms {
            match &domains[var.index()] {
                domain if is_open(domain) => unknowns.push(coefficient),
                domain => constant += coefficient.abs() as f64 * largest_end(domain),
            }
        }
        Self {
            norm: unknowns.iter().map(|it| it.abs() as f64).sum(),
            constant,
            is_plain: unknowns == [1],
            is_difference: matches!(unknowns[..], [] | [1 | -1] | [1, -1] | [-1, 1]),
        }
    }

    fn magnitude(&self) -> f64 {
        if self.norm > 0.0 { f64::INFINITY } else { self.constant }
    }
}

/// The greatest magnitude at which a set begins or ends.
fn largest_end(set: &Domain) -> f64 {
    let ends = set.ranges().flat_map(|range| span_of(&range.into())).flatten();
    ends.map(|end| end.abs() as f64).fold(0.0, f64::max)
}
