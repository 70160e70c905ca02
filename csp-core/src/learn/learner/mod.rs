//! The loop of deciding, propagating and learning.

mod assume;
mod bound;
mod cores;
mod enumerate;
mod enumeration;
mod failed_literals;
mod lookahead;
mod root;
mod share;
mod totalling;
mod totals;

use std::sync::Arc;

use self::enumeration::Enumeration;
use self::lookahead::Lookahead;
use self::totalling::Totalling;
use super::advisor::Advisor;
use super::analysis::Analysis;
use super::atoms::Atom;
use super::chooser::{Chooser, Cursors};
use super::clauses::LEARNED;
use super::deducer::Deducer;
use super::exchange::Link;
use super::role::Role;
use crate::kernel::{Comparison, Conflict, Decision, Hook, Motive, Position, Store, Var, View};
use crate::method::Found;
use crate::problem::{Goal, Incumbent, Query};
use crate::terms::{Meter, Stopped};
use crate::{Problem, Statistics};

/// Beyond this many, watching them costs more than they save.
const MAX_NOGOODS: usize = 60_000;
/// A look takes a lock that all threads share.
const CONFLICTS_PER_LOOK_AT_MEMORY: u32 = 16;
const STEPS_PER_DECISION: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// At a fixpoint.
    Open,
    /// At a solution that has been reported.
    Solved,
    Exhausted,
}

pub(super) struct Learner {
    pub deducer: Deducer,
    analysis: Analysis,
    cursors: Cursors,
    /// How many nogoods there may be now, and how many at first.
    room: usize,
    first_room: usize,
    /// Conflicts over all questions, which date the nogoods.
    now: u32,
    /// `None` while the root is not at a fixpoint, and then whether it has a solution left.
    root_is_viable: Option<bool>,
    base: u32,
    /// By assumption: the length of the log when it was made.
    assumed: Vec<Position>,
    /// The assumption that was false when it was made, if one was.
    broken: Option<usize>,
    /// Whether an assumption ruled out a range of values.
    has_gaps: bool,
    /// By level above the base: its decision.
    decisions: Vec<Decision>,
    state: State,
    task: Task,
    totalling: Totalling,
    specialist: Option<Box<dyn Specialist>>,
    clause: Vec<Atom>,
    /// Its link to the learners on other threads.
    pub link: Option<Link>,
}

/// What a role adds to a learner whose base is the root, and that is not traced.
trait Specialist: Send {
    /// The learner is at a fixpoint. Tells whether this took the step in its place.
    fn step(&mut self, learner: &mut Learner) -> Result<bool, Stopped>;

    /// About the bound that it gives, once it has one.
    fn bound(&self, store: &Store) -> Option<f64>;

    /// The learner has met a conflict in a step of its own.
    fn note_conflict(&mut self) {}

    fn advisor(&mut self) -> Option<&mut dyn Advisor> {
        None
    }

    /// A variable about which it wants no nogoods from others.
    fn shunned(&self) -> Option<Var> {
        None
    }
}

/// What a new question replaces.
struct Task {
    chooser: Chooser,
    enumeration: Option<Enumeration>,
    objective: Option<(View, Arc<Incumbent>)>,
    /// The cost that the base already rules out.
    beaten: Option<i64>,
    floor: Option<i64>,
    lookahead: Lookahead,
    statistics: Statistics,
}

impl Task {
    fn new(
        problem: &Problem,
        query: &Query,
        (goal, role): (Goal, Role),
        cursors: Cursors,
        deducer: &mut Deducer,
    ) -> Self {
        deducer.network.propagations = 0;
        Self {
            chooser: Chooser::new(problem, query, (goal, role), cursors, deducer),
            enumeration: (goal == Goal::All).then(|| Enumeration::new(problem, query)),
            objective: goal.objective().zip(query.incumbent.clone()),
            beaten: None,
            floor: None,
            lookahead: Lookahead::new(problem.domains.len()),
            statistics: Statistics::default(),
        }
    }
}

impl Learner {
    /// Whether it is worth starting to set one up under this meter, which otherwise stops.
    pub fn fits(problem: &Problem, meter: &mut Meter) -> bool {
        Deducer::fits(problem.domains.len(), meter)
    }

    pub fn new(problem: &Problem, query: &Query, goal: Goal, role: Role, meter: Meter) -> Self {
        let mut deducer = Deducer::new(problem, meter);
        let cursors = Cursors::new(&mut deducer.network.store);
        Self {
            task: Task::new(problem, query, (goal, role), cursors, &mut deducer),
            deducer,
            analysis: Analysis::default(),
            cursors,
            room: problem.thresholds.first_nogood_limit,
            first_room: problem.thresholds.first_nogood_limit,
            now: 0,
            root_is_viable: None,
            base: 0,
            assumed: Vec::new(),
            broken: None,
            has_gaps: false,
            decisions: Vec::new(),
            state: State::Exhausted,
            totalling: Totalling::new(problem),
            specialist: None,
            clause: Vec::new(),
            link: None,
        }
    }

