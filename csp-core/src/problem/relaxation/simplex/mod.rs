//! The dual simplex method, for a program whose bounds change and whose rows come and go.
//!
//! Each row has a slack that makes its total 0, and every variable has two finite bounds. So any
//! basis is dual feasible once each other variable is at the bound that its reduced cost asks for.
//! There is no first phase, and the multipliers give a true bound whenever it is interrupted.

mod inverse;
mod ratio;
#[cfg(test)]
mod tests;

use self::inverse::{Inverse, NEGLIGIBLE, Sparse};
use self::ratio::Candidate;

/// A variable may be so far beyond its bounds.
const PRIMAL_TOLERANCE: f64 = 1e-7;
/// A reduced cost may have the wrong sign by this share of the greatest cost, or by the second.
const DUAL_TOLERANCE: (f64, f64) = (1e-12, 1e-9);
/// A smaller entry of the leaving row is never a pivot.
const MIN_ENTRY: f64 = 1e-9;
/// The pivot is found both from its row and from its column. They may differ by this share.
const MAX_DISAGREEMENT: f64 = 1e-6;
/// Errors add up over pivots, so after so many the basis is factored afresh in any case.
const MAX_PIVOTS: u32 = 100;
/// Rounding can drive a weight to 0 or below.
const MIN_WEIGHT: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Optimal,
    /// See [`Simplex::ray`].
    Infeasible,
    /// No point costs as little as was asked.
    TooCostly,
    /// It needs more work.
    Paused,
}

#[derive(Clone, Copy, Default)]
struct Variable {
    value: f64,
    lower: f64,
    upper: f64,
    /// While it is basic: the squared length of its row of the inverse.
    weight: f64,
    cost: f64,
    reduced_cost: f64,
    /// Scratch space: its entry in the leaving row.
    entry: f64,
    is_basic: bool,
}

#[derive(Default)]
pub(super) struct Simplex {
    /// The columns, and then the slacks.
    variables: Vec<Variable>,
    /// The same entries, by row and by column. The slacks have none here.
    rows: Vec<Sparse>,
    columns: Vec<Sparse>,
    /// By row: its basic variable.
    basis: Vec<u32>,
    inverse: Inverse,
    /// Its size when it was factored, and the pivots since. There is none if it is out of date.
    factored: Option<(usize, u32)>,
    /// By row: what the variables outside the basis have added, and the basic ones have yet to offset.
    excess: Vec<f64>,
    has_excess: bool,
    cost: f64,
    dual_tolerance: f64,
    /// By row: the leaving row of the inverse, the entering column and their product.
    scratch: [Vec<f64>; 3],
    /// The variables with an entry in the leaving row.
    touched: Vec<u32>,
    candidates: Vec<Candidate>,
    /// The steps since this was last taken.
    pub work: usize,
}

impl Simplex {
    /// To minimise `Σ cost · column`. Each column is fixed at 0 until it is given bounds.
    pub fn new(costs: &[f64]) -> Self {
        let greatest = costs.iter().fold(0.0, |most, it| it.abs().max(most));
        let variable = |&cost| Variable { cost, reduced_cost: cost, ..Variable::default() };
        Self {
            variables: costs.iter().map(variable).collect(),
            columns: vec![Sparse::new(); costs.len()],
            dual_tolerance: (DUAL_TOLERANCE.0 * greatest).max(DUAL_TOLERANCE.1),
            ..Self::default()
        }
    }

    pub fn set_bounds(&mut self, column: usize, lower: f64, upper: f64) {
        let variable = &mut self.variables[column];
        (variable.lower, variable.upper) = (lower, upper);
        self.place(column);
    }

