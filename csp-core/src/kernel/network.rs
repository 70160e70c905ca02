//! Propagation to a fixpoint.

use fixedbitset::FixedBitSet;

use super::agenda::{Agenda, Listeners, State};
use super::{
    Cause, Change, Conflict, Fact, Filter, Hook, Inbox, Inequality, Installer, Literal, Reason,
    Rest, Store, Var,
};

/// The steps that a run takes besides one for each operand.
const OVERHEAD: u32 = 4;

struct Propagator {
    filter: Box<dyn Filter>,
    constraint: u32,
    /// The start of its run in `Network::scopes`.
    first_watch: u32,
    watch_count: u32,
    /// The steps that a run is charged.
    cost: u32,
    /// Whether its own changes must wake it: it watches one variable twice, or has an inbox.
    hears_itself: bool,
}

/// A store and the propagators over it.
pub(crate) struct Network {
    pub store: Store,
    pub propagations: u64,
    propagators: Vec<Propagator>,
    scopes: Vec<(Var, Change)>,
    agenda: Agenda,
    reports: Option<Listeners<(Inbox, u32)>>,
    entailed: Vec<u32>,
    /// The length of `entailed` when each level was opened.
    levels: Vec<usize>,
    /// The propagator that failed in the last propagation, if one did.
    pub culprit: Option<u32>,
    /// Variables that changed or were restored, for a brancher that asks by setting this.
    pub touched: Option<Vec<Var>>,
}

impl Propagator {
    fn scope<'a>(&self, scopes: &'a [(Var, Change)]) -> &'a [(Var, Change)] {
        &scopes[self.first_watch as usize..][..self.watch_count as usize]
    }
}

impl Network {
    /// The installed propagators, all waiting to run.
    pub fn new(installer: Installer) -> Self {
        let Installer { store, mut filters, mut watches, mut reports, .. } = installer;
        if store.meter.stopped().is_some() {
            // None would ever run.
            (filters, watches, reports) = Default::default();
        }
        let priorities: Vec<_> = filters.iter().map(|each| each.priority).collect();
        let mut last_watcher = vec![usize::MAX; store.var_count()];
        let mut propagators = Vec::with_capacity(filters.len());
        let mut filters = filters.into_iter().enumerate().peekable();
        while let Some((id, installed)) = filters.next() {
            let end = filters.peek().map_or(watches.len(), |next| next.1.first_watch);
            let scope = &watches[installed.first_watch..end];
            let repeats =
                |(var, _): &&(Var, _)| std::mem::replace(&mut last_watcher[var.index()], id) == id;
            let has_inbox = installed.inbox.is_some();
            propagators.push(Propagator {
                filter: installed.filter,
                constraint: installed.constraint,
                first_watch: installed.first_watch as u32,
                watch_count: scope.len() as u32,
                cost: OVERHEAD + if has_inbox { OVERHEAD } else { scope.len() as u32 },
                hears_itself: has_inbox || scope.iter().filter(repeats).count() > 0,
            });
        }

        let watchers = propagators.iter().enumerate().flat_map(|(id, propagator)| {
            propagator.scope(&watches).iter().map(move |&watch| (watch, id as u32))
        });
        Self {
            agenda: Agenda::new(&priorities, Listeners::new(store.var_count(), watchers)),
            reports: (!reports.is_empty())
                .then(|| Listeners::new(store.var_count(), reports.iter().copied())),
            store,
            propagations: 0,
            propagators,
            scopes: watches,
            entailed: Vec::new(),
            levels: Vec::new(),
            culprit: None,
            touched: None,
        }
    }

    /// Installs further propagators. The network must be at a fixpoint.
    pub fn extend(&mut self, install: impl FnOnce(&mut Installer)) {
        let stand_in = Store::new(&[], crate::terms::Meter::unlimited());
        let mut installer = Installer::new(std::mem::replace(&mut self.store, stand_in));
        install(&mut installer);
        let more = Self::new(installer);
        let (vars, known) = (more.store.var_count(), self.propagators.len() as u32);
        let later = more.agenda.watchers.watches().map(|(watch, id)| (watch, known + id));
        let watchers: Vec<_> = self.agenda.watchers.watches().chain(later).collect();
        self.agenda.extend(&more.agenda, Listeners::new(vars, watchers.into_iter()));
        let reports: Vec<_> =
            self.reports.iter().chain(&more.reports).flat_map(Listeners::watches).collect();
        self.reports = (!reports.is_empty()).then(|| Listeners::new(vars, reports.into_iter()));
        let offset = self.scopes.len() as u32;
        let moved = |it: Propagator| Propagator { first_watch: offset + it.first_watch, ..it };
        self.propagators.extend(more.propagators.into_iter().map(moved));
        self.scopes.extend(more.scopes);
        self.store = more.store;
    }

