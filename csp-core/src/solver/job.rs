//! A question that has been asked: what its workers share.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::lineup::{lane_plan, scouts};
use super::race::Race;
use super::split::Piece;
use super::worker::Worker;
use super::{Outcome, Settings, Solver};
use crate::lanes::Plan;
use crate::problem::Goal;
use crate::terms::{Limits, Memory, Meter, Stopped};
use crate::{Problem, Statistics, Status};

pub(super) struct Job<'a> {
    pub problem: &'a Problem,
    /// See [`Problem::size`].
    pub size: u64,
    pub settings: Settings,
    pub goal: Goal,
    pub limits: Arc<Limits>,
    /// With one, the lanes take part.
    pub plan: Option<Plan>,
    /// See [`scouts`]. There is then no plan yet.
    pub scouts: bool,
    /// Whether they take part without one, and look for a plan only when their turn comes.
    pub lanes_join_late: bool,
    pub pieces: Vec<Piece>,
    /// For a shard, what all shards of its split have in common.
    pub split: Option<u64>,
    next_piece: AtomicUsize,
    started: Instant,
}

impl<'a> Solver<'a> {
    /// Asks the question, and gives its first worker. Others are made from that worker's job.
    pub(super) fn begin(self, goal: Goal) -> Worker<'a> {
        let Self { problem, mut settings, mut audience, kept } = self;
        let started = Instant::now();
        let limits = Arc::new(Limits {
            deadline: settings.time_limit.and_then(|limit| started.checked_add(limit)),
            cancel: settings.cancel.clone(),
            nodes_left: settings.node_limit.map(AtomicU64::new),
            memory: Memory::new(settings.memory_limit, settings.query.threads),
            ..Limits::default()
        });
        audience.is_shard = settings.shard.is_some();
        let hook = audience.into_hook(problem, &limits);
        if hook.is_some() || goal == Goal::One {
            settings.query.threads = 1;
        }
        if hook.is_some() || goal != Goal::All {
            settings.progress.take().inspect(|progress| progress.begin(1));
        }
        settings.starts_again |= kept.is_some();
        let is_wanted = settings.surveys || goal.objective().is_some();
        let lanes_join_late = hook.is_none() && is_wanted && settings.shard.is_none();
        let may_use_lanes = hook.is_none() && goal == Goal::All;
        let size = problem.size();
        let scouts = may_use_lanes && scouts(size, &settings);
        let plan = (may_use_lanes && !scouts)
            .then(|| lane_plan(problem, &settings, goal, &limits, kept.as_deref()))
            .flatten();
        let (pieces, next_piece) = (Vec::new(), AtomicUsize::new(0));
        let mut job = Job {
            problem,
            size,
            settings,
            goal,
            limits,
            plan,
            scouts,
            lanes_join_late,
            pieces,
            split: None,
            next_piece,
            started,
        };
        // After a limit there are no pieces, and the limits remember why.
        job.pieces = job.split().unwrap_or_default();
        if let Some(progress) = &job.settings.progress {
            progress.begin(job.pieces.len());
        }
        Worker::new(Race::new(Arc::new(job), 0, hook, kept))
    }
}

impl Job<'_> {
    pub fn meter(&self) -> Meter {
        Meter::new(&self.limits)
    }

    /// Whether each method is started just once, so that it may take the givens for granted.
    pub fn starts_once(&self) -> bool {
        self.pieces.len() == 1 && !self.settings.starts_again
    }

    /// Tells whether a solution is wanted: when optimising, whether it is the best so far.
    pub fn offer(&self, values: &[i64]) -> bool {
        let objective = self.goal.objective().zip(self.settings.query.incumbent.as_ref());
        objective
            .is_none_or(|(cost, best)| best.offer(cost.outer(values[cost.var.index()]), values))
    }

    /// No solution that is left in a piece costs less than `floor`.
    pub fn note_floor(&self, floor: Option<i64>) {
        if let (Some(floor), Some(incumbent), 1) =
            (floor, &self.settings.query.incumbent, self.pieces.len())
        {
            incumbent.raise_floor(floor);
        }
    }

    pub fn take_piece(&self) -> Option<&Piece> {
        self.pieces.get(self.next_piece.fetch_add(1, Relaxed))
    }

    /// How the job stands, given the effort of all its workers.
    pub fn outcome(&self, effort: Statistics, solutions: u64) -> Outcome<()> {
        let status = self.limits.reached.get().copied().unwrap_or(Status::Complete);
        let elapsed = self.started.elapsed();
        Outcome {
            value: (),
            status,
            statistics: Statistics { solutions, elapsed, split: self.split, ..effort },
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
