use crate::Domain;
use crate::constraints::parts::{Parts, compare};
use crate::kernel::View;
use crate::terms::Relation::AtMost;

/// At most one item takes each value that is no exception.
pub(super) fn except(items: &[View], exceptions: &Domain, parts: &mut Parts) -> Option<()> {
    items.iter().all(|&item| parts.is_narrow(item)).then_some(())?;
    let domains: Vec<_> = items.iter().map(|&item| parts.domain(item)).collect();
    let values = Domain::from_ranges(domains.iter().flat_map(Domain::ranges));
    for value in values.difference(exceptions).iter() {
        let takers = parts.equalities(items, View::constant(value))?;
        parts.require(compare(takers, AtMost, [View::constant(1)]))?;
    }
    Some(())
}
