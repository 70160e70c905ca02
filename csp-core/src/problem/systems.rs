//! Groups constraints that share variables.

use crate::kernel::Var;
use crate::terms::{Map, Partition, Set};

/// Some items, and all their variables in the order in which they come.
pub(crate) struct System<T> {
    pub items: Vec<T>,
    pub vars: Set<Var>,
}

/// Items with no variable are left out.
pub(crate) fn connected<T>(items: Vec<T>, vars: impl Fn(&T) -> Vec<Var>) -> Vec<System<T>> {
    let (mut partition, mut firsts) = (Partition::new(items.len()), Map::default());
    for (place, item) in items.iter().enumerate() {
        vars(item)
            .into_iter()
            .for_each(|var| partition.join(place, *firsts.entry(var).or_insert(place)));
    }
    let mut systems = Map::default();
    for (place, item) in items.into_iter().enumerate() {
        let new = || System { items: Vec::new(), vars: Set::default() };
        let system = systems.entry(partition.root(place)).or_insert_with(new);
        system.vars.extend(vars(&item));
        system.items.push(item);
    }
    systems.into_values().filter(|it| !it.vars.is_empty()).collect()
}