    /// `lower ≤ Σ terms ≤ upper`
    pub fn add_row(&mut self, terms: Sparse, lower: f64, upper: f64) {
        terms
            .iter()
            .for_each(|it| self.columns[it.0 as usize].push((self.rows.len() as u32, it.1)));
        self.rows.push(terms);
        let (lower, upper) = (-upper, -lower);
        self.variables.push(Variable {
            lower,
            upper,
            weight: 1.0,
            is_basic: true,
            ..Variable::default()
        });
        self.factored = None;
    }

    /// Whether the row plays no part in the present solution.
    pub fn is_slack(&self, row: usize) -> bool {
        self.variables[self.columns.len() + row].is_basic
    }

    /// Only rows that [are slack](Self::is_slack) may go. The later ones move up.
    pub fn retain_rows(&mut self, stays: &[bool]) {
        let (slacks, rows) =
            (self.variables.split_off(self.columns.len()), std::mem::take(&mut self.rows));
        rows.iter().flatten().for_each(|it| self.columns[it.0 as usize].clear());
        for ((terms, slack), _) in rows.into_iter().zip(slacks).zip(stays).filter(|it| *it.1) {
            self.work += 2 * terms.len();
            self.add_row(terms, 0.0, 0.0);
            *self.variables.last_mut().expect("the slack") = slack;
        }
        self.factored = None;
    }

    pub fn cost(&self) -> f64 {
        self.cost
    }

    pub fn value(&self, column: usize) -> f64 {
        self.variables[column].value
    }

    /// By row: what to add it to the costs by. A positive one is for its upper limit.
    pub fn multipliers(&self) -> impl Iterator<Item = f64> {
        self.variables[self.columns.len()..].iter().map(|it| it.reduced_cost)
    }

    /// After [`Status::Infeasible`]: multipliers under which the rows alone cannot be met.
    pub fn ray(&self) -> &[f64] {
        &self.scratch[0]
    }

    /// After [`Status::Optimal`]: multipliers under which the rows have 1 for this column, if it is
    /// basic, and 0 for every other that is.
    pub fn tableau_row(&mut self, column: usize) -> Option<&[f64]> {
        let row = self.basis.iter().position(|&it| it as usize == column)?;
        self.invert_row(row, 1.0);
        Some(&self.scratch[0])
    }

    /// Goes on until it knows, or its `work` has reached the `budget`.
    pub fn solve(&mut self, cutoff: f64, budget: usize) -> Status {
        loop {
            let is_worn = |(size, pivots)| {
                pivots >= MAX_PIVOTS || self.inverse.size() > 3 * size + 8 * self.rows.len()
            };
            if self.factored.is_none_or(is_worn) {
                self.factor();
            }
            self.offset_excess();
            if self.cost > cutoff {
                return Status::TooCostly;
            }
            let Some((row, breach)) = self.leaving() else { return Status::Optimal };
            if self.work >= budget {
                return Status::Paused;
            } else if !self.pivot(row, breach) {
                return Status::Infeasible;
            }
        }
    }

    /// Adds a multiple of a variable's column to a vector.
    #[inline]
    fn scatter(columns: &[Sparse], variable: usize, times: f64, vector: &mut [f64]) {
        match columns.get(variable) {
            Some(column) => column.iter().for_each(|it| vector[it.0 as usize] += times * it.1),
            None => vector[variable - columns.len()] += times,
        }
    }

    /// Puts a variable outside the basis at the bound that its reduced cost asks for.
    #[inline]
    fn place(&mut self, variable: usize) {
        let own = &mut self.variables[variable];
        let is_high = match own.reduced_cost {
            cost if cost.abs() > self.dual_tolerance => cost < 0.0,
            _ => own.upper - own.value < own.value - own.lower,
        };
        let value = if is_high { own.upper } else { own.lower };
        if !own.is_basic && value != own.value {
            let change = value - std::mem::replace(&mut own.value, value);
            self.cost += change * own.cost;
            if self.factored.is_some() {
                Self::scatter(&self.columns, variable, change, &mut self.excess);
                self.has_excess = true;
            }
        }
    }