    /// Whether it can be [asked](Self::ask) another question.
    pub fn is_reusable(&self) -> bool {
        self.root_is_viable == Some(false) || (self.root_is_viable.is_some() && self.base > 0)
    }

    /// Turns to another question, and keeps what it has learned.
    pub fn ask(&mut self, problem: &Problem, query: &Query, goal: Goal, meter: Meter) {
        self.deducer.backtrack(0);
        self.deducer.network.store.replace_meter(meter);
        self.task =
            Task::new(problem, query, (goal, Role::General(0)), self.cursors, &mut self.deducer);
        self.totalling.begin(problem);
    }

    /// Sets up what only a search with a solution needs, if it now has one.
    pub fn prepare(&mut self, problem: &Problem, query: &Query) {
        self.task.chooser.prepare(problem, query, &mut self.deducer.network.store);
    }

    /// The bound of its relaxation or its cores, once it has one.
    pub fn own_bound(&self) -> Option<f64> {
        self.specialist.as_ref()?.bound(self.store())
    }

    /// Whether it has more to search.
    pub fn is_open(&self) -> bool {
        self.state == State::Open
    }

    pub fn store(&self) -> &Store {
        self.deducer.store()
    }

    pub fn meter(&mut self) -> &mut Meter {
        &mut self.deducer.network.store.meter
    }

    pub fn statistics(&self) -> Statistics {
        Statistics { propagations: self.deducer.network.propagations, ..self.task.statistics }
    }

    /// No solution that is still to be found costs less.
    pub fn floor(&self) -> Option<i64> {
        self.task.floor
    }

    /// Gives what it is then.
    fn raise_floor(&mut self, floor: i64) -> i64 {
        *self.task.floor.insert(self.task.floor.map_or(floor, |known| known.max(floor)))
    }

    /// Moves to the next solution, which is then in the store. It pauses once its meter has passed
    /// `until` steps.
    pub fn next<H: Hook + ?Sized>(&mut self, until: u64, hook: &mut H) -> Result<Found, Stopped> {
        if self.state == State::Solved && self.task.enumeration.is_some() {
            self.leave_solution(hook)?;
        }
        if self.state != State::Exhausted {
            self.demand_improvement(hook)?;
        }
        while self.state == State::Open {
            if self.store().meter.spent() >= until {
                return Ok(Found::Paused);
            }
            self.step(hook)?;
        }
        Ok(if self.state == State::Solved { Found::Solution } else { Found::Nothing })
    }

    fn step<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<(), Stopped> {
        let depth = self.decisions.len();
        if depth == 0 && self.link.as_ref().is_some_and(Link::has_news) {
            return self.import(hook);
        }
        if let Some(&(objective, _)) = self.task.objective.as_ref().filter(|_| depth == 0) {
            let floor = self.raise_floor(self.store().min(objective));
            if self.task.chooser.note_floor(floor) {
                return self.limit_cost(objective, floor, hook);
            }
        }
        if let Some(mut specialist) = self.specialist.take() {
            let has_stepped = specialist.step(self);
            self.specialist = Some(specialist);
            if has_stepped? {
                return Ok(());
            }
        }
        let path = self.task.enumeration.as_ref().map(|it| &it.path);
        if let Some(decision) = path.and_then(|path| path.get(depth)) {
            return self.retrace(decision, hook);
        }
        let (lowest, spent) =
            (path.map_or(0, |path| path.len() as u32), self.store().meter.spent());
        let chooser = &mut self.task.chooser;
        let kept = match chooser.end_run(spent) {
            Some(kept) => kept,
            None => {
                match chooser.choose(
                    &mut self.deducer,
                    self.specialist.as_mut().and_then(|it| it.advisor()),
                    depth as u32,
                ) {
                    Some(decision) => return self.branch(decision, hook),
                    None => {
                        let Some(kept) = chooser.withhold(self.deducer.store()) else {
                            self.state = State::Solved;
                            return Ok(());
                        };
                        kept
                    }
                }
            }
        };
        hook.restarting();
        self.backtrack(self.base + kept.max(lowest), hook);
        self.task.statistics.restarts += 1;
        if self.decisions.is_empty() && lowest == 0 && self.task.objective.is_none() {
            self.find_failed_literals(hook)?;
        }
        self.task.chooser.begin_run(&mut self.deducer.network.store);
        Ok(())
    }

    /// Opens a level with a decision that is not false, and goes on to a fixpoint.
    fn branch<H: Hook + ?Sized>(
        &mut self,
        decision: Decision,
        hook: &mut H,
    ) -> Result<(), Stopped> {
        self.open_level(decision, hook)?;
        let result = self.deducer.choose(decision.literal());
        self.settle(result, hook)
    }

