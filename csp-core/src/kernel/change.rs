//! The events that wake propagators.

/// The kind of change to a variable that wakes a propagator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// One value is left.
    Fixed,
    /// The least or greatest value has changed.
    Bounds,
    /// Any value has gone.
    Domain,
}

impl Change {
    /// The one of the two that wakes more propagators.
    pub(super) fn or(self, other: Self) -> Self {
        if (self as u8) < other as u8 { self } else { other }
    }
}
