use crate::constraints::parts::{Parts, compare};
use crate::kernel::View;
use crate::terms::Relation::{AtMost, Equal};

/// While all pairs so far are tied, the next must be in order.
pub(super) fn ordered(
    left: &[View],
    right: &[View],
    may_tie: bool,
    parts: &mut Parts,
) -> Option<()> {
    let mut is_tied = View::constant(1);
    for (&x, &y) in left.iter().zip(right) {
        parts.require_if(is_tied, compare([x], AtMost, [y]))?;
        let is_equal = parts.equality(x, y)?;
        is_tied = parts.reify(compare([View::constant(2)], AtMost, [is_tied, is_equal]))?;
    }
    if may_tie { Some(()) } else { parts.require(compare([is_tied], Equal, [])) }
}
