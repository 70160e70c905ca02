//! Places in the log.

/// The index of an entry in the log.
pub(crate) type Position = u32;

pub(super) const NEVER: Position = Position::MAX;
