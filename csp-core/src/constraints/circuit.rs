//! One tour through every node.

use crate::Expr;
use crate::constraints::predicate::checked;
use crate::constraints::{Constraint, exprs};

/// Going from each node `i`, counted from 0, to `successors[i]` visits all nodes in one cycle.
/// A lone node is its own successor.
pub fn circuit(successors: impl IntoIterator<Item = impl Into<Expr>>) -> Constraint {
    checked("circuit", exprs(successors), |next| {
        let mut node = 0;
        (1..=next.len()).all(|steps| {
            node = next[node as usize];
            (0..next.len() as i64).contains(&node) && (node == 0) == (steps == next.len())
        })
    })
}
