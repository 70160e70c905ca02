//! Adds up multiples of rows, in integers. Any multiples give an inequality that follows from the
//! rows, so an error of floating point can only make it less useful.

use super::rows::Rows;

/// The greatest multiplier, which keeps as many digits as are sound. A term or a row's limit then
/// comes to at most 2^104, and a program has far fewer than the 2^23 that could overflow.
pub(super) const FINEST: f64 = (1_u64 << 40) as f64;

/// A number for the objective's equation, and one for each of some rows.
#[derive(Default)]
pub(super) struct Multipliers {
    pub objective: f64,
    pub rows: Vec<(f64, u32)>,
}

impl Multipliers {
    /// What brings the greatest to about this. The objective's must come to a whole number, as an
    /// error in that would be multiplied by all the costs.
    pub fn scale(&self, greatest: f64) -> f64 {
        let scale =
            greatest / self.rows.iter().fold(self.objective, |most, it| it.0.abs().max(most));
        if self.objective > 0.0 { scale.floor().max(1.0) } else { scale }
    }
}

/// `Σ factor · column ≤ limit`
#[derive(Default)]
pub(super) struct Combination {
    /// Each with the place of its row. A positive one is for the row's upper limit.
    pub multipliers: Vec<(i64, u32)>,
    pub has_objective: bool,
    /// By column.
    pub factors: Vec<i128>,
    pub limit: i128,
}

impl Combination {
    /// The multipliers are rounded after they are multiplied by `scale`, which may bring them up to
    /// [`FINEST`]. It tells the work.
    pub fn set(&mut self, rows: &Rows, multipliers: &Multipliers, scale: f64) -> usize {
        // The cast turns what is no number into 0.
        let rounded = |it: f64| (it * scale + 0.5_f64.copysign(it)).clamp(-FINEST, FINEST) as i64;
        self.multipliers.clear();
        self.multipliers
            .extend(multipliers.rows.iter().map(|it| (rounded(it.0), it.1)).filter(|it| it.0 != 0));
        self.factors.clear();
        self.factors.resize(rows.columns.len(), 0);
        let mut work = self.factors.len() / 2;
        let mut add = |times: i64, terms: &[(i64, u32)], limit: i128| {
            terms
                .iter()
                .for_each(|it| self.factors[it.1 as usize] += i128::from(times) * i128::from(it.0));
            work += 2 + terms.len() / 2;
            i128::from(times) * limit
        };
        self.limit = 0;
        for &(times, row) in &self.multipliers {
            let row = &rows.rows[row as usize];
            self.limit +=
                add(times, &row.terms, if times > 0 { row.upper } else { row.lower }.into());
        }
        let times = rounded(multipliers.objective);
        self.has_objective = times != 0;
        if let Some(objective) = rows.objective.as_ref().filter(|_| times != 0) {
            self.limit += add(times, &objective.terms, -objective.constant);
            self.limit += add(-times, &[objective.own], (-objective.offset).into());
        }
        work
    }
}
