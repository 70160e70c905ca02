use crate::constraints::parts::{Part, Parts};
use crate::kernel::View;

/// The walk from node 0 meets each other node once, and then returns.
pub(super) fn circuit(successors: &[View], parts: &mut Parts) -> Option<()> {
    let nodes = successors.len();
    if nodes == 0 {
        return Some(());
    }
    (nodes <= 64 && parts.are_below(successors, nodes)).then_some(())?;
    let stops: Vec<_> = (1..nodes).map(|_| parts.helper(1..nodes as i64)).collect::<Option<_>>()?;
    parts.all_different(successors)?;
    parts.all_different(&stops)?;
    let home = [View::constant(0)];
    for (&index, &value) in home.iter().chain(&stops).zip(stops.iter().chain(&home)) {
        parts.add(Part::Selection { index, value, items: successors.to_vec() })?;
    }
    Some(())
}
