//! What is left of a minimum or a maximum: the result, and the record so far.

use crate::Domain;
use crate::constraints::residue::{ANY, BLANK, Reading, Residue, State, Tie};

/// A state is the result and the greatest item, both times `sign`. Once the result is known, only
/// an item that equals it is kept.
pub(super) struct Record {
    /// 1 for a maximum, and -1 for a minimum.
    pub sign: i64,
}

impl Residue for Record {
    fn ties(&self, domains: &[Domain]) -> Vec<Tie> {
        vec![Tie::among(0..domains.len(), domains[0].len() as f64 + 1.0)]
    }

    fn determines(&self, place: usize) -> bool {
        place == 0
    }

    fn begin(&mut self, _: &Reading) -> State {
        vec![BLANK; 2]
    }

    fn read(&mut self, reading: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        let entry = reading.order[step].min(1);
        state[entry] = state[entry].max(self.sign * value);
        let (result, record) = (state[0], state[1]);
        if record < result {
            state[1] = BLANK;
        }
        result == BLANK || record == result || (record < result && !reading.is_last(step))
    }

    fn bounds(&self, reading: &Reading, step: usize, state: &[i64]) -> (i64, i64) {
        let is_result_last = reading.order[step] == 0 && reading.is_last(step) && step > 0;
        if is_result_last { (self.sign * state[1], self.sign * state[1]) } else { ANY }
    }
}
