//! Totals that no one constraint sees, such as 192 shifts on offer where 224 are needed.
//!
//! A linear program finds multiples of the constraints whose sum refutes the model or bounds the
//! objective. The library can neither be interrupted nor told how many pivots it may take. So every
//! row starts out eased until a known point meets it, and one at a time is tightened. Each such
//! step is short, and is charged as counted work.

mod combination;
mod rows;
#[cfg(test)]
mod tests;

use microlp::{ComparisonOp, Constraint, OptimizationDirection, Solution, Variable};

pub(crate) use self::combination::Implied;
use self::combination::combine;
pub(crate) use self::rows::Knowledge;
use self::rows::{Column, Row, Rows};
use crate::Problem;
use crate::kernel::View;

/// Beyond these, a step takes so long that a limit would be noticed late.
const MAX_PROBLEM_SIZE: u64 = 40_000;
const MAX_ROWS: usize = 6_000;
const MAX_TERMS: usize = 40_000;
/// What breaking the rows by 1 costs, where 1 of the objective costs 1.
const PENALTY: f64 = 1e5;
/// A row that is broken by less than this counts as met.
const TOLERANCE: f64 = 1e-6;
/// The meter's steps for each term, row and column: in a step, and in each of its pivots.
const STEPS_PER_ENTRY: usize = 8;
const STEPS_PER_PIVOT_AND_ENTRY: usize = 1;

pub(crate) struct Relaxation {
    rows: Rows,
    solution: Solution,
    columns: Vec<Variable>,
    /// By how much every row may be broken, at a penalty, so that there always is a solution.
    breach: Variable,
    /// The room that every load leaves to spare. Wanting more of it spreads the loads evenly.
    spare: Variable,
    /// The rows that are still eased, by place.
    eased: Vec<(usize, Constraint)>,
    entries: usize,
}

pub(crate) enum Progress {
    /// It needs more steps.
    Going(Box<Relaxation>),
    /// With an inequality, if one is worth having.
    Done(Option<Implied>),
}

impl Relaxation {
    /// There is none if the problem is too large, or has nothing linear about it.
    pub fn new(
        problem: &Problem,
        objective: Option<View>,
        knowledge: &mut dyn Knowledge,
    ) -> Option<Box<Self>> {
        let rows = (problem.size <= MAX_PROBLEM_SIZE)
            .then(|| Rows::of(problem, knowledge, MAX_ROWS))??;
        let terms = rows.rows.iter().map(|row| row.terms.len()).sum::<usize>();
        if rows.rows.len() < 2 || terms > MAX_TERMS {
            return None;
        }
        let mut program = microlp::Problem::new(OptimizationDirection::Minimize);
        let (mut columns, mut start) = (Vec::new(), Vec::new());
        for &(column, (min, max)) in &rows.columns {
            let wanted = objective.filter(|it| column == Column::Var(it.var));
            let cost = wanted.map_or(0.0, |it| if it.negated { -1.0 } else { 1.0 });
            columns.push(program.add_var(cost, (min as f64, max as f64)));
            start.push(if cost < 0.0 { max } else { min } as f64);
        }
        let most = rows.rows.iter().filter(|row| row.is_load).map(|row| row.limit).max();
        let most = most.unwrap_or(0).max(0) as f64;
        let breach = program.add_var(PENALTY, (0.0, f64::INFINITY));
        let spare = program.add_var(-1.0, (0.0, most));
        let mut eased = Vec::new();
        for (place, row) in rows.rows.iter().enumerate() {
            let terms = row.terms.iter().map(|&(factor, column)| (columns[column], factor as f64));
            let terms = terms.chain([(breach, -1.0)]).chain(row.is_load.then_some((spare, 1.0)));
            let excess = excess(row, most, |column| start[column]).max(0.0);
            let constraint =
                program.add_constraint(terms, ComparisonOp::Le, row.limit as f64 + excess);
            eased.extend((excess > 0.0).then_some((place, constraint)));
        }
        let mut options = microlp::SolveOptions::default();
        options.presolve = false;
        let solution = program.solve_with(options).ok()?.into_solution().ok()?;
        let entries = terms + rows.rows.len() + columns.len();
        Some(Box::new(Self { rows, solution, columns, breach, spare, eased, entries }))
    }

    /// Tightens the row that is broken most, and tells how much work that took.
    pub fn step(mut self: Box<Self>) -> (Progress, usize) {
        let work = STEPS_PER_ENTRY * self.entries;
        let value = |variable| self.solution.var_value(variable);
        let broken = self.eased.iter().enumerate().map(|(at, &(place, _))| {
            (at, excess(&self.rows.rows[place], value(self.spare), |it| value(self.columns[it])))
        });
        let worst = broken
            .filter(|it| it.1 > TOLERANCE + value(self.breach))
            .max_by(|a, b| a.1.total_cmp(&b.1));
        if worst.is_none() || value(self.breach) > TOLERANCE {
            let weights: Vec<_> =
                self.solution.duals().unwrap_or_default().iter().map(|it| -it).collect();
            let found = combine(&self.rows, &weights);
            if worst.is_none() || found.as_ref().is_some_and(|it| it.refutes) {
                return (
                    Progress::Done(found.filter(|it| it.is_useful).map(|it| it.implied)),
                    work,
                );
            }
        }
        let (place, constraint) = self.eased.swap_remove(worst.map_or(0, |it| it.0));
        let before = self.solution.stats().lp_iterations;
        let outcome = self.solution.set_rhs(constraint, self.rows.rows[place].limit as f64);
        let Some(solution) = outcome.ok().and_then(|it| it.into_solution().ok()) else {
            return (Progress::Done(None), work);
        };
        let pivots = solution.stats().lp_iterations.saturating_sub(before) as usize;
        self.solution = solution;
        let work = work + pivots * STEPS_PER_PIVOT_AND_ENTRY * self.entries;
        (Progress::Going(self), work)
    }
}

/// By how much a point breaks a row.
fn excess(row: &Row, spare: f64, value: impl Fn(usize) -> f64) -> f64 {
    let total: f64 = row.terms.iter().map(|&(factor, column)| factor as f64 * value(column)).sum();
    total + if row.is_load { spare } else { 0.0 } - row.limit as f64
}
