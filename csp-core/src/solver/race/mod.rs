//! One thread's work on a job. Several methods take turns on one piece of the space after another,
//! and the first to finish a piece ends it.

mod leaving;

use std::sync::Arc;

use smallvec::SmallVec;

use super::job::Job;
use super::methods::bids;
use super::seen::{Seen, Verdict};
use super::shares::{Standing, max_overrun, shares};
use super::solution::Solution;
use crate::Statistics;
use crate::kernel::{Decision, Hook};
use crate::method::{Found, Grant, Kept, Method, Scheduler, Scope, Setup, Turn};
use crate::problem::Goal;
use crate::terms::{OnShortage, Stopped};

/// Where a solution's values go, by `Var`. Without it, solutions are only counted.
pub(super) type Sink<'s> = Option<&'s mut dyn FnMut(&[i64])>;

struct Rival<'a> {
    /// Its row in the table, which `Seen` knows it by.
    row: usize,
    /// What traces know it by.
    number: usize,
    method: Option<Box<dyn Method + 'a>>,
    /// How many solutions it has found in this piece, once it has started on it.
    found: Option<u64>,
    standing: Standing,
}

pub(super) struct Race<'a> {
    pub job: Arc<Job<'a>>,
    thread: usize,
    rivals: Vec<Rival<'a>>,
    scheduler: Scheduler,
    current: usize,
    grant: Grant,
    /// The piece under way, and how many of its solutions have been reported.
    piece: Option<Vec<Decision>>,
    reported: u64,
    /// Whether it takes the job's pieces, or is given others.
    takes_pieces: bool,
    seen: Option<Seen>,
    /// The effort of the methods that have left.
    past_effort: Statistics,
    hook: Option<Box<dyn Hook + 'a>>,
    kept: Option<&'a mut Kept>,
}

impl<'a> Race<'a> {
    pub fn new(
        job: Arc<Job<'a>>,
        thread: usize,
        hook: Option<Box<dyn Hook + 'a>>,
        kept: Option<&'a mut Kept>,
    ) -> Self {
        let question = &job.question;
        let mut bids = bids(question, job.further_methods, thread);
        let last_row = kept.as_ref().and_then(|kept| kept.last_row);
        if let Some(place) = bids.iter().position(|it| Some(it.0) == last_row && it.1.share > 0.0) {
            bids[..=place].rotate_right(1);
        }
        let may_repeat = question.goal == Goal::All && bids.len() > 1;
        let head_start = question.problem.thresholds.head_start;
        let mut race = Self {
            thread,
            rivals: Vec::with_capacity(bids.len()),
            scheduler: Scheduler::default(),
            current: 0,
            grant: Grant::default(),
            piece: None,
            reported: 0,
            takes_pieces: true,
            seen: may_repeat.then(|| Seen::new(question)),
            past_effort: Statistics::default(),
            hook,
            kept,
            job,
        };
        for (place, (row, bid)) in bids.into_iter().enumerate() {
            race.rivals.push(Rival {
                row,
                number: place,
                method: None,
                found: None,
                standing: bid.into(),
            });
            race.scheduler.push(bid.share, if place == 0 { 0 } else { bid.setup + head_start });
        }
        race.begin_turn(None);
        race
    }

    /// Abandons any piece under way, for the part of the space where these decisions hold. The race
    /// then ends with that.
    pub fn restrict(&mut self, piece: Vec<Decision>) {
        self.takes_pieces = false;
        self.begin_piece(piece);
    }

    fn begin_piece(&mut self, piece: Vec<Decision>) {
        (self.piece, self.reported) = (Some(piece), 0);
        let on_pieces = self.rivals.iter_mut().filter(|it| it.standing.bid.scope == Scope::Piece);
        on_pieces.for_each(|rival| rival.found = None);
        self.seen.iter_mut().for_each(Seen::clear);
    }

    /// The method whose turn it is, unless it has yet to be set up.
    pub fn method(&mut self) -> Option<&mut (dyn Method + 'a)> {
        self.rivals.get_mut(self.current)?.method.as_deref_mut()
    }

    /// Has the next turn end before any choice is made.
    pub fn propagate_only(&mut self) {
        self.grant.until = 0;
    }

