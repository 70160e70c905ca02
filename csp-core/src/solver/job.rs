//! A question that has been asked, with what its threads have done so far.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::seen::{SeenByThreads, Verdict};
use super::settings::Settings;
use super::{Outcome, Progress, methods, split};
use crate::method::{Entry, Piece, Question, Scope, Tally};
use crate::problem::Goal;
use crate::terms::{Limits, Memory, Stopped, Stopwatch};
use crate::{Engine, Problem, Statistics, Status};

pub(super) struct Job<'a> {
    pub question: Question<'a>,
    pub further_methods: &'static [Entry],
    pub solution_limit: Option<u64>,
    progress: Option<Progress>,
    /// For a shard, what all shards of its split have in common.
    fingerprint: Option<u64>,
    pieces_taken: AtomicUsize,
    pieces_done: AtomicUsize,
    seen: Option<SeenByThreads>,
    /// The method that ended the search for all threads.
    answered_by: OnceLock<Engine>,
    /// What it found, if that was all solutions at once.
    pub tally: Mutex<Option<Tally>>,
    watch: Stopwatch,
}

impl Settings {
    /// Their time runs from now.
    pub(super) fn limits(&self) -> Arc<Limits> {
        Arc::new(Limits {
            nodes_left: self.node_limit.map(AtomicU64::new),
            memory: Memory::new(self.memory_limit, self.query.threads),
            ..Limits::new(self.time_limit, self.cancel.clone())
        })
    }
}

impl<'a> Job<'a> {
    pub fn new(
        problem: &'a Problem,
        mut settings: Settings,
        goal: Goal,
        limits: Arc<Limits>,
        is_traced: bool,
    ) -> Self {
        let watch = Stopwatch::start();
        settings.progress.iter().for_each(|progress| progress.begin(1));
        settings.progress.take_if(|_| is_traced || goal != Goal::All);
        if is_traced {
            settings.query.threads = 1;
        }
        let is_team = settings.query.threads > 1 && goal == Goal::All;
        // Several threads promise no order.
        settings.query.any_order |= is_team;
        let is_ordered = settings.is_ordered();
        let is_shard = settings.shard.is_some();
        let question = Question {
            problem,
            goal,
            limits,
            forced: settings.engine,
            purpose: settings.purpose,
            is_ordered,
            is_traced,
            is_shard,
            is_split: is_shard || is_team || (settings.progress.is_some() && !is_ordered),
            query: settings.query,
            pieces: OnceLock::new(),
            shared: Default::default(),
        };
        let may_repeat = is_team && !is_shard && question.purpose.tally.is_none();
        let mut job = Self {
            further_methods: settings.further_methods,
            solution_limit: settings.solution_limit,
            progress: settings.progress,
            fingerprint: None,
            pieces_taken: AtomicUsize::new(0),
            pieces_done: AtomicUsize::new(0),
            seen: may_repeat.then(|| SeenByThreads::new(&question)),
            answered_by: OnceLock::new(),
            tally: Mutex::new(None),
            question,
            watch,
        };
        if let Some(shard) = settings.shard {
            let split = split::for_shard(&job.question, shard, job.progress.is_some());
            job.fingerprint = split.as_ref().ok().map(|it| it.1);
            job.question.pieces.get_or_init(|| job.begin(split.map(|it| it.0)));
        }
        job
    }

    pub fn method(&self, row: usize) -> &'static Entry {
        methods::entry(self.further_methods, row)
    }

    /// Other threads wait while the first to ask cuts them.
    pub fn pieces(&self) -> &[Piece] {
        let split = || split::whole(&self.question, self.progress.is_some());
        self.question.pieces.get_or_init(|| self.begin(split()))
    }

    /// After a limit there are no pieces, and the limits remember why.
    fn begin(&self, pieces: Result<Vec<Piece>, Stopped>) -> Vec<Piece> {
        if let (Ok(pieces), Some(progress)) = (&pieces, &self.progress) {
            progress.begin(pieces.len());
        }
        pieces.unwrap_or_default()
    }

    pub fn take_piece(&self) -> Option<&Piece> {
        self.pieces().get(self.pieces_taken.fetch_add(1, Relaxed))
    }

    pub fn finish_piece(&self) {
        self.pieces_done.fetch_add(1, Relaxed);
        self.progress.iter().for_each(Progress::finish_piece);
    }

    pub fn has_pieces_to_take(&self) -> bool {
        self.question.pieces.get().is_none_or(|all| self.pieces_taken.load(Relaxed) < all.len())
    }

    pub fn has_pieces_under_way(&self) -> bool {
        self.pieces_done.load(Relaxed) < self.pieces().len()
    }

    /// Ends the search on every thread, as it is complete.
    pub fn answer(&self, engine: Engine) {
        self.answered_by.get_or_init(|| engine);
        self.question.limits.is_answered.store(true, Relaxed);
    }

    /// Whether a solution that is new to its thread is to be reported.
    #[inline]
    pub fn judge(&self, values: &[i64], finder: Engine, scope: Scope, thread: usize) -> Verdict {
        let Question { goal, query, .. } = &self.question;
        match (goal.objective().zip(query.incumbent.as_ref()), &self.seen) {
            (Some((cost, best)), _) => {
                best.offer(cost.outer(values[cost.var.index()]), values, finder).into()
            }
            (_, Some(seen)) => seen.insert(values, scope),
            // Only the first thread keeps to the caller's branching.
            _ if scope == Scope::Whole && thread > 0 && query.is_steered() && !query.any_order => {
                Verdict::Unwanted
            }
            _ => Verdict::New,
        }
    }

    /// No solution that a method has yet to find costs less than `floor`.
    pub fn note_floor(&self, floor: Option<i64>) {
        if let (Some(floor), Some(incumbent)) = (floor, &self.question.query.incumbent)
            && !self.question.is_split
        {
            incumbent.raise_floor(floor);
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.watch.elapsed()
    }

    /// How the job stands, given the effort of all its threads.
    pub fn outcome(&self, effort: Statistics, solutions: u64) -> Outcome<()> {
        let status = self.question.limits.reached.get().copied().unwrap_or(Status::Complete);
        if status == Status::Complete && self.answered_by.get().is_some() {
            self.progress.iter().for_each(|progress| progress.begin(0));
        }
        let engine = self.answered_by.get().copied().unwrap_or(effort.engine);
        let (elapsed, split) = (self.elapsed(), self.fingerprint);
        Outcome {
            value: (),
            status,
            statistics: Statistics { engine, solutions, elapsed, split, ..effort },
        }
    }

    /// Notes that so many solutions have been found, and stops if that is the limit.
    pub fn check_solution_limit(&self, found: u64) -> Result<(), Stopped> {
        match self.solution_limit {
            Some(limit) if found >= limit => Err(self.question.limits.stop(Status::SolutionLimit)),
            _ => Ok(()),
        }
    }
}
