//! Propagation to a fixpoint.

use super::queue::Queue;
use super::{Change, Conflict, Filter, Hook, Installer, Priority, Rest, Store, Var};

const EVENTS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Asleep,
    Queued,
    Entailed,
}

struct Propagator {
    filter: Box<dyn Filter>,
    constraint: u32,
    /// The start of its run in `Network::scopes`.
    first_watch: u32,
    watch_count: u32,
    /// Whether it watches one variable twice.
    aliased: bool,
}

/// Which propagators are waiting to run, and which changes wake which.
struct Agenda {
    states: Vec<(State, Priority)>,
    queues: [Queue; Priority::COUNT],
    /// The watchers of each variable in turn: those of `Fixed`, then `Bounds`, then `Domain`.
    /// An event wakes the watchers from its own group to the end of the variable's.
    watchers: Vec<u32>,
    group_starts: Vec<u32>,
}

/// A store and the propagators over it.
pub(crate) struct Network {
    pub store: Store,
    pub propagations: u64,
    propagators: Vec<Propagator>,
    scopes: Vec<(Var, Change)>,
    agenda: Agenda,
    entailed: Vec<u32>,
    /// The length of `entailed` when each level was opened.
    levels: Vec<usize>,
    culprit: Option<u32>,
    /// Variables that changed or were restored, for a brancher that asks by setting this.
    pub touched: Option<Vec<Var>>,
}

impl Agenda {
    fn new(installer: &Installer, propagators: &[Propagator]) -> Self {
        let group = |&(var, event): &(Var, Change)| var.index() * EVENTS + event as usize;
        let mut group_starts = vec![0; installer.store.var_count() * EVENTS + 1];
        installer.watches.iter().for_each(|watch| group_starts[group(watch)] += 1);
        for place in 1..group_starts.len() {
            group_starts[place] += group_starts[place - 1];
        }
        let mut watchers = vec![0; installer.watches.len()];
        for (id, propagator) in propagators.iter().enumerate().rev() {
            for watch in propagator.scope(&installer.watches) {
                group_starts[group(watch)] -= 1;
                watchers[group_starts[group(watch)] as usize] = id as u32;
            }
        }
        Self { states: Vec::new(), queues: Default::default(), watchers, group_starts }
    }

    #[inline]
    fn watchers(&self, var: Var, event: Change) -> std::ops::Range<usize> {
        let starts = &self.group_starts[var.index() * EVENTS..][..=EVENTS];
        starts[event as usize] as usize..starts[EVENTS] as usize
    }

    #[inline]
    fn wake(&mut self, var: Var, event: Change) {
        for &id in &self.watchers[self.watchers(var, event)] {
            let (state, priority) = &mut self.states[id as usize];
            if *state == State::Asleep {
                *state = State::Queued;
                self.queues[*priority as usize].push(id);
            }
        }
    }

    #[inline]
    fn next(&mut self) -> Option<u32> {
        self.queues.iter_mut().find_map(Queue::pop)
    }

    #[inline]
    fn set(&mut self, id: u32, state: State) {
        self.states[id as usize].0 = state;
    }

    fn clear(&mut self) {
        while let Some(id) = self.next() {
            self.set(id, State::Asleep);
        }
    }
}

impl Propagator {
    fn scope<'a>(&self, scopes: &'a [(Var, Change)]) -> &'a [(Var, Change)] {
        &scopes[self.first_watch as usize..][..self.watch_count as usize]
    }
}

