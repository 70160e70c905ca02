//! The ways in which a diagram is left unfinished.

use crate::terms::Stopped;

/// Why a diagram ended early.
pub(in crate::merging) enum Halt {
    Stopped,
    /// The states do not fit in memory.
    Crowded,
    /// There is no solution.
    Empty,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}
