//! Two permutations that undo each other.

use crate::Expr;
use crate::constraints::predicate::checked;
use crate::constraints::{Constraint, exprs};

/// `forward[i] = j` exactly when `backward[j] = i`, counting from 0. With arrays of different
/// lengths there is no solution.
pub fn inverse(
    forward: impl IntoIterator<Item = impl Into<Expr>>,
    backward: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    let forward: Vec<_> = exprs(forward).collect();
    let length = forward.len();
    checked("inverse", forward.into_iter().chain(exprs(backward)), move |values| {
        let (forward, backward) = values.split_at(length);
        backward.len() == length
            && (0..)
                .zip(forward)
                .all(|(i, &j)| usize::try_from(j).is_ok_and(|j| backward.get(j) == Some(&i)))
    })
}