impl Network {
    /// The installed propagators, all waiting to run.
    pub fn new(mut installer: Installer) -> Self {
        let filters = std::mem::take(&mut installer.filters);
        let states: Vec<_> = filters.iter().map(|each| (State::Queued, each.priority)).collect();
        let mut last_watcher = vec![usize::MAX; installer.store.var_count()];
        let mut propagators = Vec::with_capacity(filters.len());
        let mut filters = filters.into_iter().enumerate().peekable();
        while let Some((id, installed)) = filters.next() {
            let end = filters.peek().map_or(installer.watches.len(), |next| next.1.first_watch);
            let scope = &installer.watches[installed.first_watch..end];
            let repeats =
                |(var, _): &&(Var, _)| std::mem::replace(&mut last_watcher[var.index()], id) == id;
            propagators.push(Propagator {
                filter: installed.filter,
                constraint: installed.constraint,
                first_watch: installed.first_watch as u32,
                watch_count: scope.len() as u32,
                aliased: scope.iter().filter(repeats).count() > 0,
            });
        }

        let mut agenda = Agenda::new(&installer, &propagators);
        agenda.queues = std::array::from_fn(|priority| {
            Queue::with_room(states.iter().filter(|state| state.1 as usize == priority).count())
        });
        for (id, &(_, priority)) in states.iter().enumerate() {
            agenda.queues[priority as usize].push(id as u32);
        }
        agenda.states = states;
        Self {
            store: installer.store,
            propagations: 0,
            propagators,
            scopes: installer.watches,
            agenda,
            entailed: Vec::new(),
            levels: Vec::new(),
            culprit: None,
            touched: None,
        }
    }

    /// Runs propagators until none is awake. It also fails when the store's meter stops it.
    pub fn propagate<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<(), Conflict> {
        self.culprit = None;
        self.wake_watchers();
        let result = self.run_agenda(hook);
        if result.is_err() {
            self.agenda.clear();
        }
        result
    }

    fn run_agenda<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<(), Conflict> {
        self.store.spend(1)?;
        while let Some(id) = self.agenda.next() {
            let propagator = &mut self.propagators[id as usize];
            let constraint = propagator.constraint as usize;
            self.propagations += 1;
            hook.running(constraint);
            let result = (self.store.spend(4 + propagator.watch_count as usize))
                .and_then(|()| propagator.filter.run(&mut self.store));
            let failed = result.is_err() && self.store.meter.stopped().is_none();
            hook.ran(constraint, &self.store, &self.store.changes, failed);
            let Ok(rest) = result else {
                self.agenda.set(id, State::Asleep);
                self.culprit = Some(id);
                return Err(Conflict);
            };
            if rest == Rest::Unsettled || (propagator.aliased && !self.store.changes.is_empty()) {
                self.agenda.set(id, State::Asleep);
                self.wake_watchers();
            } else if rest == Rest::Fixpoint {
                // It still counts as queued, so its own changes pass it by.
                self.wake_watchers();
                self.agenda.set(id, State::Asleep);
            } else {
                self.agenda.set(id, State::Entailed);
                self.entailed.push(id);
                self.wake_watchers();
            }
        }
        Ok(())
    }

    #[inline]
    fn wake_watchers(&mut self) {
        for &(var, event) in &self.store.changes {
            self.agenda.wake(var, event);
        }
        if let Some(touched) = &mut self.touched {
            touched.extend(self.store.changes.iter().map(|&(var, _)| var));
            // A long propagation would otherwise grow the list without bound.
            if touched.len() > 4 * self.store.var_count() + 1024 {
                touched.sort_unstable();
                touched.dedup();
            }
        }
        self.store.changes.clear();
    }

    /// Opens a level. The network must be at a fixpoint, since that is what `pop_level` restores.
    pub fn push_level(&mut self) {
        self.store.push_level();
        self.levels.push(self.entailed.len());
    }

    pub fn pop_level(&mut self) {
        match &mut self.touched {
            Some(touched) => self.store.pop_level(|var| touched.push(var)),
            None => self.store.pop_level(drop),
        }
        for id in self.entailed.drain(self.levels.pop().expect("an open level")..) {
            self.agenda.set(id, State::Asleep);
        }
    }

    /// How many propagators watch the variable.
    pub fn degree(&self, var: Var) -> usize {
        self.agenda.watchers(var, Change::Fixed).len()
    }

    /// The variables of the propagator that failed in the last `propagate`, if one did.
    pub fn culprits(&self) -> impl Iterator<Item = Var> {
        let scope = self.culprit.map(|id| self.propagators[id as usize].scope(&self.scopes));
        scope.into_iter().flatten().map(|&(var, _)| var)
    }

    /// The compiled constraints that still have work to do, in ascending order and with repeats.
    pub fn live_constraints(&self) -> impl Iterator<Item = usize> {
        let all = self.propagators.iter().zip(&self.agenda.states);
        all.filter(|(_, state)| state.0 != State::Entailed).map(|(p, _)| p.constraint as usize)
    }
}
