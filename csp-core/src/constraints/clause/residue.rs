//! What is left of a clause or a parity: one bit.

use crate::Domain;
use crate::constraints::residue::{Reading, Residue, State, Tie};

pub(super) enum Bit {
    /// Whether a literal was true.
    Any,
    /// Whether the literals so far have the wanted parity.
    Parity { odd: bool },
}

impl Residue for Bit {
    fn ties(&self, domains: &[Domain]) -> Vec<Tie> {
        vec![Tie::counting(0..domains.len(), 2.0)]
    }

    fn determines(&self, _: usize) -> bool {
        matches!(self, Self::Parity { .. })
    }

    fn begin(&mut self, _: &Reading) -> State {
        vec![matches!(self, Self::Parity { odd: false }).into()]
    }

    fn read(&mut self, reading: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        match self {
            Self::Any => state[0] |= value,
            Self::Parity { .. } => state[0] ^= value,
        }
        !reading.is_last(step) || state[0] == 1
    }
}
