use crate::constraints::parts::{Part, Parts, compare};
use crate::kernel::View;
use crate::terms::Relation::Equal;

/// Narrow operands are selected as masks. Otherwise each index implies an equation.
pub(super) fn of_variables(views: &[View], parts: &mut Parts) -> Option<()> {
    let &[index, value, ref items @ ..] = views else { unreachable!("an index and a value") };
    if views.iter().all(|&view| parts.is_narrow(view)) {
        return parts.add(Part::Selection { index, value, items: items.to_vec() });
    }
    parts.are_below(&[index], items.len()).then_some(())?;
    for (place, &item) in (0..).zip(items) {
        if parts.contains(index, place) {
            let is_picked = parts.equality(index, View::constant(place))?;
            parts.require_if(is_picked, compare([item], Equal, [value]))?;
        }
    }
    Some(())
}
