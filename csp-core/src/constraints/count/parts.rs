use crate::constraints::parts::{Parts, compare};
use crate::kernel::View;
use crate::terms::Relation::Equal;

/// The total is a sum of Booleans, one for each item.
pub(super) fn count(items: &[View], value: View, total: View, parts: &mut Parts) -> Option<()> {
    let matches = parts.equalities(items, value)?;
    parts.require(compare(matches, Equal, [total]))
}
