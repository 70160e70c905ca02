use std::fmt;

/// See [`Shard::MAX`](crate::Shard::MAX).
pub(crate) const MAX_SHARDS: u32 = 10_000;

/// Why a model cannot be solved as written. Having no solution is a result, not an error.
///
/// Each variant names the culprit by its name. One without is told by what it says if it overflows,
/// and otherwise by its kind and position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A variable's domain reaches beyond [`Domain::MIN`](crate::Domain::MIN) or
    /// [`Domain::MAX`](crate::Domain::MAX).
    #[non_exhaustive]
    DomainTooWide {
        /// The variable.
        variable: String,
    },
    /// A constraint's arithmetic could leave the range that the engine computes exactly.
    #[non_exhaustive]
    Overflow {
        /// The constraint.
        constraint: String,
    },
    /// A variable was made by another model.
    #[non_exhaustive]
    ForeignVariable {
        /// The constraint or solver option that was given the variable.
        used_in: String,
    },
    /// A constraint's arguments do not fit together, as with a table row of the wrong length.
    #[non_exhaustive]
    Malformed {
        /// The constraint.
        constraint: String,
        /// What is wrong with it.
        reason: String,
    },
    /// A shard is not one of `1..=of`, or there are more than [`Shard::MAX`](crate::Shard::MAX).
    #[non_exhaustive]
    InvalidShard {
        /// The shard as it was written.
        shard: String,
    },
    /// A group of constraints was to be switched, but none that can be has its name.
    #[non_exhaustive]
    UnknownGroup {
        /// The name.
        name: String,
    },
    /// The lanes were demanded for a model that they cannot run.
    #[non_exhaustive]
    UnfitForLanes {
        /// What keeps the model out.
        reason: String,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DomainTooWide { variable } => {
                write!(f, "the domain of {variable} reaches beyond ±2^62")
            }
            Self::Overflow { constraint } => write!(
                f,
                "{constraint} could overflow: narrow its variables or use smaller coefficients"
            ),
            Self::ForeignVariable { used_in } => {
                write!(f, "{used_in} uses a variable from another model")
            }
            Self::Malformed { constraint, reason } => write!(f, "{constraint}: {reason}"),
            Self::InvalidShard { shard } => write!(
                f,
                "{shard:?} is not a shard: expected K/N with 1 ≤ K ≤ N ≤ {}, such as 3/8",
                MAX_SHARDS
            ),
            Self::UnknownGroup { name } => {
                write!(f, "no group of constraints that can be switched is named {name:?}")
            }
            Self::UnfitForLanes { reason } => {
                write!(f, "the lanes cannot run this model: {reason}")
            }
        }
    }
}

impl std::error::Error for Error {}
