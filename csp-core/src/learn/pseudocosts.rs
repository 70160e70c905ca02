//! Which fractional column to branch on: the one whose two branches have raised the bound the most.

/// A value is fractional if it is at least so far from an integer.
const MIN_FRACTION: f64 = 1e-4;
/// Each branch counts as gaining at least this share of the usual, so that the other still matters.
const MIN_GAIN: f64 = 1e-3;

#[derive(Clone, Copy, Default)]
struct Mean {
    total: f64,
    count: f64,
}

impl Mean {
    fn add(&mut self, value: f64) {
        (self.total, self.count) = (self.total + value, self.count + 1.0);
    }
}

/// A decision that moved a column by so much, up or down, from a node with this bound.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub column: usize,
    pub change: f64,
    pub bound: f64,
}

pub(super) struct Pseudocosts {
    /// By column, down and up: the gain for each unit of change.
    gains: Vec<[Mean; 2]>,
    usual: Mean,
}

impl Pseudocosts {
    pub fn new(columns: usize) -> Self {
        Self { gains: vec![Default::default(); columns], usual: Mean { total: 1e-6, count: 1.0 } }
    }

    pub fn note(&mut self, branch: Branch, bound: f64) {
        let gain = (bound - branch.bound).max(0.0) / branch.change.abs();
        self.gains[branch.column][usize::from(branch.change > 0.0)].add(gain);
        self.usual.add(gain);
    }

    /// There is none for a value that is not fractional.
    pub fn score(&self, column: usize, value: f64) -> Option<f64> {
        let (usual, fraction) = (self.usual.total / self.usual.count, value - value.floor());
        let gain = |mean: Mean, change: f64| {
            let each = if mean.count > 0.0 { mean.total / mean.count } else { usual };
            (each * change).max(MIN_GAIN * usual)
        };
        let [down, up] = self.gains[column];
        (fraction.min(1.0 - fraction) > MIN_FRACTION)
            .then(|| gain(down, fraction) * gain(up, 1.0 - fraction))
    }
}
