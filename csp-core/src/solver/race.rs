//! Several methods work on one part of the space in turns, and the first to finish ends it.

use std::sync::Arc;

use super::job::Job;
use super::lineup::{Kept, Kind, lineup};
use super::method::{Method, Watcher};
use super::record::Record;
use super::seen::{MOST_SOLUTIONS, Seen};
use super::turns::Turns;
use crate::kernel::Decision;
use crate::lanes::{self, Found};
use crate::problem::Goal;
use crate::terms::{OnShortage, Stopped};
use crate::{Statistics, Status};

/// Depth-first search leaves the race if one propagation overruns its turn by this, and so much for
/// each operand. Its bounds may be creeping round a loop, which only learning can see.
const OVERRUN: u64 = 1 << 22;
const OVERRUN_PER_OPERAND: u64 = 1 << 10;

/// The head start of a search that [scouts](super::lineup::scouts): some 4 ms for 1,000 operands.
const SCOUTING_PER_OPERAND: u64 = 1 << 11;

/// Where a solution's values go, by `Var`. Without it, solutions are only counted.
pub(super) type Sink<'s> = Option<&'s mut dyn FnMut(&[i64])>;

#[derive(Default)]
struct Entrant {
    /// What traces and `Seen` know it by.
    number: usize,
    /// It is set up in its first turn.
    method: Option<Method>,
    /// How many solutions it has found in this piece, once it has started on it.
    found: Option<u64>,
}

pub(super) struct Race<'a> {
    pub job: Arc<Job<'a>>,
    variant: usize,
    entrants: Vec<Entrant>,
    turns: Turns,
    /// Whose turn it is, and the steps on its meter at which that ends.
    current: usize,
    until: u64,
    is_scouting: bool,
    /// The piece, unless it has been finished.
    piece: Option<Vec<Decision>>,
    /// How many of its solutions have been reported.
    reported: u64,
    seen: Option<Seen>,
    /// The effort of the methods that have left.
    past_effort: Statistics,
    buffer: Vec<i64>,
    watcher: Watcher<'a>,
    kept: Option<&'a mut Kept>,
}

impl<'a> Race<'a> {
    pub fn new(
        job: Arc<Job<'a>>,
        variant: usize,
        mut watcher: Watcher<'a>,
        kept: Option<&'a mut Kept>,
    ) -> Self {
        let kinds = lineup(&job, variant, kept.as_deref());
        watcher.iter_mut().for_each(|hook| hook.switched(0, kinds[0].engine()));
        let may_repeat = job.goal == Goal::All && kinds.len() > 1;
        let entrants = (0..kinds.len()).map(|number| Entrant { number, ..Entrant::default() });
        let (entrants, enumerates) = (entrants.collect(), job.goal.objective().is_none());
        let turns = Turns::new(kinds, job.size, enumerates, job.settings.query.is_fickle);
        Self {
            variant,
            entrants,
            current: 0,
            until: if job.scouts { SCOUTING_PER_OPERAND * job.size } else { turns.opening() },
            is_scouting: job.scouts,
            turns,
            piece: None,
            reported: 0,
            seen: may_repeat.then(|| Seen::new(job.settings.query.chosen_vars(job.problem))),
            past_effort: Statistics::default(),
            buffer: Vec::new(),
            watcher,
            kept,
            job,
        }
    }

    /// Abandons any piece under way, for the part of the space where these decisions hold too.
    pub fn start(&mut self, piece: Vec<Decision>) {
        (self.piece, self.reported) = (Some(piece), 0);
        self.entrants.iter_mut().for_each(|entrant| entrant.found = None);
        self.seen.iter_mut().for_each(Seen::clear);
    }

    /// The method whose turn it is, unless it has yet to be set up.
    pub fn method(&mut self) -> Option<&mut Method> {
        self.entrants[self.current].method.as_mut()
    }

    /// Has the method whose turn it is start on the piece, if it has not.
    #[inline]
    pub fn prepare(&mut self) -> Result<(), Stopped> {
        let Some(piece) =
            self.piece.as_ref().filter(|_| self.entrants[self.current].found.is_none())
        else {
            return Ok(());
        };
        let (kind, (budget, on_shortage)) =
            (self.turns.records[self.current].kind, self.confinement());
        let entrant = &mut self.entrants[self.current];
        if entrant.method.is_none() {
            let mut nothing = Kept::default();
            let kept = self.kept.as_deref_mut().unwrap_or(&mut nothing);
            entrant.method =
                kind.build(&self.job, self.variant, self.job.meter().when_short(on_shortage), kept);
        }
        // A method that does not fit leaves the race, like one that overruns its turn.
        let method = entrant.method.as_mut().ok_or(Stopped)?;
        method.confine(budget, on_shortage);
        entrant.found = Some(0);
        method.start(&self.job, piece, &mut self.watcher)
    }

