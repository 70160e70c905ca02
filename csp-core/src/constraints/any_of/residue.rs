//! What is left of a clause of conditions: whether one has held.

use crate::Domain;
use crate::constraints::residue::{Reading, Residue, State, Tie};
use crate::terms::Test;

pub(super) struct AnyPassed(pub Vec<Test>);

impl Residue for AnyPassed {
    fn ties(&self, domains: &[Domain]) -> Vec<Tie> {
        vec![Tie::counting(0..domains.len(), 2.0)]
    }

    fn begin(&mut self, _: &Reading) -> State {
        vec![0]
    }

    fn read(&mut self, reading: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        state[0] |= i64::from(self.0[reading.order[step]].passes(value.into()));
        !reading.is_last(step) || state[0] == 1
    }
}