    fn offset_excess(&mut self) {
        if std::mem::take(&mut self.has_excess) {
            self.inverse.solve(&mut self.excess);
            for (&variable, excess) in self.basis.iter().zip(&mut self.excess) {
                let (variable, excess) =
                    (&mut self.variables[variable as usize], std::mem::take(excess));
                variable.value -= excess;
                self.cost -= excess * variable.cost;
            }
            self.work += self.inverse.size() / 4 + self.rows.len() / 2;
        }
    }

    /// Inverts the basis, and works out all values and reduced costs afresh.
    fn factor(&mut self) {
        let (first_slack, rows) = (self.columns.len(), self.rows.len());
        let basic = Vec::from_iter((0..first_slack).filter(|&it| self.variables[it].is_basic));
        let mut is_taken = Vec::from_iter((0..rows).map(|row| self.is_slack(row)));
        let columns = Vec::from_iter(basic.iter().map(|&it| &self.columns[it]));
        let (homes, work) = self.inverse.factor(&columns, &mut is_taken);
        self.basis = (first_slack as u32..).take(rows).collect();
        for (column, home) in basic.into_iter().zip(homes) {
            self.variables[column].is_basic = false;
            home.inspect(|&row| self.basis[row as usize] = column as u32);
        }
        for vector in self.scratch.iter_mut().chain([&mut self.excess]) {
            vector.clear();
            vector.resize(rows, 0.0);
        }

        self.variables.iter_mut().for_each(|it| it.reduced_cost = it.cost);
        for (&variable, price) in self.basis.iter().zip(&mut self.scratch[0]) {
            let variable = &mut self.variables[variable as usize];
            (variable.is_basic, variable.value, *price) = (true, 0.0, variable.cost);
        }
        self.inverse.solve_transposed(&mut self.scratch[0]);
        self.fill_row();
        self.factored = None;
        self.reprice(1.0);
        self.cost = 0.0;
        for variable in 0..self.variables.len() {
            self.place(variable);
            let own = &mut self.variables[variable];
            if own.is_basic {
                own.reduced_cost = 0.0;
            } else if own.value != 0.0 {
                self.cost += own.value * own.cost;
                Self::scatter(&self.columns, variable, own.value, &mut self.excess);
            }
        }
        (self.factored, self.has_excess) = (Some((self.inverse.size(), 0)), true);
        self.work += work + 8 * rows + 2 * self.variables.len();
    }

    /// The row whose variable is furthest out of bounds for its weight, and by how much.
    fn leaving(&mut self) -> Option<(usize, f64)> {
        let (mut best, mut best_score) = (None, 0.0);
        for (row, &variable) in self.basis.iter().enumerate() {
            let Variable { value, lower, upper, weight, .. } = self.variables[variable as usize];
            let breach = (value - upper).max(lower - value);
            if breach > PRIMAL_TOLERANCE && breach * breach > best_score * weight {
                best = Some((row, if value > upper { breach } else { -breach }));
                best_score = breach * breach / weight;
            }
        }
        self.work += 8 + self.rows.len() / 2;
        best
    }

    fn invert_row(&mut self, row: usize, times: f64) {
        self.scratch[0].fill(0.0);
        self.scratch[0][row] = times;
        self.inverse.solve_transposed(&mut self.scratch[0]);
        self.work += self.inverse.size() / 2 + self.rows.len() / 4;
    }

    /// Gives each variable its entry in the sum of the rows, under the multipliers in the scratch space.
    fn fill_row(&mut self) {
        let mut add = |variable: u32, more: f64| {
            let entry = &mut self.variables[variable as usize].entry;
            if *entry == 0.0 {
                self.touched.push(variable);
            }
            // One that cancels must not look untouched.
            *entry = Some(*entry + more).filter(|&it| it != 0.0).unwrap_or(f64::MIN_POSITIVE);
        };
        for ((row, &times), slack) in
            self.rows.iter().zip(&self.scratch[0]).zip(self.columns.len() as u32..)
        {
            if times.abs() > NEGLIGIBLE {
                row.iter().for_each(|it| add(it.0, times * it.1));
                add(slack, times);
                self.work += 1 + row.len() / 2;
            }
        }
    }