    /// The current method's budget of steps, and what it does when memory runs short. A further
    /// thread's race is itself a rival of the first.
    fn confinement(&self) -> (u64, OnShortage) {
        if self.entrants.len() == 1 {
            let is_rival = self.variant > 0;
            return (
                u64::MAX,
                if is_rival { OnShortage::StopEarly } else { OnShortage::EndQuestion },
            );
        }
        let budget = self.until + OVERRUN + OVERRUN_PER_OPERAND * self.job.size;
        match self.turns.records[self.current].kind {
            Kind::Learning => (budget, OnShortage::StopEarly),
            _ => (budget, OnShortage::StopAlone),
        }
    }

    /// Finds more solutions and tells how many: just one if there is a sink, and 0 at the end of
    /// the piece. It gives `None` when a turn ends.
    #[inline]
    pub fn advance(&mut self, sink: &mut Sink) -> Result<Option<u64>, Stopped> {
        while self.piece.is_some() {
            match self.prepare().and_then(|()| self.step(sink)) {
                Ok(Some(0)) => {}
                Ok(Some(found)) => return Ok(Some(found)),
                Ok(None) => {
                    self.end_turn();
                    return Ok(None);
                }
                Err(_) if self.job.limits.reached.get().is_none() && self.entrants.len() > 1 => {
                    self.drop_one()
                }
                // Only a further thread may leave without a reason, or the search would seem complete.
                Err(_) if self.variant == 0 => {
                    return Err(self.job.limits.stop(Status::MemoryLimit));
                }
                Err(stopped) => return Err(stopped),
            }
        }
        Ok(Some(0))
    }

    /// The current method has overrun its turn or the memory, and leaves. But learning needs far more
    /// memory than the others, so one that it has crowded out starts again without it.
    #[cold]
    fn drop_one(&mut self) {
        let (current, records) = (self.current, &mut self.turns.records);
        let is_crowded = match &mut self.entrants[current].method {
            Some(method) => method.meter().is_short_of_memory(),
            None => records[current].kind != Kind::Lanes,
        };
        let learning = records.iter().position(|it| it.kind == Kind::Learning);
        let crowding = learning
            .filter(|&it| is_crowded && it != current && self.entrants[it].method.is_some());
        if let Some(learning) = crowding {
            records[current] = Record::new(records[current].kind);
            self.entrants[current].found = None;
            self.seen.iter_mut().for_each(Seen::expect_repeats);
            // Neither is kept for a later question, as their memory is needed now.
            for place in [current, learning] {
                self.entrants[place]
                    .method
                    .take()
                    .inspect(|it| self.past_effort.absorb(it.statistics()));
            }
        }
        self.retain(|place| place != crowding.unwrap_or(current));
    }

    /// Like `advance`, through as many turns as it takes.
    pub fn search(&mut self, sink: &mut Sink) -> Result<u64, Stopped> {
        loop {
            if let Some(found) = self.advance(sink)? {
                return Ok(found);
            }
        }
    }

    /// Tells how many new solutions the current method has found, unless its turn is over.
    #[inline]
    fn step(&mut self, sink: &mut Sink) -> Result<Option<u64>, Stopped> {
        let is_alone = self.entrants.len() == 1;
        let Entrant { number, method: Some(method), found: Some(found) } =
            &mut self.entrants[self.current]
        else {
            unreachable!("the method is prepared")
        };
        if !is_alone && (method.spent() >= self.until || (self.is_scouting && *found > 1)) {
            return Ok(None);
        }
        let order = (sink.is_none(), self.until);
        let (count, new) =
            match method.advance(&self.job, order, &mut self.watcher, &mut self.buffer)? {
                Found::Paused | Found::Partial(_) => return Ok(None),
                Found::Nothing => {
                    self.piece = None;
                    self.watcher.iter_mut().for_each(|hook| hook.exhausted());
                    return Ok(Some(0));
                }
                // Each method counts the same solutions, so the greatest count is the one to report.
                Found::Count(count) => (count, (*found + count).saturating_sub(self.reported)),
                Found::Solution(values) => {
                    let is_new = match &mut self.seen {
                        Some(seen) => seen.insert(*number, values, is_alone),
                        None => self.job.offer(values),
                    };
                    sink.iter_mut().filter(|_| is_new).for_each(|sink| sink(values));
                    (1, is_new.into())
                }
            };
        if let (Some(hook), Some(store)) = (&mut self.watcher, method.store()) {
            if new > 0 { hook.solved(store) } else { hook.repeated() }
        }
        (*found, self.reported) = (*found + count, self.reported + new);
        let telling = if self.job.settings.query.is_fickle { 16 } else { MOST_SOLUTIONS };
        let record = &mut self.turns.records[self.current];
        record.found += count;
        if !is_alone && self.seen.as_ref().is_some_and(|it| it.is_full() || record.found >= telling)
        {
            self.close_turn();
            let leader = self.turns.leader();
            self.retain(|place| place == leader);
        }
        Ok(Some(new))
    }

