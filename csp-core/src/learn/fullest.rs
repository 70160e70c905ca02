//! A local search for a first solution, within the learning search.
//!
//! It keeps the assignment that had the most variables fixed, and runs that lean to it start from
//! there. Their conflicts then change just the part that is in the way.

use super::targets::Targets;
use crate::kernel::{Store, Var};

/// The record fades by this factor in each conflict, so that a dead end is left after a while.
const FADING: f64 = 0.9998;

#[derive(Default)]
pub(super) struct Fullest {
    /// Each variable's value in the latest record that fixed it.
    pub targets: Targets,
    record: f64,
}

impl Fullest {
    /// Search has failed with these domains.
    pub fn note_failure(&mut self, store: &mut Store) {
        let vars = (0..store.var_count() as u32).map(Var);
        let fixed = vars.filter(|&var| store.is_fixed(var)).count() as f64;
        self.record *= FADING;
        if fixed > self.record {
            self.record = fixed;
            self.targets.take_fixed(store);
        }
        // The meter remembers a limit.
        _ = store.spend(store.var_count() / 4);
    }
}