    /// Runs propagators until none is awake. It also fails when the store's meter stops it.
    pub fn propagate<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<(), Conflict> {
        self.culprit = None;
        self.wake_watchers();
        let mut result = self.store.spend(1).map(|()| true);
        while result == Ok(true) {
            result = self.run_next(hook);
        }
        result.map(drop).inspect_err(|_| self.abandon())
    }

    /// Runs one propagator, and tells whether any was awake.
    #[inline(always)]
    pub fn run_next<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<bool, Conflict> {
        let Some(id) = self.agenda.next() else { return Ok(false) };
        let propagator = &mut self.propagators[id as usize];
        let constraint = propagator.constraint as usize;
        self.propagations += 1;
        if let Some(cause) = &mut self.store.log.cause {
            *cause = Cause::Filter(id);
        }
        hook.running(constraint);
        let result = (self.store.spend(propagator.cost as usize))
            .and_then(|()| propagator.filter.run(&mut self.store));
        let failed = result.is_err() && self.store.meter.stopped().is_none();
        hook.ran(constraint, &self.store, &self.store.changes, failed);
        let Ok(rest) = result else {
            self.agenda.set(id, State::Asleep);
            self.culprit = Some(id);
            return Err(Conflict);
        };
        if rest == Rest::Unsettled || (propagator.hears_itself && !self.store.changes.is_empty()) {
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
        Ok(true)
    }

    /// Whether no propagator is awake but those of the last priority.
    #[inline]
    pub fn has_only_dearest(&self) -> bool {
        self.agenda.has_only_last()
    }

    /// Gives up a propagation that has failed.
    pub fn abandon(&mut self) {
        self.agenda.clear();
    }

    /// Queues the propagators that the changes so far concern.
    #[inline]
    pub fn wake_watchers(&mut self) {
        for &(var, event) in &self.store.changes {
            self.agenda.wake(var, event);
        }
        if let Some(reports) = &self.reports {
            for place in 0..self.store.changes.len() {
                let (var, event) = self.store.changes[place];
                reports.of(var, event).iter().for_each(|it| self.store.deliver(it.0, it.1));
            }
        }
        if let Some(touched) = &mut self.touched {
            touched.extend(self.store.changes.iter().map(|&(var, _)| var));
            // It would otherwise grow without bound in a long propagation, or while nobody reads it.
            if touched.len() > 4 * self.store.var_count() + 1024 {
                let mut seen = FixedBitSet::with_capacity(self.store.var_count());
                touched.retain(|var| !seen.put(var.index()));
            }
        }
        self.store.changes.clear();
    }

    /// Adds the facts from which a propagator got a claim or, without one, has just failed. Tells
    /// whether it gave them itself.
    pub fn explain(&mut self, id: u32, claim: Option<Fact>, facts: &mut Vec<Fact>) -> bool {
        let propagator = &mut self.propagators[id as usize];
        let mut reason = Reason::new(&self.store, claim, facts);
        let is_own = reason.attempt(|reason| propagator.filter.explain(reason)).is_some();
        if !is_own {
            propagator.scope(&self.scopes).iter().for_each(|&(var, _)| reason.cite_domain(var));
        }
        let (work, bytes) = (reason.work, reason.bytes);
        // The meter remembers a limit.
        _ = self.store.reserve(bytes).and_then(|()| self.store.spend(work));
        is_own
    }

    /// See [`Filter::inequality`].
    pub fn inequality(&self, id: u32, bound: Literal) -> Option<Inequality> {
        self.propagators[id as usize].filter.inequality(bound, &self.store)
    }

    /// The index of the constraint that a propagator enforces.
    pub fn constraint(&self, id: u32) -> usize {
        self.propagators[id as usize].constraint as usize
    }

    /// How many variables a propagator watches.
    pub fn arity(&self, id: u32) -> usize {
        self.propagators[id as usize].watch_count as usize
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

    /// About the steps that it takes to [extend](Self::extend) it.
    pub fn size(&self) -> usize {
        4 * (self.scopes.len() + self.propagators.len() + self.store.var_count())
    }

    /// How many propagators watch the variable.
    pub fn degree(&self, var: Var) -> usize {
        self.agenda.watchers.of(var, Change::Fixed).len()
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
