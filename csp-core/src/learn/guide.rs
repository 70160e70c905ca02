//! The caller's branching, and how far the decisions on the stack have kept to it.
//!
//! Where it must be followed, free runs still do the refuting for it. A solution that one of them
//! finds is never reported, but serves as a witness: the branching is safe for as long as its
//! decisions hold in the witness. Below the first that does not, a free run finds a new witness or
//! refutes that decision. So search ends at the solution that the branching alone would have reached.

use crate::Restarts;
use crate::branching::Brancher;
use crate::kernel::{Decision, Network, Var};

/// How far a run keeps to the branching.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Following {
    All,
    /// Up to the first decision that does not hold in the witness.
    AlongWitness,
    None,
}

pub(super) struct Guide {
    pub brancher: Brancher,
    /// Whether only solutions that it leads to may be reported.
    pub is_strict: bool,
    restarts: Restarts,
    /// The caller's restarts so far, and the conflicts since the last.
    runs: u64,
    conflicts: u64,
    /// The depth after its last decision.
    followed: u32,
    /// So many of the first decisions are its own and hold in the witness.
    agreed: u32,
    /// The depth at which a free decision first took the place of one of its own.
    strayed: Option<u32>,
}

impl Guide {
    pub fn new(brancher: Brancher, is_strict: bool, restarts: Restarts) -> Self {
        let restarts = if is_strict { restarts } else { Restarts::Never };
        let (runs, conflicts, followed, agreed) = (0, 0, 0, 0);
        Self { brancher, is_strict, restarts, runs, conflicts, followed, agreed, strayed: None }
    }

    /// Search is about to decide with so many decisions on the stack.
    pub fn arrive(&mut self, depth: u32) {
        (self.followed, self.agreed) = (self.followed.min(depth), self.agreed.min(depth));
        self.strayed = self.strayed.filter(|&strayed| strayed < depth);
    }

    pub fn choose(
        &mut self,
        network: &mut Network,
        (depth, following): (u32, Following),
        witness: impl Fn(Var) -> Option<i64>,
    ) -> Option<Decision> {
        let agrees = self.agreed == depth;
        if following == Following::None || (following == Following::AlongWitness && !agrees) {
            if self.is_strict && self.strayed.is_none() {
                self.strayed = self.brancher.has_given_choice(&mut network.store).then_some(depth);
            }
            return None;
        }
        let decision = self.brancher.choose_given(network)?;
        self.followed = depth + 1;
        let holds = witness(decision.view.var).is_some_and(|value| decision.allows(value));
        self.agreed += u32::from(agrees && holds);
        Some(decision)
    }

    /// Whether the solution that has been reached may not be reported.
    pub fn has_strayed(&self) -> bool {
        self.strayed.is_some()
    }

    /// Takes the solution that has been reached as the witness, and tells the depth to go on from.
    pub fn take_witness(&mut self) -> u32 {
        self.agreed = self.strayed.unwrap_or(0);
        self.agreed
    }

    /// How many of the decisions a run can take over from one that followed it in some way.
    pub fn shared_depth(&self, following: Following) -> u32 {
        match following {
            Following::All if self.is_strict => self.followed,
            Following::AlongWitness => self.followed.min(self.agreed + 1),
            _ => 0,
        }
    }

    pub fn note_conflict(&mut self, vars: impl Iterator<Item = Var>) {
        self.conflicts += 1;
        self.brancher.note_failure(vars);
    }

    /// Tells whether a restart of the caller's is due, and counts it as made.
    pub fn take_restart(&mut self) -> bool {
        let is_due = self.conflicts >= self.restarts.allowance(self.runs).max(1);
        if is_due {
            (self.conflicts, self.runs) = (0, self.runs + 1);
        }
        is_due
    }
}
