//! What is left of two inverse permutations: the unread operands that must point back.

use crate::constraints::residue::{BLANK, Reading, Residue, State};

/// A state has for each unread operand the value that it must take, if it has been pointed to.
pub(super) struct Promises {
    pub length: usize,
}

impl Residue for Promises {
    fn determines(&self, _: usize) -> bool {
        true
    }

    fn begin(&mut self, reading: &Reading) -> State {
        vec![BLANK; reading.order.len()]
    }

    fn read(&mut self, reading: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        let (place, length) = (reading.order[step], self.length);
        if state.len() != 2 * length || !(0..length as i64).contains(&value) {
            return false;
        }
        let promise = std::mem::replace(&mut state[place], BLANK);
        if promise != BLANK {
            return value == promise;
        }
        let target = value as usize + if place < length { length } else { 0 };
        let index = (place % length) as i64;
        reading.steps[target] > step
            && reading.domains[target].contains(index)
            && std::mem::replace(&mut state[target], index) == BLANK
    }
}
