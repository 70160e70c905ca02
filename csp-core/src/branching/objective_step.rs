//! Keeps an objective from creeping: while improvements come easily, each aims twice as far.

pub(crate) struct ObjectiveStep {
    /// Easy improvements in a row, and how many it takes to aim further.
    streak: u32,
    needed: u32,
    /// An improvement that took no more conflicts than this came easily.
    few_conflicts: u64,
    last_cost: Option<i64>,
    last_gain: u64,
}

impl ObjectiveStep {
    /// For a search that restarts all the time anyway.
    pub fn eager() -> Self {
        Self { streak: 0, needed: 2, few_conflicts: 40, last_cost: None, last_gain: 0 }
    }

    /// For one that would lose its place, or the order that its caller expects.
    pub fn patient() -> Self {
        Self { needed: 32, few_conflicts: 8, ..Self::eager() }
    }

    pub fn is_creeping(&self) -> bool {
        self.streak >= self.needed
    }

    pub fn note_improvement(&mut self, cost: i64, conflicts: u64) {
        self.streak =
            if conflicts <= self.few_conflicts { self.streak.saturating_add(1) } else { 0 };
        self.last_gain = self.last_cost.replace(cost).map_or(0, |last| last.abs_diff(cost));
    }

    pub fn note_setback(&mut self) {
        self.streak = 0;
    }

    /// What to demand of a cost that lies within these bounds, if more than any improvement.
    pub fn aim(&self, min: i64, max: i64) -> Option<i64> {
        let step = self.last_gain.saturating_mul(2).min(max.abs_diff(min).div_ceil(2));
        self.is_creeping().then(|| max.saturating_sub_unsigned(step))
    }
}