    /// Finds more solutions and tells how many: just one if there is a sink, and 0 at the end.
    /// It gives `None` when a turn ends.
    #[inline]
    pub fn advance(&mut self, sink: &mut Sink) -> Result<Option<u64>, Stopped> {
        while self.has_work() {
            match self.step(sink) {
                Ok(Some(0)) => {}
                Ok(found) => return Ok(found),
                Err(stopped) if self.job.question.limits.has_stopped() => return Err(stopped),
                Err(_) => self.drop_current()?,
            }
        }
        Ok(Some(0))
    }

    /// Like `advance`, through as many turns as it takes.
    #[inline]
    pub fn search(&mut self, sink: &mut Sink) -> Result<u64, Stopped> {
        loop {
            if let Some(found) = self.advance(sink)? {
                return Ok(found);
            }
        }
    }

    /// Tells whether there was one more.
    pub fn next_solution(&mut self, solution: &mut Solution) -> Result<bool, Stopped> {
        let mut fill = self.filling(solution);
        self.search(&mut Some(&mut fill)).map(|found| found > 0)
    }

    /// Takes a solution that [has been gathered](Self::has_gathered), and tells whether it is new.
    /// It never searches, so those that were taken before are not kept waiting.
    #[inline]
    pub fn next_gathered(&mut self, solution: &mut Solution) -> Result<bool, Stopped> {
        let mut fill = self.filling(solution);
        Ok(self.step(&mut Some(&mut fill))? == Some(1))
    }

