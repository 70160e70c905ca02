//! A constraint's own residue, read one variable at a time.

use crate::Domain;
use crate::constraints::residue::{Reading, Residue, State};
use crate::kernel::View;

pub(super) struct Levels {
    pub residue: Box<dyn Residue>,
    pub reading: Reading,
    /// By step.
    pub views: Vec<View>,
    /// By level: its first step. Then the number of steps.
    pub starts: Vec<usize>,
}

impl Levels {
    /// Takes the value of the level's variable, and tells whether the constraint can still hold.
    #[inline]
    pub fn read(&mut self, level: usize, value: i64, state: &mut State) -> bool {
        (self.starts[level]..self.starts[level + 1]).all(|step| {
            self.residue.read(&self.reading, step, self.views[step].outer(value), state)
        })
    }

    /// Bounds on the values that `read` accepts.
    #[inline]
    pub fn bounds(&self, level: usize, state: &[i64]) -> (i64, i64) {
        let step = self.starts[level];
        let ((low, high), view) =
            (self.residue.bounds(&self.reading, step, state), self.views[step]);
        let (low, high) = (view.inner(low), view.inner(high));
        if view.negated { (high, low) } else { (low, high) }
    }
}

/// The values of `domain` within bounds, in ascending order.
pub(super) fn within(domain: &Domain, (low, high): (i64, i64)) -> impl Iterator<Item = i64> {
    let after = move |&value: &i64| if value < high { domain.first_from(value + 1) } else { None };
    std::iter::successors(domain.first_from(low), after).take_while(move |&value| value <= high)
}
