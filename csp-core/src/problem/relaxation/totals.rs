//! Totals that no one constraint sees, such as 192 shifts on offer where 224 are needed.
//!
//! The relaxation is solved once, for multiples of the constraints whose sum refutes the model or
//! bounds the objective. That sum is a linear constraint, which any search can take on.

use super::builder::Knowledge;
use super::combination::{Combination, Multipliers};
use super::gradient::{Gradient, Standing};
use super::rows::Rows;
use crate::Problem;
use crate::constraints::Column;
use crate::constraints::linear::Linear;
use crate::kernel::View;
use crate::terms::{Relation, Sorting, ascending};

/// Beyond these, setting it up takes so long that a limit would be noticed late.
const MAX_PROBLEM_SIZE: u64 = 1 << 17;
const MAX_ROWS: usize = 1 << 15;
/// The gradient steps between two looks at how they stand, and in all.
const STEPS_PER_LOOK: u32 = 32;
const MAX_STEPS: u32 = 1 << 13;
/// It is solved when no row is broken by more than this, and the bound is as near to the cost.
const TOLERANCE: f64 = 2e-3;
/// So many rows have their slack bounded, at most.
const MAX_SLACKS: usize = 256;
/// A row's slack is worth bounding if it can be no more than this.
const MAX_SLACK: i128 = 8;
/// The propagator computes in `i64`.
const MAX_MAGNITUDE: i128 = 1 << 60;
/// The greatest multiplier, in the roundings that are tried. A coarse one leaves out more constraints.
/// Every number up to 16 divides the last, so common ratios stay exact.
const SCALES: [f64; 5] = [1.0, 12.0, 120.0, 5040.0, 720_720.0 * 8.0];

/// An inequality that follows from these constraints and the knowledge.
pub(crate) struct Implied {
    pub linear: Linear,
    pub constraints: Vec<usize>,
}

pub(crate) struct Totals {
    rows: Rows,
    gradient: Gradient,
    /// No point within the bounds costs more.
    ceiling: f64,
    /// The best bound so far, and its multipliers.
    best: (f64, Multipliers),
}

impl Totals {
    /// About the most memory that it takes.
    pub fn bytes(problem: &Problem, room: usize) -> usize {
        Rows::bytes(problem, room)
    }

    /// There are none if the problem is too large, or has nothing linear about it. Global constraints
    /// may add so many terms.
    pub fn new(
        problem: &Problem,
        objective: Option<View>,
        knowledge: &mut dyn Knowledge,
        room: usize,
    ) -> Option<Box<Self>> {
        (problem.size <= MAX_PROBLEM_SIZE).then_some(())?;
        let rows = Rows::of(problem, objective, knowledge, room)
            .filter(|it| (1..=MAX_ROWS + room).contains(&it.rows.len()))?;
        let mut gradient = Gradient::default();
        for (cost, &(min, max)) in rows.costs().into_iter().zip(rows.columns.values()) {
            gradient.add_column(cost, (min as f64, max as f64));
        }
        // The room that every load leaves to spare. Wanting more of it spreads the loads evenly.
        let most = rows.rows.iter().filter(|row| row.is_load).map(|row| row.upper).max();
        gradient.add_column(-1.0, (0.0, most.unwrap_or(0).max(0) as f64));
        for row in &rows.rows {
            let terms = row.terms.iter().map(|&(factor, column)| (factor as f64, column));
            let spare = row.is_load.then_some((1.0, rows.columns.len() as u32));
            gradient.add_row(terms.chain(spare), (row.lower as f64, row.upper as f64));
        }
        let ceiling = rows.objective.as_ref().map_or(0, |it| {
            rows.ends(it.own.0.into(), it.own.1 as usize).1 + i128::from(it.offset) - it.constant
        });
        Some(Box::new(Self {
            rows,
            gradient,
            ceiling: ceiling as f64,
            best: (f64::NEG_INFINITY, Multipliers::default()),
        }))
    }

