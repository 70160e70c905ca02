//! Which methods may answer a question, and what an incremental solver keeps of them.

use super::Settings;
use super::job::Job;
use super::method::Method;
use crate::kernel::{Store, Var};
use crate::lanes::{self, Plan};
use crate::learn::Learner;
use crate::problem::{Goal, Query};
use crate::search::Search;
use crate::terms::{Limits, Meter};
use crate::{Engine, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Lanes,
    /// Depth-first search with the caller's branching, if there is one.
    Depth,
    /// The same with the default branching in its place.
    PlainDepth,
    Learning,
}

/// What outlasts a question.
#[derive(Default)]
pub(crate) struct Kept {
    search: Option<Box<Search>>,
    learner: Option<Box<Learner>>,
    /// A tuned plan, and the projection that it was for.
    tuning: Option<(Plan, Option<Vec<Var>>)>,
    /// Whether learning answered last, and so goes first.
    pub(super) favours_learning: bool,
}

/// Below this [size](Problem::size), the lanes are set up about as quickly as any other method.
const SCOUTED_SIZE: u64 = 500;

/// Whether learning goes ahead of the others in an enumeration. A large model with one solution or
/// none is often finished before the lanes would be ready. A second solution ends its head start.
pub(super) fn scouts(size: u64, settings: &Settings) -> bool {
    let is_split =
        settings.query.threads > 1 || settings.shard.is_some() || settings.progress.is_some();
    let is_large = size >= SCOUTED_SIZE || (settings.query.is_fickle && size.is_multiple_of(2));
    let is_free = settings.engine.is_none() && !settings.is_ordered() && !settings.starts_again;
    is_large && is_free && !is_split
}

/// A plan for the lanes, if they are to take part.
pub(super) fn lane_plan(
    problem: &Problem,
    settings: &Settings,
    goal: Goal,
    limits: &Limits,
    kept: Option<&Kept>,
) -> Option<Plan> {
    let query = &settings.query;
    let program = match settings.engine {
        Some(Engine::Lanes) => problem.lane_program(query, goal, limits).ok()?,
        None if !settings.is_ordered() => {
            problem.lane_program(query, goal, limits).ok().filter(|it| it.is_worthwhile())?
        }
        _ => return None,
    };
    let mut plan = Plan::new(program, query, goal);
    if let Some((tuned, projection)) = kept.and_then(|kept| kept.tuning.as_ref())
        && *projection == query.projection
        && goal == Goal::All
    {
        plan.adopt(tuned);
    }
    Some(plan)
}

impl Job<'_> {
    pub fn late_plan(&self) -> Option<Plan> {
        lane_plan(self.problem, &self.settings, self.goal, &self.limits, None)
    }
}

/// The methods that take part. The first begins, and the others join if it does not finish soon.
pub(super) fn lineup(job: &Job, variant: usize, kept: Option<&Kept>) -> Vec<Kind> {
    let query = &job.settings.query;
    let mut kinds = match (job.settings.engine, &job.plan) {
        (Some(Engine::Lanes), Some(_)) => return vec![Kind::Lanes],
        (Some(Engine::Lanes), None) if job.lanes_join_late && job.late_plan().is_some() => {
            return vec![Kind::Lanes];
        }
        (Some(Engine::Lanes | Engine::Event | Engine::Merging), _) => return vec![Kind::Depth],
        (Some(Engine::Learning), _) => return vec![Kind::Learning],
        _ if variant > 0 => return vec![Kind::Learning],
        (None, Some(_)) => vec![Kind::Lanes, Kind::Depth, Kind::Learning],
        (None, None) if job.goal == Goal::All && query.any_order && query.is_steered() => {
            vec![Kind::Depth, Kind::PlainDepth, Kind::Learning]
        }
        (None, None) if job.lanes_join_late && !job.settings.is_ordered() => {
            vec![Kind::Depth, Kind::Lanes, Kind::Learning]
        }
        (None, None) => vec![Kind::Depth, Kind::Learning],
    };
    if job.scouts || kept.is_some_and(|kept| kept.favours_learning) {
        kinds.rotate_right(1);
    }
    kinds
}

impl Kind {
    pub fn engine(self) -> Engine {
        match self {
            Self::Lanes => Engine::Lanes,
            Self::Depth | Self::PlainDepth => Engine::Event,
            Self::Learning => Engine::Learning,
        }
    }

    /// Sets the method up, from what was kept if it can. There is none if the model does not fit the
    /// lanes, or if a limit leaves no room to begin.
    pub fn build(
        self,
        job: &Job,
        variant: usize,
        mut meter: Meter,
        kept: &mut Kept,
    ) -> Option<Method> {
        let Job { problem, goal, settings: Settings { query, .. }, .. } = job;
        let mut depth = |query: &Query, mut meter: Meter| {
            let search =
                match kept.search.take().filter(|it| meter.can_reserve(it.store().meter.held())) {
                    Some(search) => search.ask(problem, query, *goal, meter),
                    None if Store::fits(problem.domains.len(), &mut meter) => {
                        Search::new(problem, query, *goal, meter)
                    }
                    None => return None,
                };
            Some(Method::Depth(search.into()))
        };
        match self {
            Self::Lanes => {
                let plan = job.plan.clone().or_else(|| job.late_plan())?;
                Some(Method::Lanes(lanes::new_search(plan, meter), None))
            }
            Self::Depth => depth(query, meter),
            Self::PlainDepth => {
                depth(&Query { projection: query.projection.clone(), ..Query::default() }, meter)
            }
            Self::Learning => {
                let query = &Query { variant, ..query.clone() };
                match kept.learner.take().filter(|it| meter.can_reserve(it.store().meter.held())) {
                    Some(mut learner) => {
                        learner.ask(problem, query, *goal, meter);
                        Some(learner)
                    }
                    None => Learner::fits(problem, &mut meter)
                        .then(|| Learner::new(problem, query, *goal, meter).into()),
                }
                .map(Method::Learning)
            }
        }
    }
}

impl Kept {
    /// Keeps what is worth keeping of a method that is done with its question.
    pub(super) fn keep(&mut self, mut method: Method, job: &Job) {
        if method.meter().is_short_of_memory() {
            return;
        }
        match method {
            Method::Depth(search) if search.is_reusable() => self.search = Some(search),
            Method::Learning(learner) if learner.is_reusable() => self.learner = Some(learner),
            Method::Lanes(lanes, _) if lanes.plan().is_tuned() && job.goal == Goal::All => {
                self.tuning = Some((lanes.plan().clone(), job.settings.query.projection.clone()));
            }
            _ => {}
        }
    }
}