    fn close_turn(&mut self) {
        let Some(method) = &mut self.entrants[self.current].method else { return };
        let depth = if let Method::Depth(search) = method { search.take_shallowest() } else { 0 };
        self.turns.records[self.current].failures = method.statistics().failures;
        let is_whole = self.job.pieces.len() == 1 && !self.job.settings.surveys;
        self.turns.end(self.current, method.spent(), depth, method.outlook(is_whole));
        self.job.note_floor(method.floor());
    }

    fn end_turn(&mut self) {
        self.close_turn();
        self.begin_turn(Some(self.entrants[self.current].number));
        if std::mem::take(&mut self.is_scouting) {
            self.end_scouting();
        }
    }

    /// The method that would have begun has its first turn now, if it is likely to be faster.
    fn end_scouting(&mut self) {
        if let Some(plan) = self.job.late_plan() {
            let method = Some(Method::Lanes(lanes::new_search(plan, self.job.meter()), None));
            self.entrants.insert(1, Entrant { number: self.entrants.len(), method, found: None });
            self.turns.records.insert(1, Record::new(Kind::Lanes));
        } else if self.reported < 2 {
            return;
        }
        (self.current, self.until) = (1, self.turns.opening());
    }

    fn begin_turn(&mut self, last: Option<usize>) {
        let (next, length) = self.turns.next();
        (self.current, self.until) = (next, self.turns.records[next].spent + length);
        let ((budget, on_shortage), entrant) = (self.confinement(), &mut self.entrants[next]);
        entrant.method.iter_mut().for_each(|method| method.confine(budget, on_shortage));
        if let Some(hook) = self.watcher.as_mut().filter(|_| last != Some(entrant.number)) {
            hook.switched(entrant.number, self.turns.records[next].kind.engine());
        }
    }

    /// Goes on with only some of the methods.
    fn retain(&mut self, stays: impl Fn(usize) -> bool) {
        let last = self.entrants[self.current].number;
        self.is_scouting = false;
        for place in (0..self.entrants.len()).rev().filter(|&place| !stays(place)) {
            self.turns.records.remove(place);
            let method = self.entrants.remove(place).method;
            method.into_iter().for_each(|method| self.retire(method));
        }
        self.begin_turn(Some(last));
    }

    fn retire(&mut self, method: Method) {
        self.past_effort.absorb(method.statistics());
        if let Some(kept) = &mut self.kept {
            kept.keep(method, &self.job);
        }
    }

    /// The steps that the methods still in the race have spent.
    pub fn spent(&self) -> u64 {
        self.entrants.iter().flat_map(|it| &it.method).map(Method::spent).sum()
    }

    /// The steps that the lanes expect to need still, once they are tuned.
    pub fn lanes_forecast(&self) -> Option<u64> {
        let lanes = self.turns.records.iter().find(|it| it.kind == Kind::Lanes && !it.is_rough)?;
        lanes.forecast.map(|left| left as u64)
    }

    /// Has the turn end when its method has spent so much, if it would not sooner.
    pub fn end_turn_by(&mut self, steps: u64) {
        self.until = self.until.min(steps);
    }

    /// Whether the next `advance` gives a solution without any search.
    pub fn has_gathered(&self) -> bool {
        matches!(&self.entrants[self.current].method, Some(Method::Lanes(lanes, _)) if lanes.has_gathered())
    }

    pub fn statistics(&self) -> Statistics {
        let records = &self.turns.records;
        let busiest = (0..records.len()).rev().max_by_key(|&place| records[place].spent);
        let was_stopped = self.job.limits.was_cut_short();
        let named = busiest.filter(|_| was_stopped).unwrap_or(self.current);
        let mut effort = Statistics { engine: records[named].kind.engine(), ..self.past_effort };
        self.entrants
            .iter()
            .flat_map(|it| &it.method)
            .for_each(|it| effort.absorb(it.statistics()));
        effort
    }
}

impl Drop for Race<'_> {
    fn drop(&mut self) {
        let favours_learning = matches!(self.method(), Some(Method::Learning(_)));
        // A panic may have left a method in the middle of a step.
        if let Some(kept) = self.kept.as_mut().filter(|_| !std::thread::panicking()) {
            kept.favours_learning = favours_learning;
            let methods = self.entrants.drain(..).filter_map(|entrant| entrant.method);
            methods.for_each(|method| kept.keep(method, &self.job));
        }
    }
}
