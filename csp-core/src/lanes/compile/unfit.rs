//! Why the lanes cannot run a problem.

/// What keeps a problem out of the lanes.
pub(crate) type Unfit = &'static str;

pub(super) const TOO_LARGE: Unfit = "it is too large";
pub(super) const TOO_WIDE: Unfit = "its numbers are too large";
