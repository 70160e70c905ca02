//! Totals that no one constraint sees, such as 192 shifts on offer where 224 are needed.
//!
//! A linear program finds multiples of the constraints whose sum refutes the model or bounds the
//! objective.

mod combination;
mod program;
mod rows;
#[cfg(test)]
mod tests;

use self::combination::Combination;
pub(crate) use self::combination::Implied;
use self::program::{Program, Standing};
pub(crate) use self::rows::Knowledge;
use self::rows::{Column, Rows};
use crate::Problem;
use crate::kernel::View;

/// Beyond these, setting it up takes so long that a limit would be noticed late.
const MAX_PROBLEM_SIZE: u64 = 1 << 17;
const MAX_ROWS: usize = 1 << 15;
/// The program's steps between two looks at how it stands, and in all.
const STEPS_PER_LOOK: u32 = 32;
const MAX_STEPS: u32 = 1 << 13;
/// The program is solved when no row is broken by more than this, and the bound is as near to the cost.
const TOLERANCE: f64 = 2e-3;
/// So many rows have their slack bounded, at most.
const MAX_SLACKS: usize = 256;
/// The greatest multiplier, in the roundings that are tried. A coarse one leaves out more constraints.
/// Every number up to 16 divides the last, so common ratios stay exact.
const SCALES: [f64; 5] = [1.0, 12.0, 120.0, 5040.0, 720_720.0 * 8.0];

pub(crate) struct Relaxation {
    rows: Rows,
    program: Program,
    /// The rows that the program has.
    used: Vec<usize>,
    /// Its column.
    objective: Option<usize>,
    /// The row that the costs were taken from, and its multiplier.
    definition: Option<(usize, f64)>,
    /// No point within the bounds costs more.
    ceiling: f64,
    /// The best bound so far, and its multipliers.
    best: (f64, Vec<f64>),
}

pub(crate) enum Progress {
    /// It needs more steps.
    Going(Box<Relaxation>),
    /// With the inequalities that are worth having.
    Done(Vec<Implied>),
}

impl Relaxation {
    /// About the most memory that one takes.
    pub fn bytes(problem: &Problem) -> usize {
        256 * problem.size as usize
    }

    /// There is none if the problem is too large, or has nothing linear about it.
    pub fn new(
        problem: &Problem,
        objective: Option<View>,
        knowledge: &mut dyn Knowledge,
    ) -> Option<Box<Self>> {
        (problem.size <= MAX_PROBLEM_SIZE).then_some(())?;
        let rows = Rows::of(problem, knowledge, MAX_ROWS).filter(|it| it.rows.len() > 1)?;
        let (mut costs, mut definition, mut ceiling) = (vec![0.0; rows.columns.len()], None, 0.0);
        let column = objective.and_then(|view| rows.places.get(&Column::Var(view.var)).copied());
        if let Some((view, column)) = objective.zip(column) {
            let (sign, (min, max)) = (if view.negated { -1 } else { 1 }, rows.columns[column].1);
            (costs[column], ceiling) = (sign as f64, (sign * min).max(sign * max) as f64);
            // Steps find their way far better by the terms of a total than through its row.
            if let Some((place, factor)) = rows.only_support(column, sign) {
                let (row, times) = (&rows.rows[place], 1.0 / factor.abs() as f64);
                row.terms.iter().for_each(|it| costs[it.1] += times * it.0 as f64);
                (definition, ceiling) = (Some((place, times)), ceiling + times * row.limit as f64);
            }
        }
        let mut program = Program::default();
        for (&cost, &(_, (min, max))) in costs.iter().zip(&rows.columns) {
            program.add_column(cost, (min as f64, max as f64));
        }
        // The room that every load leaves to spare. Wanting more of it spreads the loads evenly.
        let most = rows.rows.iter().filter(|row| row.is_load).map(|row| row.limit).max();
        program.add_column(-1.0, (0.0, most.unwrap_or(0).max(0) as f64));
        // The costs say all that the objective's rows do, which would only slow the steps down.
        let defined = column.filter(|_| definition.is_some());
        let is_used =
            |&place: &usize| rows.rows[place].terms.iter().all(|it| Some(it.1) != defined);
        let used = Vec::from_iter((0..rows.rows.len()).filter(is_used));
        for row in used.iter().map(|&place| &rows.rows[place]) {
            let terms = row.terms.iter().map(|&(factor, column)| (factor as f64, column as u32));
            program.add_row(
                terms.chain(row.is_load.then_some((1.0, costs.len() as u32))),
                row.limit as f64,
            );
        }
        Some(Box::new(Self {
            rows,
            program,
            used,
            objective: column,
            definition,
            ceiling,
            best: (f64::NEG_INFINITY, Vec::new()),
        }))
    }

    /// Takes some steps, and tells how much work that was.
    pub fn step(mut self: Box<Self>) -> (Progress, usize) {
        let work = STEPS_PER_LOOK as usize * self.program.size() / 2;
        (0..STEPS_PER_LOOK).for_each(|_| self.program.step());
        let Standing { bound, cost, breach } = self.program.standing();
        if bound > self.best.0 {
            self.best = (bound, vec![0.0; self.rows.rows.len()]);
            self.used
                .iter()
                .zip(self.program.multipliers())
                .for_each(|(&row, it)| self.best.1[row] = it);
            self.definition.inspect(|&(row, times)| self.best.1[row] = times);
            if bound > self.ceiling
                && let Some(found) = self.refutation()
            {
                return (Progress::Done(vec![found]), work);
            }
        }
        let is_solved =
            breach < TOLERANCE && cost - self.best.0 < TOLERANCE * (1.0 + cost.abs()).sqrt();
        if !is_solved && self.program.steps() < MAX_STEPS {
            return (Progress::Going(self), work);
        }
        let finest = Combination::new(&self.rows, &self.best.1, SCALES[SCALES.len() - 1]);
        let slacks = self.objective.into_iter().flat_map(|column| finest.slacks(column));
        let all = finest
            .whole()
            .filter(|_| finest.is_useful())
            .into_iter()
            .chain(slacks.take(MAX_SLACKS));
        (Progress::Done(all.collect()), work)
    }

    fn refutation(&self) -> Option<Implied> {
        let all = SCALES.into_iter().map(|scale| Combination::new(&self.rows, &self.best.1, scale));
        all.filter(Combination::refutes).find_map(|it| it.whole())
    }
}
