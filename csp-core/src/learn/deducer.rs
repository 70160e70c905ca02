//! Propagators and clauses together, and the grounds of all that they deduce.

use super::activity::Activity;
use super::atoms::{Atom, Atoms};
use super::clauses::{Clauses, LEARNED, Unit};
use super::lemmas::Lemmas;
use super::loops;
use crate::Problem;
use crate::kernel::{
    Cause, Change, Conflict, Fact, Hook, Literal, Network, Peak, Position, Store, Var,
};
use crate::terms::{Meter, Stopped};

/// A propagation of more runs than this, and again at each doubling, is checked for a loop.
const LONG_PROPAGATION: u64 = 1 << 10;
/// So is one of so many, if one bound has moved again and again in it.
const SHORTEST_LOOP: u64 = 1 << 6;
/// At the root, the log of so many runs is kept for that.
const LONGEST_LOOP: u64 = 1 << 20;
/// The steps that logging an entry, deciding its atoms and undoing both take.
const STEPS_PER_ENTRY: usize = 16;
/// Remembered reasons are dropped when they hold more facts than this.
const MAX_REMEMBERED: usize = 1 << 18;
/// Work is charged at the next propagation or after so many steps, as one conflict among long
/// constraints can outlast any limit.
const MAX_UNCHARGED: usize = 1 << 22;
/// Its literal, its truth, its activity and its entry in its variable's list.
const BYTES_PER_ATOM: usize = 48;
/// Its track in the log, its lists of atoms and its target.
const BYTES_PER_VAR: usize = 176;

pub(super) struct Deducer {
    pub network: Network,
    pub atoms: Atoms,
    pub clauses: Clauses,
    pub lemmas: Lemmas,
    pub activity: Activity,
    /// After a failure: facts that cannot all hold.
    pub conflict: Vec<Fact>,
    /// The clause that failed, if one did.
    pub conflict_cause: Option<Cause>,
    /// A variable of the search's own. A clause that holds for only one start is tied to its value.
    pub epoch: Var,
    /// Clauses of one atom that have yet to be applied at the root.
    pub units: Vec<Unit>,
    /// The reasons that propagators have given, and by entry where its own is.
    remembered: Vec<Fact>,
    spans: Vec<Option<(u32, u32)>>,
    peak: Peak,
}

impl Deducer {
    /// Whether the meter has room for what it keeps by variable, which cannot be made in part.
    pub fn fits(vars: usize, meter: &mut Meter) -> bool {
        let bytes = BYTES_PER_VAR * vars;
        let fits = meter.reserve(bytes).is_ok() && Store::fits(vars, meter);
        meter.release(bytes);
        fits
    }

    pub fn new(problem: &Problem, mut meter: Meter) -> Self {
        // The first propagation reports a limit.
        _ = meter.reserve(BYTES_PER_VAR * problem.domains.len());
        let mut installer = problem.installer(meter);
        installer.clauses = Some(Default::default());
        let epoch = installer.store.new_var(crate::Domain::MAX);
        let mut installer = problem.install(&mut problem.all_constraints(), installer);
        let posted = installer.clauses.take().unwrap_or_default();
        let mut network = Network::new(installer);
        network.store.start_log();
        let mut deducer = Self {
            atoms: Atoms::new(&network.store),
            network,
            clauses: Clauses::default(),
            lemmas: Lemmas::default(),
            activity: Activity::new(),
            conflict: Vec::new(),
            conflict_cause: None,
            epoch,
            units: Vec::new(),
            remembered: Vec::new(),
            spans: Vec::new(),
            peak: Peak::default(),
        };
        let (mut start, mut atoms) = (0, Vec::new());
        for &(end, origin) in &posted.ends {
            if deducer.network.store.spend(32 * (end - start)).is_err()
                || deducer.charge_growth().is_err()
            {
                break;
            }
            deducer.post(&posted.literals[start..end], (origin, 0, 0), &mut atoms);
            start = end;
        }
        deducer.network.store.meter.release(posted.bytes());
        deducer
    }

    /// Adds a clause at the root, with what [`Clauses::add`] notes of it. `atoms` is scratch space.
    pub fn post(
        &mut self,
        literals: &[Literal],
        (origin, glue, now): (u32, u32, u32),
        atoms: &mut Vec<Atom>,
    ) {
        let store = &self.network.store;
        atoms.clear();
        for &literal in literals {
            match store.truth(literal) {
                None => atoms.push(self.atoms.intern(literal, store)),
                Some(true) => return,
                Some(false) => {}
            }
        }
        atoms.sort_unstable();
        atoms.dedup();
        if atoms.is_empty() {
            atoms.push(!Atom::TRUE);
        }
        if atoms.windows(2).all(|pair| pair[0] != !pair[1]) {
            let unit = self.clauses.add(atoms, origin, glue, now);
            self.units.extend((atoms.len() == 1).then_some(unit));
        }
    }