    /// Takes some steps, and tells how much work that was. At the end it gives the inequalities that
    /// are worth having.
    pub fn step(&mut self) -> (Option<Vec<Implied>>, usize) {
        let work = STEPS_PER_LOOK as usize * self.gradient.size() / 2;
        (0..STEPS_PER_LOOK).for_each(|_| self.gradient.step());
        let Standing { bound, cost, breach } = self.gradient.standing();
        if bound > self.best.0 {
            let objective = if self.rows.objective.is_some() { 1.0 } else { 0.0 };
            self.best = (
                bound,
                Multipliers { objective, rows: self.gradient.multipliers().zip(0..).collect() },
            );
            let sums = SCALES.into_iter().filter(|_| bound > self.ceiling).map(|it| self.sum(it));
            if let Some(refutation) =
                sums.filter(|it| it.room < 0).find_map(|it| it.whole(&self.rows))
            {
                return (Some(vec![refutation]), work);
            }
        }
        let is_solved =
            breach < TOLERANCE && cost - self.best.0 < TOLERANCE * (1.0 + cost.abs()).sqrt();
        if !is_solved && self.gradient.steps() < MAX_STEPS {
            return (None, work);
        }
        let (finest, rows) = (self.sum(SCALES[SCALES.len() - 1]), &self.rows);
        let whole = finest.whole(rows).filter(|_| finest.is_useful(rows));
        (Some(whole.into_iter().chain(finest.slacks(rows).take(MAX_SLACKS)).collect()), work)
    }

    fn sum(&self, greatest: f64) -> Sum {
        let mut sum = Combination::default();
        sum.set(&self.rows, &self.best.1, self.best.1.scale(greatest));
        let least =
            sum.factors.iter().enumerate().map(|(column, &it)| self.rows.ends(it, column).0);
        Sum { room: sum.limit - least.sum::<i128>(), sum }
    }
}

struct Sum {
    sum: Combination,
    /// The limit, less the least that the terms can come to.
    room: i128,
}

impl Sum {
    /// Whether it narrows some variable at once, or else weighs loads against each other.
    fn is_useful(&self, rows: &Rows) -> bool {
        let narrows = |(place, (column, &factor)): (usize, (&Column, &i128))| {
            let (least, greatest) = rows.ends(factor, place);
            matches!(column, Column::Var(_)) && greatest - least > self.room
        };
        let loads = self.sum.multipliers.iter().filter(|it| rows.rows[it.1 as usize].is_load);
        self.room < 0
            || rows.columns.keys().zip(&self.sum.factors).enumerate().any(narrows)
            || loads.count() > 1
    }

    fn whole(&self, rows: &Rows) -> Option<Implied> {
        self.implied(rows, self.sum.factors.iter().copied().enumerate().collect(), self.room)
    }

    /// Near the bound, a row with a great multiplier can have little slack. For each such row this
    /// gives the sum of the others, over only the row's own columns and the objective.
    fn slacks(&self, rows: &Rows) -> impl Iterator<Item = Implied> {
        let factors = &self.sum.factors;
        self.sum.multipliers.iter().filter_map(move |&(times, row)| {
            let (row, times) = (&rows.rows[row as usize], i128::from(times));
            let objective = rows.objective.as_ref()?.own.1 as usize;
            (row.lower < row.upper && times > 0 && MAX_SLACK * times >= self.room).then_some(())?;
            let own = row.terms.iter().map(|it| (it.1 as usize, i128::from(it.0)));
            let mut terms = Vec::from_iter(own.map(|it| (it.0, factors[it.0] - times * it.1)));
            if terms.iter().all(|it| it.0 != objective) {
                terms.push((objective, factors[objective]));
            }
            let moved =
                terms.iter().map(|it| rows.ends(factors[it.0], it.0).0 - rows.ends(it.1, it.0).0);
            let room = self.room - times * i128::from(row.upper) + moved.sum::<i128>();
            self.implied(rows, terms, room)
        })
    }

    /// These terms may rise above their least by `room` in all.
    fn implied(&self, rows: &Rows, columns: Vec<(usize, i128)>, room: i128) -> Option<Implied> {
        let (mut terms, mut limit, mut magnitude) = (Vec::new(), room, 0);
        for (column, factor) in columns.into_iter().filter(|it| it.1 != 0) {
            // The search has no variable for another kind, so that counts at its least.
            if let (&Column::Var(var), _) = rows.columns.get_index(column)? {
                let (least, greatest) = rows.ends(factor, column);
                terms.push((i64::try_from(factor).ok()?, var));
                (limit, magnitude) = (limit + least, magnitude + least.abs().max(greatest.abs()));
            }
        }
        terms.order_by_key(|term| term.1);
        let alias = |term: &(i64, u32)| {
            rows.aliases.get(rows.columns.get_index(term.1 as usize)?.0).copied()
        };
        let used = self.sum.multipliers.iter().map(|it| &rows.rows[it.1 as usize]);
        let used = used.flat_map(|row| row.terms.iter().filter_map(alias).chain([row.constraint]));
        let definitions = rows.objective.iter().filter(|_| self.sum.has_objective);
        (magnitude + limit.abs() < MAX_MAGNITUDE).then(|| Implied {
            linear: Linear::new(terms.into(), Relation::AtMost, limit),
            constraints: ascending(
                used.chain(definitions.flat_map(|it| it.definitions.iter().copied())),
            ),
        })
    }
}
