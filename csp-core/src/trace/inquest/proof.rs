//! The steps that a failure rests on.

use crate::{ConstraintId, Domain, IntVar};

/// Some constraints narrow a variable, or fail.
pub(crate) struct Inference {
    pub constraints: Vec<ConstraintId>,
    /// The variables that their reason cites.
    pub premises: Vec<IntVar>,
    /// A variable and what it has left, unless this is the failure.
    pub narrows: Option<(IntVar, Domain)>,
}

pub(crate) struct Proof {
    /// As much as is needed of the domains that were supposed.
    pub supposed: Vec<(IntVar, Domain)>,
    /// The last is the failure.
    pub inferences: Vec<Inference>,
}
