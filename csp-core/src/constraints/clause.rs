//! Constraints on Booleans.

use crate::BoolVar;
use crate::constraints::predicate::checked;
use crate::constraints::{Constraint, exprs};

/// At least one of `literals` is true.
pub fn clause(literals: impl IntoIterator<Item = BoolVar>) -> Constraint {
    checked("clause", exprs(literals), |values| values.contains(&1))
}

/// The number of true `literals` is odd or, if `odd` is false, even.
pub fn parity(literals: impl IntoIterator<Item = BoolVar>, odd: bool) -> Constraint {
    checked("parity", literals, move |values| values.iter().sum::<i64>() % 2 == i64::from(odd))
}
