//! A question that has been asked: what its workers share.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::split::{Piece, Splitter};
use super::worker::Worker;
use super::{Outcome, Settings, Solver, fingerprint};
use crate::Problem;
use crate::lanes::Plan;
use crate::problem::{Goal, Query};
use crate::search::Search;
use crate::terms::{Limits, Meter, Stopped};
use crate::{Engine, Statistics, Status};

/// Enough pieces that the last one to finish keeps the other threads waiting only briefly.
const PIECES_PER_THREAD: usize = 128;
const PIECES_FOR_PROGRESS: usize = 1024;

pub(super) struct Job<'a> {
    pub problem: &'a Problem,
    pub settings: Settings,
    pub goal: Goal,
    pub limits: Arc<Limits>,
    /// With one, the lanes search.
    pub plan: Option<Plan>,
    pub pieces: Vec<Piece>,
    /// For a shard, what all shards of its split have in common.
    split: Option<u64>,
    next_piece: AtomicUsize,
    started: Instant,
}

impl<'a> Solver<'a> {
    /// Asks the question, and gives its first worker. Others are made from that worker's job.
    pub(super) fn begin(self, goal: Goal) -> Worker<'a> {
        let Self { problem, mut settings, mut audience } = self;
        let started = Instant::now();
        let limits = Arc::new(Limits {
            deadline: settings.time_limit.and_then(|limit| started.checked_add(limit)),
            cancel: settings.cancel.clone(),
            nodes_left: settings.node_limit.map(AtomicU64::new),
            ..Limits::default()
        });
        audience.is_shard = settings.shard.is_some();
        let hook = audience.into_hook(problem, &limits);
        if hook.is_some() || !matches!(goal, Goal::All) {
            settings.query.threads = 1;
            settings.progress.take().inspect(|progress| progress.begin(1));
        }
        let (pieces, next_piece) = (Vec::new(), AtomicUsize::new(0));
        let may_use_lanes = hook.is_none() && matches!(goal, Goal::All);
        let program = match settings.engine {
            Some(Engine::Lanes) if may_use_lanes => {
                problem.lane_program(&settings.query, &limits).ok()
            }
            None if may_use_lanes && !settings.is_ordered() => problem
                .lane_program(&settings.query, &limits)
                .ok()
                .filter(|program| program.is_worthwhile()),
            _ => None,
        };
        let plan = program.map(|program| Plan::new(program, &settings.query));
        let mut job =
            Job { problem, settings, goal, limits, plan, pieces, split: None, next_piece, started };
        // After a limit there are no pieces, and the limits remember why.
        job.pieces = job.split().unwrap_or_default();
        if let Some(progress) = &job.settings.progress {
            progress.begin(job.pieces.len());
        }
        Worker::new(Arc::new(job), hook)
    }
}

impl Job<'_> {
    fn split(&mut self) -> Result<Vec<Piece>, Stopped> {
        let settings = &self.settings;
        let for_threads =
            if settings.query.threads > 1 { PIECES_PER_THREAD * settings.query.threads } else { 1 };
        let shows_progress = settings.progress.is_some() && !settings.is_ordered();
        let wanted = for_threads.max(if shows_progress { PIECES_FOR_PROGRESS } else { 1 });
        let mut pieces = vec![Piece::default()];
        if settings.shard.is_none() && wanted == 1 {
            return Ok(pieces);
        }

        let mut meter = self.meter();
        // Shards must agree on the split, so it rests on nothing else that they might set.
        let mut guide = if settings.shard.is_some() {
            let (givens, projection) =
                (settings.query.givens.clone(), settings.query.projection.clone());
            let shared = Query { givens, projection, is_exhaustive: true, ..Query::default() };
            self.problem
                .lane_program(&shared, &self.limits)
                .ok()
                .map(|program| Plan::new(program, &shared))
        } else {
            self.plan.clone()
        };
        if let Some(guide) = &mut guide {
            guide.tune(&mut meter)?;
            self.plan.iter_mut().for_each(|plan| plan.adopt(guide));
        }
        let mut vars = settings.query.chosen_vars(self.problem);
        vars.retain(|&var| guide.as_ref().is_none_or(|guide| guide.can_decide(var)));
        let mut splitter = Splitter {
            search: Search::new(self.problem, &Query::default(), Goal::One, meter),
            givens: &settings.query.givens,
            vars,
            guide: guide.as_ref(),
        };
        if let Some(shard) = settings.shard {
            pieces = splitter.refine(pieces, shard.piece_count())?;
            self.split = Some(fingerprint::of_split(self.problem, &settings.query, shard, &pieces));
            pieces = shard.deal(pieces);
        }
        if pieces.len() < wanted {
            pieces = splitter.refine(pieces, wanted)?;
        }
        Ok(pieces)
    }

    pub fn meter(&self) -> Meter {
        Meter::new(&self.limits)
    }

    pub fn take_piece(&self) -> Option<&Piece> {
        self.pieces.get(self.next_piece.fetch_add(1, Relaxed))
    }

    /// How the job stands, given the effort of all its workers.
    pub fn outcome(&self, effort: Statistics, solutions: u64) -> Outcome<()> {
        let status = self.limits.reached.get().copied().unwrap_or(Status::Complete);
        let engine = if self.plan.is_some() { Engine::Lanes } else { Engine::Event };
        let elapsed = self.started.elapsed();
        Outcome {
            value: (),
            status,
            statistics: Statistics { engine, solutions, elapsed, split: self.split, ..effort },
        }
    }

    /// Notes that so many solutions have been found, and stops if that is the limit.
    pub fn check_solution_limit(&self, found: u64) -> Result<(), Stopped> {
        match self.settings.solution_limit {
            Some(limit) if found >= limit => Err(self.limits.stop(Status::SolutionLimit)),
            _ => Ok(()),
        }
    }
}