    #[inline]
    pub fn store(&self) -> &Store {
        &self.network.store
    }

    /// About how much memory it holds besides its network.
    pub fn bytes(&self) -> usize {
        self.clauses.bytes()
            + self.lemmas.bytes()
            + BYTES_PER_ATOM * self.atoms.count()
            + size_of_val(&self.spans[..])
            + size_of_val(&self.remembered[..])
            + size_of_val(&self.conflict[..])
    }

    /// Stops unless so many more literals could be numbered, each with its opposite and its watches.
    #[inline]
    pub fn check_room_for_atoms(&mut self, literals: usize) -> Result<(), Stopped> {
        self.network.store.meter.check_room(4 * BYTES_PER_ATOM * literals)
    }

    #[inline]
    pub fn charge_growth(&mut self) -> Result<(), Conflict> {
        let (bytes, store) = (self.bytes(), &mut self.network.store);
        store.charge_growth()?;
        store.reserve_scratch(&mut self.peak, bytes)
    }

    /// Makes a literal hold by choice. If it is false, that is the conflict.
    pub fn choose(&mut self, literal: Literal) -> Result<(), Conflict> {
        let store = &mut self.network.store;
        store.log.cause = Some(Cause::Choice);
        store.impose(literal).inspect_err(|_| {
            self.conflict.clear();
            self.conflict.extend(store.fact(!literal));
        })
    }

    /// Applies a clause whose other atoms are false.
    pub fn force<H: Hook + ?Sized>(&mut self, unit: Unit, hook: &mut H) -> Result<(), Conflict> {
        let Self { network: Network { store, .. }, atoms, clauses, .. } = self;
        atoms.sync(store);
        if atoms.truth(unit.atom) == Some(true) || force(unit, atoms, clauses, store, hook) {
            return Ok(());
        }
        Err(self.fail(unit))
    }

    fn fail(&mut self, unit: Unit) -> Conflict {
        self.conflict.clear();
        self.conflict.extend(self.atoms.fact(!unit.atom));
        self.clauses.grounds(unit.cause, |atom| self.conflict.extend(self.atoms.fact(atom)));
        self.conflict_cause = Some(unit.cause);
        Conflict
    }

    /// Runs clauses and propagators to a fixpoint. It also fails when the meter stops it.
    pub fn propagate<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<(), Conflict> {
        (self.network.culprit, self.conflict_cause) = (None, None);
        let result = self.run_all(false, hook);
        if result.is_err() {
            self.network.abandon();
        } else if self.store().level() == 0 {
            self.settle();
        }
        result
    }

    /// The same without the dearest propagators. Search must backtrack afterwards.
    pub fn glance<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<(), Conflict> {
        (self.network.culprit, self.conflict_cause) = (None, None);
        let result = self.run_all(true, hook);
        self.network.abandon();
        result
    }

    fn run_all<H: Hook + ?Sized>(&mut self, is_glance: bool, hook: &mut H) -> Result<(), Conflict> {
        let (mut runs, mut charged) = (0u64, self.store().log.len());
        let began = charged;
        loop {
            self.run_clauses(hook)?;
            let entries = (self.store().log.len() - charged) as usize;
            let work = std::mem::take(&mut self.clauses.work)
                + self.atoms.take_work()
                + STEPS_PER_ENTRY * entries;
            self.network.store.spend(1 + work)?;
            self.network.wake_watchers();
            if runs.is_multiple_of(SHORTEST_LOOP) && runs > 0 {
                self.look_for_loop(runs, began)?;
            }
            charged = self.store().log.len();
            // Most runs change nothing, and then the clauses have nothing to do.
            while self.store().log.len() == charged {
                if is_glance && self.network.has_only_dearest() {
                    return Ok(());
                }
                match self.network.run_next(hook) {
                    Ok(true) => {}
                    Ok(false) => return Ok(()),
                    Err(conflict) => {
                        self.explain_failure();
                        return Err(conflict);
                    }
                }
            }
            runs += 1;
        }
    }

    #[inline]
    fn run_clauses<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<(), Conflict> {
        let store = &mut self.network.store;
        self.atoms.sync(store);
        while let Some(atom) = self.atoms.announce() {
            let force = |unit, atoms: &mut _, clauses: &_| force(unit, atoms, clauses, store, hook);
            if let Err(unit) = self.clauses.visit(atom, &mut self.atoms, force) {
                return Err(self.fail(unit));
            }
        }
        Ok(())
    }

    fn explain_failure(&mut self) {
        self.conflict.clear();
        if let Some(id) = self.network.culprit.filter(|_| self.store().meter.stopped().is_none()) {
            self.network.explain(id, None, &mut self.conflict);
        }
    }

