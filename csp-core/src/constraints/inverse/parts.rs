use crate::constraints::parts::{Parts, compare};
use crate::kernel::View;
use crate::terms::Relation::AtMost;

/// `forward[i] = j` and `backward[j] = i` imply each other.
pub(super) fn inverse(forward: &[View], backward: &[View], parts: &mut Parts) -> Option<()> {
    (parts.are_below(forward, backward.len()) && parts.are_below(backward, forward.len()))
        .then_some(())?;
    parts.all_different(forward)?;
    for (i, &x) in (0..).zip(forward) {
        for (j, &y) in (0..).zip(backward) {
            let there = parts.equality(x, View::constant(j))?;
            let back = parts.equality(y, View::constant(i))?;
            parts.require(compare([there], AtMost, [back]))?;
            parts.require(compare([back], AtMost, [there]))?;
        }
    }
    Some(())
}
