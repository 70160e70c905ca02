//! What is left of a dictionary order: the pairs up to the first that is known to differ.

use crate::Domain;
use crate::constraints::residue::{BLANK, Reading, Residue, State, Tie};

/// A state is the verdict if all its pairs turn out equal, and then for each pair the value of the
/// one side that has been read. Pairs that cannot matter are cut off.
pub(super) struct Undecided {
    pub lengths: [usize; 2],
    /// Whether the constraint holds if every pair is equal.
    pub may_tie: bool,
}

impl Undecided {
    fn pairs(&self) -> usize {
        self.lengths[0].min(self.lengths[1])
    }
}

impl Residue for Undecided {
    fn ties(&self, _: &[Domain]) -> Vec<Tie> {
        let pair = |pair| Tie::among([pair, self.lengths[0] + pair], f64::INFINITY);
        let link = |pair| Tie::counting([pair - 1, pair], 2.0);
        (0..self.pairs()).map(pair).chain((1..self.pairs()).map(link)).collect()
    }

    fn begin(&mut self, _: &Reading) -> State {
        let mut state = vec![BLANK; 1 + self.pairs()];
        state[0] = self.may_tie.into();
        state
    }

    fn read(&mut self, reading: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        let (place, left) = (reading.order[step], self.lengths[0]);
        let pair = if place < left { place } else { place - left };
        if let Some(entry) = state.get_mut(1 + pair) {
            match std::mem::replace(entry, BLANK) {
                BLANK => *entry = value,
                other if other == value => {}
                other => {
                    state[0] = ((value < other) == (place < left)).into();
                    state.truncate(1 + pair);
                }
            }
        }
        let is_read = |pair: usize| reading.steps[pair].max(reading.steps[left + pair]) <= step;
        while state.len() > 1 && is_read(state.len() - 2) {
            state.pop();
        }
        state[..] != [0]
    }
}