    #[cold]
    fn look_for_loop(&mut self, runs: u64, began: Position) -> Result<(), Conflict> {
        let is_due = runs.is_power_of_two()
            && (runs >= LONG_PROPAGATION || self.store().log.is_creeping(began));
        if let Some(facts) = is_due.then(|| loops::refute(&self.network, runs)).flatten() {
            self.conflict = facts;
            return Err(Conflict);
        }
        // The next look needs the entries that lead up to it.
        if self.store().level() == 0
            && runs.is_multiple_of(LONGEST_LOOP)
            && !(runs + LONGEST_LOOP).is_power_of_two()
        {
            self.settle();
        }
        self.charge_growth()
    }

    fn settle(&mut self) {
        self.network.store.settle_log();
        self.atoms.settle();
        self.lemmas.backtrack(0);
        self.spans.clear();
    }

    pub fn backtrack(&mut self, level: u32) {
        while self.store().level() > level {
            self.network.pop_level();
        }
        let length = self.store().log.len();
        self.atoms.backtrack(length, |atom| self.activity.reopen(atom));
        self.spans.truncate(length as usize);
        self.lemmas.backtrack(length);
    }

    /// Adds the facts from which this one follows. It must not be a choice.
    #[inline]
    pub fn grounds(&mut self, fact: Fact, facts: &mut Vec<Fact>) {
        match self.store().log.entry(fact.position).cause {
            cause @ (Cause::Filter(_) | Cause::Lemma(_)) => self.ask(cause, fact, facts),
            cause @ (Cause::Clause(_) | Cause::Pair(_)) => {
                self.clauses.grounds(cause, |atom| facts.extend(self.atoms.fact(atom)));
            }
            // Only an assumed gap has grounds, since no nogood can name it.
            Cause::Choice => facts.extend(self.store().fact(self.current_epoch())),
            Cause::Holes | Cause::Value | Cause::Bounds => {
                self.store().explain_entailed(fact, facts)
            }
        }
    }

    fn ask(&mut self, cause: Cause, fact: Fact, facts: &mut Vec<Fact>) {
        let (known, place) = (facts.len(), fact.position as usize);
        let is_whole = fact == self.store().whole(fact.position);
        if let Some(&Some((start, end))) = self.spans.get(place).filter(|_| is_whole) {
            return facts.extend_from_slice(&self.remembered[start as usize..end as usize]);
        }
        match cause {
            Cause::Filter(id) => {
                self.network.explain(id, Some(fact), facts);
                self.clauses.work += 8 * (2 + self.network.arity(id));
            }
            Cause::Lemma(id) => self.lemmas.explain(id, Some(fact), &mut self.network.store, facts),
            _ => unreachable!("only these are asked for a reason"),
        }
        if self.clauses.work > MAX_UNCHARGED {
            // The meter remembers a limit.
            _ = self.network.store.spend(std::mem::take(&mut self.clauses.work));
        }
        if is_whole {
            if self.remembered.len() > MAX_REMEMBERED {
                self.remembered.clear();
                self.spans.clear();
            }
            let start = self.remembered.len() as u32;
            self.remembered.extend_from_slice(&facts[known..]);
            self.spans.resize(self.spans.len().max(place + 1), None);
            self.spans[place] = Some((start, self.remembered.len() as u32));
        }
    }

    /// A literal that is assumed with the other assumptions, and is false for good afterwards.
    pub fn current_epoch(&self) -> Literal {
        Literal::at_most(self.epoch, self.store().root_bounds(self.epoch).0)
    }

    #[inline]
    pub fn level_of(&self, position: Position) -> u32 {
        self.store().log.entry(position).level
    }

    /// The atom that says that a fact does not hold.
    pub fn denial(&mut self, fact: Fact) -> Atom {
        !self.atoms.intern(fact.literal, &self.network.store)
    }
}

/// Tells whether the unit's atom could be made true.
#[inline(always)]
fn force<H: Hook + ?Sized>(
    Unit { atom, cause, origin }: Unit,
    atoms: &mut Atoms,
    clauses: &Clauses,
    store: &mut Store,
    hook: &mut H,
) -> bool {
    let (literal, is_open) = (atoms.literal(atom), atoms.truth(atom).is_none());
    if origin != LEARNED {
        hook.running(origin as usize);
    }
    if is_open {
        atoms.make_true(atom, cause, store);
    }
    if origin == LEARNED {
        let nogood = || {
            let mut nogood = vec![!literal];
            clauses
                .grounds(cause, |it| nogood.extend((it != Atom::TRUE).then(|| atoms.literal(it))));
            nogood
        };
        hook.nogood_ran(&nogood, store, !is_open);
    } else {
        hook.ran(origin as usize, store, &[(literal.var, Change::Domain)], !is_open);
    }
    is_open
}
