//! A linear program, solved by primal-dual gradient steps with Halpern's averaging and restarts,
//! after Lu and Yang (2024).
//!
//! A step is two passes over the terms, so the work can be counted and interrupted at any size. The
//! multipliers of every step give a true bound, which only has to be near the best. It has totals over
//! thousands of rows in a tenth of the time that the simplex method takes, but cannot start warm.

use std::ops::Range;

/// An average starts afresh once its moves have shrunk to this share, or it has lasted for the
/// second share of all steps.
const RESTART_SHRINK: f64 = 0.2;
const RESTART_AGE: f64 = 0.36;
/// One restart changes the balance between the two kinds of step by no more than this factor.
const MAX_REBALANCE: f64 = 4.0;

/// Minimises `Σ cost · column`, with each row within its limits.
#[derive(Default)]
pub(super) struct Gradient {
    columns: Vec<Column>,
    rows: Vec<Row>,
    /// Each coefficient with its column.
    terms: Vec<(f64, u32)>,
    /// How much longer the multipliers' steps are than the columns'.
    balance: f64,
    steps: u32,
    /// The steps since the last restart, and how far the first of them moved.
    age: u32,
    first_move: f64,
}

/// A column's value, or a row's multiplier.
#[derive(Clone, Copy, Default)]
struct Number {
    /// At the last restart, in the average, and after a step from there.
    anchor: f64,
    average: f64,
    latest: f64,
    /// The reciprocal of the length of its steps.
    weight: f64,
}

impl Number {
    /// Gives the weighted square of the move.
    #[inline]
    fn step_to(&mut self, latest: f64, pull: f64) -> f64 {
        let moved = latest - self.average;
        (self.latest, self.average) =
            (latest, pull * self.anchor + (1.0 - pull) * (latest + moved));
        self.weight * moved * moved
    }

    /// Gives the weighted square of the way since the last restart.
    fn restart(&mut self) -> f64 {
        let moved = self.latest - self.anchor;
        (self.anchor, self.average) = (self.latest, self.latest);
        self.weight * moved * moved
    }
}

struct Column {
    value: Number,
    bounds: (f64, f64),
    cost: f64,
    /// Scratch space: its cost with the rows' multiples added, or the value that rows see.
    scratch: f64,
}

struct Row {
    multiplier: Number,
    terms: Range<usize>,
    limits: (f64, f64),
    /// What it was multiplied by, to make its greatest coefficient 1.
    scale: f64,
}

/// How good the latest step is.
pub(super) struct Standing {
    /// No point that meets the rows costs less.
    pub bound: f64,
    /// The cost of its own point, and by how much that breaks a row at worst.
    pub cost: f64,
    pub breach: f64,
}

impl Gradient {
    pub fn add_column(&mut self, cost: f64, bounds: (f64, f64)) {
        let start = if cost < 0.0 { bounds.1 } else { bounds.0 };
        let value = Number { anchor: start, average: start, latest: start, weight: f64::EPSILON };
        self.columns.push(Column { value, bounds, cost, scratch: 0.0 });
    }

    /// It must have a term.
    pub fn add_row(&mut self, terms: impl Iterator<Item = (f64, u32)>, (lower, upper): (f64, f64)) {
        let start = self.terms.len();
        self.terms.extend(terms);
        let scale = 1.0 / self.terms[start..].iter().fold(0.0, |most, it| it.0.abs().max(most));
        let mut multiplier = Number::default();
        for (coefficient, column) in &mut self.terms[start..] {
            *coefficient *= scale;
            multiplier.weight += coefficient.abs();
            self.columns[*column as usize].value.weight += coefficient.abs();
        }
        self.rows.push(Row {
            multiplier,
            terms: start..self.terms.len(),
            limits: (lower * scale, upper * scale),
            scale,
        });
    }

    /// How many numbers a step reads.
    pub fn size(&self) -> usize {
        self.terms.len() + 2 * (self.rows.len() + self.columns.len())
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    pub fn multipliers(&self) -> impl Iterator<Item = f64> {
        self.rows.iter().map(|row| row.multiplier.latest * row.scale)
    }

    fn price(&mut self, multiplier: impl Fn(&Number) -> f64) {
        self.columns.iter_mut().for_each(|column| column.scratch = column.cost);
        for row in &self.rows {
            let times = multiplier(&row.multiplier);
            if times != 0.0 {
                for &(coefficient, column) in &self.terms[row.terms.clone()] {
                    self.columns[column as usize].scratch += times * coefficient;
                }
            }
        }
    }

    fn total(row: &Row, terms: &[(f64, u32)], value: impl Fn(usize) -> f64) -> f64 {
        terms[row.terms.clone()].iter().map(|it| it.0 * value(it.1 as usize)).sum()
    }

    pub fn step(&mut self) {
        if self.steps == 0 {
            let costs: f64 = self.columns.iter().map(|it| it.cost * it.cost).sum();
            self.balance = (costs / self.columns.len() as f64).sqrt().max(1.0);
        }
        (self.steps, self.age) = (self.steps + 1, self.age + 1);
        self.price(|multiplier| multiplier.average);
        let (pull, balance, mut moved) = (1.0 / f64::from(self.age + 1), self.balance, 0.0);
        for Column { value, bounds, scratch, .. } in &mut self.columns {
            let latest =
                (value.average - *scratch / (balance * value.weight)).max(bounds.0).min(bounds.1);
            *scratch = 2.0 * latest - value.average;
            moved += balance * value.step_to(latest, pull);
        }
        for row in &mut self.rows {
            let total = Self::total(row, &self.terms, |column| self.columns[column].scratch);
            let Number { average, weight, .. } = row.multiplier;
            let towards = |limit: f64| average + balance * (total - limit) / weight;
            let latest = towards(row.limits.1).max(0.0) + towards(row.limits.0).min(0.0);
            moved += row.multiplier.step_to(latest, pull) / balance;
        }
        if self.age == 1 {
            self.first_move = moved;
        } else if moved < RESTART_SHRINK * RESTART_SHRINK * self.first_move
            || f64::from(self.age) > RESTART_AGE * f64::from(self.steps) + 16.0
        {
            self.restart();
        }
    }

    /// The new balance lets both kinds of number go about equally far.
    fn restart(&mut self) {
        let values: f64 = self.columns.iter_mut().map(|it| it.value.restart()).sum();
        let multipliers: f64 = self.rows.iter_mut().map(|it| it.multiplier.restart()).sum();
        if values > 0.0 && multipliers > 0.0 {
            let change = ((multipliers / values).sqrt() / self.balance).sqrt();
            self.balance *= change.clamp(1.0 / MAX_REBALANCE, MAX_REBALANCE);
        }
        self.age = 0;
    }

    pub fn standing(&mut self) -> Standing {
        self.price(|multiplier| multiplier.latest);
        let least = |it: &Column| (it.scratch * it.bounds.0).min(it.scratch * it.bounds.1);
        let most =
            |it: &Row| (it.multiplier.latest * it.limits.0).max(it.multiplier.latest * it.limits.1);
        let limits: f64 = self.rows.iter().map(most).sum();
        let excess = |row: &Row| {
            let total = Self::total(row, &self.terms, |column| self.columns[column].value.latest);
            (total - row.limits.1).max(row.limits.0 - total)
        };
        Standing {
            bound: self.columns.iter().map(least).sum::<f64>() - limits,
            cost: self.columns.iter().map(|it| it.cost * it.value.latest).sum(),
            breach: self.rows.iter().map(excess).fold(0.0, f64::max),
        }
    }
}