    fn filling<'s>(&self, solution: &'s mut Solution) -> impl FnMut(&[i64]) + use<'a, 's> {
        let problem = self.job.question.problem;
        move |values| solution.fill(problem, |var| values[var.index()])
    }

    /// Takes the next piece if the current method needs one.
    #[inline]
    fn has_work(&mut self) -> bool {
        let Some(rival) = self.rivals.get(self.current) else { return false };
        match rival.standing.bid.scope {
            Scope::Piece => self.piece.is_some() || (self.takes_pieces && self.take_piece()),
            Scope::Whole => !self.job.question.limits.has_stopped(),
        }
    }

    fn take_piece(&mut self) -> bool {
        if let Some(piece) = self.job.take_piece() {
            self.begin_piece(piece.decisions().collect());
        } else if self.job.has_pieces_under_way() {
            // A search of the whole may still finish before the other threads do.
            self.retain(|rival| rival.standing.bid.scope == Scope::Whole);
            return self.has_work();
        } else if !self.job.question.limits.has_stopped() {
            self.job.answer(self.job.method(self.rivals[self.current].row).engine);
        }
        self.piece.is_some()
    }

    /// Tells how many new solutions the current method has found, unless its turn is over.
    #[inline]
    fn step(&mut self, sink: &mut Sink) -> Result<Option<u64>, Stopped> {
        let Self { job, thread, piece, grant, hook, kept, .. } = self;
        let (question, rival) = (&job.question, &mut self.rivals[self.current]);
        let (row, scope) = (rival.row, rival.standing.bid.scope);
        let (grant, counts) = (*grant, sink.is_none());
        if rival.method.is_none() {
            let (meter, mut nothing) =
                (question.meter().when_short(grant.on_shortage), Kept::default());
            let kept = kept.as_deref_mut().unwrap_or(&mut nothing);
            rival.method =
                (job.method(row).build)(Setup { question, thread: *thread, scope, meter, kept });
        }
        let method = rival.method.as_deref_mut().ok_or(Stopped)?;
        if rival.found.is_none() {
            let piece = piece.as_deref().filter(|_| scope == Scope::Piece).unwrap_or_default();
            rival.found = Some(0);
            method.start(piece, Turn { question, grant, counts, hook: hook.as_deref_mut() })?;
        }
        let found = method.advance(Turn { question, grant, counts, hook: hook.as_deref_mut() })?;
        let (count, new) = match found {
            Found::Paused => {
                self.end_turn();
                self.begin_turn(Some(row));
                return Ok(None);
            }
            Found::Nothing => return Ok(self.finish()),
            Found::Tally(tally) => {
                debug_assert!(scope == Scope::Whole, "a tally is of the whole");
                *job.tally.lock().map_err(|_| Stopped)? = Some(*tally);
                return Ok(self.finish());
            }
            Found::Solution if !counts => {
                let values = method.solution();
                let seen = self.seen.as_mut().filter(|_| scope == Scope::Piece);
                let verdict = match seen.is_none_or(|seen| seen.insert(row, values)) {
                    true => job.judge(values, job.method(row).engine, scope, *thread),
                    false => Verdict::Repeated,
                };
                match (verdict, sink) {
                    (Verdict::Unwanted, _) => return Ok(self.leave_whole()),
                    (Verdict::New, Some(sink)) => sink(values),
                    _ => {}
                }
                (1, u64::from(verdict == Verdict::New))
            }
            found => {
                debug_assert!(
                    scope == Scope::Piece || !question.is_split,
                    "pieces count these too"
                );
                // Each method counts the same solutions, so the greatest count is the one to report.
                let count = if let Found::Count(count) = found { count } else { 1 };
                (count, (rival.found.unwrap_or(0) + count).saturating_sub(self.reported))
            }
        };
        if let (Some(hook), Some(store)) = (hook, method.store()) {
            if new > 0 { hook.solved(store) } else { hook.repeated() }
        }
        rival.found = rival.found.map(|found| found + count);
        rival.standing.solutions += count;
        self.reported += new;
        let solutions = if scope == Scope::Piece { rival.standing.solutions } else { 0 };
        if self.seen.as_mut().is_some_and(|seen| seen.fills(solutions)) {
            self.leave_to_leader();
        }
        Ok(Some(new))
    }

    fn finish(&mut self) -> Option<u64> {
        let Rival { row, standing, .. } = self.rivals[self.current];
        self.hook.iter_mut().for_each(|hook| hook.exhausted());
        self.piece = None;
        match standing.bid.scope {
            Scope::Whole => {
                self.job.answer(self.job.method(row).engine);
                self.takes_pieces = false;
            }
            Scope::Piece if self.takes_pieces => self.job.finish_piece(),
            Scope::Piece => {}
        }
        Some(0)
    }

    fn end_turn(&mut self) {
        let rival = &mut self.rivals[self.current];
        let Some(method) = &mut rival.method else { return };
        let report = method.report(&self.job.question);
        rival.standing.hear(report, max_overrun(&self.job.question));
        // No meter sees most of a set-up.
        let setup = self.job.question.network_setup();
        self.scheduler.set_work(self.current, report.spent.saturating_add(setup));
        self.job.note_floor(report.floor);
    }

    /// Whether some of the space would go unsearched if it ended now.
    fn is_relied_on(&self) -> bool {
        self.piece.is_some() || (self.thread == 0 && self.job.has_pieces_to_take())
    }

    fn standings(&self) -> SmallVec<[Standing; 5]> {
        self.rivals.iter().map(|rival| rival.standing).collect()
    }

    /// `last` is the row that had the turn before.
    fn begin_turn(&mut self, last: Option<usize>) {
        let question = &self.job.question;
        let thresholds = &question.problem.thresholds;
        if last.is_some() {
            let standings = self.standings();
            for (place, share) in shares(&standings, question.goal, thresholds.min_turn).enumerate()
            {
                self.scheduler.set_share(place, share);
            }
        }
        self.current = self.scheduler.next().unwrap_or(0);
        let Some(rival) = self.rivals.get(self.current) else { return };
        let others = || self.rivals.iter().filter(|it| it.row != rival.row);
        let is_needed = others().next().is_none()
            && (rival.standing.bid.scope == Scope::Piece || self.is_relied_on());
        let spent = rival.standing.report.spent;
        self.grant = Grant {
            until: spent
                .saturating_add((spent / 8).clamp(thresholds.min_turn, thresholds.max_turn)),
            may_leave: others().any(|it| !it.standing.bid.may_give_up),
            rival_forecast: others().filter_map(|it| it.standing.report.forecast).reduce(f64::min),
            on_shortage: if is_needed {
                OnShortage::EndQuestion
            } else {
                rival.standing.bid.on_shortage
            },
        };
        if let Some(hook) = self.hook.as_mut().filter(|_| last != Some(rival.row)) {
            hook.switched(rival.number, self.job.method(rival.row).engine);
        }
    }

    /// Whether the current method has a solution at hand.
    pub fn has_gathered(&self) -> bool {
        self.rivals
            .get(self.current)
            .and_then(|it| it.method.as_ref())
            .is_some_and(|it| it.has_gathered())
    }

    pub fn statistics(&self) -> Statistics {
        let busiest = self.rivals.iter().rev().max_by_key(|it| it.standing.report.spent);
        let named = busiest.filter(|_| self.job.question.limits.was_cut_short());
        let named = named.or(self.rivals.get(self.current));
        let mut effort = self.past_effort;
        effort.engine = named.map_or(effort.engine, |it| self.job.method(it.row).engine);
        self.rivals.iter().flat_map(|it| &it.method).for_each(|it| effort.absorb(it.statistics()));
        effort
    }
}
