use super::{Change, Filter, Priority, Store, Var, View};
use crate::Consistency;

/// Collects the propagators of a problem's constraints for one worker.
pub(crate) struct Installer {
    /// The domains at the root, and the place to make cells. Domains must not be changed here.
    pub store: Store,
    /// What the constraint being installed asked for.
    pub consistency: Consistency,
    /// The index of that constraint.
    pub constraint: u32,
    pub(super) filters: Vec<Installed>,
    /// The watches of all filters, each filter's in one run.
    pub(super) watches: Vec<(Var, Change)>,
}

pub(super) struct Installed {
    pub filter: Box<dyn Filter>,
    pub priority: Priority,
    pub constraint: u32,
    pub first_watch: usize,
}

/// Says what wakes the filter that was just added. Every filter also runs once at the root.
pub(crate) struct Watching<'a>(&'a mut Installer);

impl Installer {
    pub fn new(store: Store) -> Self {
        let consistency = Consistency::Auto;
        Self { store, consistency, constraint: 0, filters: Vec::new(), watches: Vec::new() }
    }

    pub fn add(&mut self, priority: Priority, filter: impl Filter + 'static) -> Watching<'_> {
        let (constraint, first_watch) = (self.constraint, self.watches.len());
        self.filters.push(Installed {
            filter: Box::new(filter),
            priority,
            constraint,
            first_watch,
        });
        Watching(self)
    }
}

impl Watching<'_> {
    /// Name each operand once, so that the engine can see when two share a variable.
    pub fn watch<V: Into<View> + Copy>(self, views: &[V], event: Change) -> Self {
        let Installer { store, watches, .. } = &mut *self.0;
        let vars = views.iter().map(|&view| view.into().var);
        watches.extend(vars.filter(|&var| !store.is_fixed(var)).map(|var| (var, event)));
        self
    }
}
