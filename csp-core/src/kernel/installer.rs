use super::guard::Guarded;
use super::{Change, Filter, Inbox, Literal, Priority, Sense, Store, Var, View};
use crate::Consistency;
use crate::terms::Thresholds;

/// About what it takes to install a small one, so that a long set-up looks at the clock.
const STEPS_PER_CONSTRAINT: usize = 64;
/// A propagator's entries in the installer, the network and the agenda, and its allocation.
const BYTES_PER_FILTER: usize = 128;
/// An operand's entries in the lists of watchers, and what a propagator keeps for it, by
/// [`Priority`]: the dearer ones have scratch space too. One that keeps more must
/// [reserve](Store::reserve) it.
const BYTES_PER_WATCH: [usize; Priority::COUNT] = [16, 40, 64, 64];
/// Its further entries if it reports to an inbox.
const BYTES_PER_REPORT: usize = 32;

/// Collects the propagators of a problem's constraints for one worker, and charges for them.
/// Once its meter has stopped they are never run, so a constraint may leave any of them out.
pub(crate) struct Installer {
    /// The domains at the root, and the place to make cells. Domains must not be changed here.
    pub store: Store,
    pub thresholds: Thresholds,
    /// The variables up to this index stand for those of the model. Later ones are helpers.
    pub own_vars: usize,
    /// What the constraint being installed asked for.
    pub consistency: Consistency,
    /// The index of that constraint.
    pub constraint: u32,
    /// What is added takes effect only where all of these hold.
    pub guards: Vec<Literal>,
    /// Only a search that learns takes clauses.
    pub clauses: Option<Clauses>,
    pub(super) filters: Vec<Installed>,
    /// The watches of all filters, each filter's in one run.
    pub(super) watches: Vec<(Var, Change)>,
    /// By watch that reports to an inbox: that, and the operand's place.
    pub(super) reports: Vec<((Var, Change), (Inbox, u32))>,
    /// For the next filter.
    inbox: Option<Inbox>,
}

#[derive(Default)]
pub(crate) struct Clauses {
    pub literals: Vec<Literal>,
    /// By clause: where its literals end, and the index of its constraint.
    pub ends: Vec<(usize, u32)>,
}

impl Clauses {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.literals[..]) + size_of_val(&self.ends[..])
    }
}

pub(super) struct Installed {
    pub filter: Box<dyn Filter>,
    pub priority: Priority,
    pub constraint: u32,
    pub first_watch: usize,
    pub inbox: Option<Inbox>,
}

/// Says what wakes the filter that was just added. Every filter also runs once at the root.
pub(crate) struct Watching<'a>(&'a mut Installer);

impl Installer {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            thresholds: Thresholds::default(),
            own_vars: 0,
            consistency: Consistency::Auto,
            constraint: 0,
            guards: Vec::new(),
            clauses: None,
            filters: Vec::new(),
            watches: Vec::new(),
            reports: Vec::new(),
            inbox: None,
        }
    }

    pub fn add(&mut self, priority: Priority, filter: impl Filter + 'static) -> Watching<'_> {
        self.charge(
            BYTES_PER_FILTER + size_of_val(&filter) + size_of::<Guarded>() * self.guards.len(),
        );
        self.add_boxed(priority, Box::new(filter))
    }

    /// Whether a constraint of so many operands can be installed within the limits. If it cannot, the
    /// meter stops.
    pub fn admits(&mut self, operands: usize) -> bool {
        let least = BYTES_PER_WATCH[Priority::Linear as usize] * operands;
        self.store.spend(STEPS_PER_CONSTRAINT).is_ok()
            && self.store.charge_growth().is_ok()
            && self.store.meter.check_room(least).is_ok()
    }

    fn charge(&mut self, bytes: usize) {
        // The meter remembers a limit.
        _ = self.store.reserve(bytes);
    }

    fn add_boxed(&mut self, priority: Priority, mut filter: Box<dyn Filter>) -> Watching<'_> {
        let (constraint, first_watch, inbox) =
            (self.constraint, self.watches.len(), self.inbox.take());
        for &guard in &self.guards {
            let inbox = inbox.map(|inbox| (inbox, self.store.new_cell(0)));
            filter = Box::new(Guarded { filter, guard, inbox });
            let is_bound = matches!(guard.sense, Sense::AtLeast | Sense::AtMost);
            self.watches.push((guard.var, if is_bound { Change::Bounds } else { Change::Domain }));
        }
        self.filters.push(Installed { filter, priority, constraint, first_watch, inbox });
        Watching(self)
    }

    /// An inbox for the filter that is added next, which must then [report](Watching::report).
    pub fn new_inbox(&mut self, operands: usize) -> Inbox {
        *self.inbox.insert(self.store.new_inbox(operands))
    }

    /// Whether the search learns. It then runs [clauses](Self::add_clause) far faster than filters,
    /// and may branch on [further variables](Store::new_var).
    pub fn learns(&self) -> bool {
        self.clauses.is_some()
    }

    /// One of the literals holds. Only for a search that [learns](Self::learns).
    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let clauses = self.clauses.as_mut().expect("a search that learns");
        let before = clauses.bytes();
        clauses.literals.extend(literals.into_iter().chain(self.guards.iter().map(|&it| !it)));
        clauses.ends.push((clauses.literals.len(), self.constraint));
        let added = clauses.bytes() - before;
        self.charge(added);
    }
}

impl Watching<'_> {
    /// Name each operand once, so that the engine can see when two share a variable.
    pub fn watch<V: Into<View> + Copy>(self, views: &[V], event: Change) -> Self {
        let priority = self.0.filters.last().expect("a filter").priority;
        self.0.charge(BYTES_PER_WATCH[priority as usize] * views.len());
        let Installer { store, watches, .. } = &mut *self.0;
        let vars = views.iter().map(|&view| view.into().var);
        watches.extend(vars.filter(|&var| !store.is_fixed(var)).map(|var| (var, event)));
        self
    }

    /// Watches, and puts the place of each of `views` in the filter's inbox when it changes.
    pub fn report<V: Into<View> + Copy>(self, views: &[V], event: Change) -> Self {
        let inbox = self.0.filters.last().and_then(|it| it.inbox).expect("a filter with an inbox");
        let places =
            (0..).zip(views).map(|(place, &view)| ((view.into().var, event), (inbox, place)));
        self.0.charge(BYTES_PER_REPORT * views.len());
        self.0.reports.extend(places);
        self.watch(views, event)
    }
}
