//! Keeps an enumeration from finding a solution twice, in memory that does not grow with their
//! number.
//!
//! The first few are each ruled out by a clause, which leaves search free, and is all that a proof
//! of uniqueness needs. From then on the space is split depth first, by decisions on the chosen
//! variables that pin a solution down. Search takes those decisions again after any jump back, so
//! it never returns to a branch that held a solution.

use crate::kernel::{Comparison, Decision, Store, Var};

/// Beyond this many values, ruling them out one by one would make the path long.
const MANY_VALUES: u64 = 64;

/// A decision of the path, and whether its opposite has been explored.
struct Split {
    decision: Decision,
    is_second: bool,
}

#[derive(Default)]
pub(super) struct Path(Vec<Split>);

impl Path {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, depth: usize) -> Option<Decision> {
        self.0.get(depth).map(|split| split.decision)
    }

    pub fn push(&mut self, decision: Decision) {
        self.0.push(Split { decision, is_second: false });
    }

    /// Nothing is left under the first so many decisions. Moves on to the next branch, and tells
    /// how many decisions that shares with this one, unless there is none.
    pub fn leave(&mut self, depth: usize) -> Option<usize> {
        self.0.truncate(depth);
        while self.0.pop_if(|split| split.is_second).is_some() {}
        let decision = self.0.pop()?.decision.opposite();
        // A bound that moves on replaces the last, or walking through a wide domain would pile up.
        let (new, is_bound) =
            (decision.literal(), |it: Decision| it.comparison != Comparison::Different);
        self.0.pop_if(|last| {
            let old = last.decision.literal();
            last.is_second && is_bound(last.decision) && old.var == new.var && new.implies(old)
        });
        self.0.push(Split { decision, is_second: true });
        Some(self.0.len() - 1)
    }
}

/// A decision that takes an open variable towards one of its values.
pub(super) fn pin(var: Var, value: i64, store: &Store) -> Decision {
    if store.min(var) == value {
        Decision::new(var, Comparison::AtMost, value)
    } else if store.size(var) > MANY_VALUES {
        Decision::new(var, Comparison::Above, value - 1)
    } else {
        Decision::new(var, Comparison::Equal, value)
    }
}