    fn open_level<H: Hook + ?Sized>(
        &mut self,
        decision: Decision,
        hook: &mut H,
    ) -> Result<(), Stopped> {
        let meter = &mut self.deducer.network.store.meter;
        meter.visit(1)?;
        meter.spend(STEPS_PER_DECISION)?;
        self.deducer.charge_growth().map_err(|_| Stopped)?;
        self.deducer.network.push_level();
        self.decisions.push(decision);
        let statistics = &mut self.task.statistics;
        statistics.nodes += 1;
        statistics.peak_depth = statistics.peak_depth.max(self.decisions.len() as u64);
        hook.deciding(decision, Motive::Choice, self.decisions.len());
        Ok(())
    }

    /// Propagates, and learns from each conflict, until it is at a fixpoint or has nothing left.
    fn settle<H: Hook + ?Sized>(
        &mut self,
        mut result: Result<(), Conflict>,
        hook: &mut H,
    ) -> Result<(), Stopped> {
        self.state = State::Open;
        while result.and_then(|()| self.deducer.propagate(hook)).is_err() {
            self.store().meter.stopped().map_or(Ok(()), Err)?;
            self.analysis.reserve(&mut self.deducer.network.store).map_err(|_| Stopped)?;
            self.task.statistics.failures += 1;
            hook.failed();
            self.specialist.iter_mut().for_each(|it| it.note_conflict());
            self.task.chooser.note_failure(&mut self.deducer.network.store);
            let Some(glue) = self.analysis.learn(&mut self.deducer, self.base, self.now) else {
                self.store().meter.stopped().map_or(Ok(()), Err)?;
                self.state = State::Exhausted;
                break;
            };
            result = self.add_nogood(glue, hook);
        }
        Ok(())
    }

    /// Jumps back to where the nogood has one fact that does not hold, and rules that out.
    fn add_nogood<H: Hook + ?Sized>(&mut self, glue: u32, hook: &mut H) -> Result<(), Conflict> {
        let nogood = &self.analysis.nogood;
        self.clause.clear();
        self.clause.extend(nogood.iter().map(|&fact| self.deducer.denial(fact)));
        hook.learned(&|| self.clause.iter().map(|&it| self.deducer.atoms.literal(!it)).collect());
        if let Some(link) = &self.link {
            link.send(glue, self.clause.iter().map(|&it| self.deducer.atoms.literal(it)));
        }
        self.task.chooser.note_conflict(nogood.iter().map(|fact| fact.literal.var));
        self.task.statistics.nogoods += 1;
        self.now = self.now.saturating_add(1);
        let level = nogood.get(1).map_or(0, |fact| self.deducer.level_of(fact.position));
        self.backtrack(level.max(self.base), hook);

        let bytes = self.deducer.clauses.bytes();
        let Deducer { network, atoms, clauses, units, .. } = &mut self.deducer;
        if clauses.disposable >= self.room
            || (self.now.is_multiple_of(CONFLICTS_PER_LOOK_AT_MEMORY)
                && clauses.disposable > self.first_room / 4
                && bytes > network.store.meter.capacity() / 4)
        {
            clauses.reduce(atoms, &mut network.store.log.entries);
            self.room = (self.room + self.room / 10).min(MAX_NOGOODS).max(clauses.disposable + 1);
        }
        let unit = clauses.add(&self.clause, LEARNED, glue, self.now);
        units.extend((self.clause.len() == 1 && self.base > 0).then_some(unit));
        self.deducer.force(unit, hook)
    }

    fn backtrack<H: Hook + ?Sized>(&mut self, level: u32, hook: &mut H) {
        if level < self.store().level() {
            self.deducer.backtrack(level);
            self.decisions.truncate((level - self.base) as usize);
            hook.backtracked(self.deducer.store(), self.decisions.len());
        }
    }

    /// Rules out the cost of the best solution so far, whoever found it.
    fn demand_improvement<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<(), Stopped> {
        let Task { objective: Some((objective, incumbent)), beaten, chooser, .. } = &mut self.task
        else {
            return Ok(());
        };
        let Some(cost) = incumbent.cost().filter(|&cost| *beaten != Some(cost)) else {
            return Ok(());
        };
        *beaten = Some(cost);
        let store = self.deducer.store();
        chooser.note_best(
            cost,
            self.state == State::Solved && store.min(*objective) == cost,
            store,
        );
        let objective = *objective;
        self.limit_cost(objective, cost - 1, hook)
    }

    fn limit_cost<H: Hook + ?Sized>(
        &mut self,
        objective: View,
        most: i64,
        hook: &mut H,
    ) -> Result<(), Stopped> {
        let bound = Decision::new(objective, Comparison::AtMost, most);
        self.backtrack(self.base, hook);
        hook.deciding(bound, Motive::Improvement, 0);
        let result = self.deducer.choose(bound.literal());
        self.settle(result, hook)?;
        self.task.chooser.begin_run(&mut self.deducer.network.store);
        Ok(())
    }
}
