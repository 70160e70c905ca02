//! How a method has done in a race so far, and how long it may still take.

use super::lineup::Kind;

/// What a method can say of the work that it has left.
pub(super) enum Outlook {
    Unknown,
    /// The share of its tree that it has not searched.
    Share(f64),
    /// Its own estimate, and the steps that it has spent on tuning rather than on search.
    Steps {
        left: Option<f64>,
        tuning: u64,
        is_rough: bool,
    },
}

pub(super) struct Record {
    pub kind: Kind,
    pub spent: u64,
    pub found: u64,
    pub failures: u64,
    /// Its work divided by its weight at the time. The least goes next.
    pub clock: u64,
    /// The steps that it is expected to need still.
    pub forecast: Option<f64>,
    /// Whether tuning may still make it much faster.
    pub is_rough: bool,
    tuning: u64,
    /// For depth-first search, the least depth at which it has refuted a choice: while its work
    /// last doubled, and since then.
    shallowest: [usize; 2],
    /// Its work and the share of its tree that was left, when each of those two spells began.
    marks: [(u64, f64); 2],
}

impl Record {
    pub fn new(kind: Kind) -> Self {
        let (shallowest, marks) = ([usize::MAX; 2], [(0, 1.0); 2]);
        Self {
            kind,
            spent: 0,
            found: 0,
            failures: 0,
            clock: 0,
            forecast: None,
            is_rough: false,
            tuning: 0,
            shallowest,
            marks,
        }
    }

    /// A turn is over, and the method has now spent so much.
    pub fn note(&mut self, spent: u64, shallowest: usize, outlook: Outlook) {
        let has_doubled = spent.leading_zeros() < self.spent.leading_zeros();
        self.shallowest[1] = self.shallowest[1].min(shallowest);
        if has_doubled {
            self.shallowest = [self.shallowest[1], usize::MAX];
        }
        self.spent = spent;
        match outlook {
            Outlook::Unknown => self.forecast = None,
            Outlook::Steps { left, tuning, is_rough } => {
                (self.forecast, self.tuning, self.is_rough) = (left, tuning, is_rough)
            }
            Outlook::Share(left) => {
                if has_doubled {
                    self.marks = [self.marks[1], (spent, left)];
                }
                // Only recent progress counts, as a search can be stuck after a good start.
                let (then, left_then) = self.marks[0];
                let pace = (spent - then) as f64 / (left_then - left);
                self.forecast = Some(if left < left_then { left * pace } else { f64::INFINITY });
            }
        }
    }

    pub fn failure_rate(&self) -> f64 {
        (self.failures + 1) as f64 / self.spent as f64
    }

    pub fn shallowest(&self) -> usize {
        self.shallowest[0].min(self.shallowest[1])
    }

    /// Solutions for each step of search, counting the one that may be about to come. Too few
    /// steps tell nothing, so it counts at `least` so many.
    pub fn rate(&self, least: u64) -> f64 {
        (self.found + 1) as f64 / (self.spent - self.tuning).max(least) as f64
    }
}