    /// Takes so many times those entries from the reduced costs, and clears them.
    fn reprice(&mut self, times: f64) {
        self.work += self.touched.len();
        while let Some(variable) = self.touched.pop() {
            let own = &mut self.variables[variable as usize];
            let entry = std::mem::take(&mut own.entry);
            if !own.is_basic {
                own.reduced_cost -= times * entry;
                self.place(variable as usize);
            }
        }
    }

    /// Has the variable of a row leave the basis, unless none can take its place.
    fn pivot(&mut self, row: usize, breach: f64) -> bool {
        // With this sign, the leaving variable comes nearer if the row's other terms fall.
        let sign = -breach.signum();
        self.invert_row(row, sign);
        self.fill_row();
        self.candidates.clear();
        self.candidates.extend(self.touched.iter().filter_map(|&variable| {
            let own = &self.variables[variable as usize];
            let slope = if own.value == own.lower { -own.entry } else { own.entry };
            let cost = if own.value == own.lower { own.reduced_cost } else { -own.reduced_cost };
            let (cost, span) = (cost.max(0.0), own.upper - own.lower);
            (slope > MIN_ENTRY && span > 0.0 && !own.is_basic).then_some(Candidate {
                variable,
                cost,
                entry: slope,
                span,
            })
        }));
        let tolerances = (PRIMAL_TOLERANCE, self.dual_tolerance);
        let (entering, work) = ratio::entering(&mut self.candidates, breach.abs(), tolerances);
        self.work += work / 2 + self.touched.len();
        let Some(entering) = entering.map(|it| it as usize) else {
            self.reprice(0.0);
            return false;
        };

        let [inverse_row, column, product] = &mut self.scratch;
        column.fill(0.0);
        Self::scatter(&self.columns, entering, 1.0, column);
        self.inverse.solve(column);
        let (pivot, Variable { entry, reduced_cost, .. }) = (column[row], self.variables[entering]);
        let (size, pivots) = self.factored.expect("an inverse");
        if pivots > 0 && (pivot - sign * entry).abs() > MAX_DISAGREEMENT * entry.abs() {
            self.reprice(0.0);
            self.factored = None;
            return true;
        }
        let weight: f64 = inverse_row.iter().map(|it| it * it).sum();
        product.copy_from_slice(inverse_row);
        self.inverse.solve(product);
        let (leaving, step) = (self.basis[row] as usize, breach / pivot);
        for ((&variable, &entry), &product) in self.basis.iter().zip(&*column).zip(&*product) {
            if entry != 0.0 {
                let (own, ratio) = (&mut self.variables[variable as usize], entry / pivot);
                own.value -= step * entry;
                own.weight =
                    (own.weight + ratio * (ratio * weight - 2.0 * sign * product)).max(MIN_WEIGHT);
            }
        }
        self.inverse.pivot(row, column);
        self.work += self.inverse.size() / 2 + self.rows.len();
        (self.basis[row], self.factored) = (entering as u32, Some((size, pivots + 1)));
        self.cost += step * reduced_cost;

        let own = &mut self.variables[leaving];
        (own.is_basic, own.value) = (false, if breach > 0.0 { own.upper } else { own.lower });
        let own = &mut self.variables[entering];
        (own.is_basic, own.reduced_cost) = (true, 0.0);
        (own.value, own.weight) = (own.value + step, (weight / (pivot * pivot)).max(MIN_WEIGHT));
        // A reduced cost that was a little on the wrong side makes no step back.
        self.reprice((reduced_cost / entry).min(0.0));
        true
    }
}
