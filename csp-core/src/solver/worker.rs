//! One thread's share of a job.

use std::sync::Arc;

use super::Solution;
use super::job::Job;
use crate::Statistics;
use crate::kernel::{Comparison, Decision, Hook, NoHook, Store, Var};
use crate::lanes::{self, Found, LaneSearch};
use crate::search::Search;
use crate::terms::Stopped;

pub(super) struct Worker<'a> {
    pub job: Arc<Job<'a>>,
    lanes: Option<Box<dyn LaneSearch>>,
    /// Beside the lanes it only finds witnesses, which few models need, so it is made on demand.
    event: Option<EventWorker<'a>>,
    has_piece: bool,
}

/// The event engine, and whoever watches it.
pub(super) struct EventWorker<'a> {
    job: Arc<Job<'a>>,
    search: Search,
    hook: Option<Box<dyn Hook + 'a>>,
}

impl<'a> Worker<'a> {
    pub fn new(job: Arc<Job<'a>>, hook: Option<Box<dyn Hook + 'a>>) -> Self {
        let lanes = job.plan.clone().map(|plan| lanes::new_search(plan, job.meter()));
        let event = lanes.is_none().then(|| EventWorker::new(&job, hook));
        Self { job, lanes, event, has_piece: false }
    }

    pub fn event(&mut self) -> &mut EventWorker<'a> {
        self.event.get_or_insert_with(|| EventWorker::new(&self.job, None))
    }

    /// Finds more solutions and tells how many, or 0 at the end. Given a place to put it, it
    /// finds just one.
    pub fn advance(&mut self, mut solution: Option<&mut Solution>) -> Result<u64, Stopped> {
        loop {
            let found = self.advance_in_piece(solution.as_deref_mut())?;
            if found > 0 || !self.start_next_piece()? {
                return Ok(found);
            }
        }
    }

    /// Whether the next `advance` gives a solution without any search.
    pub fn has_gathered(&self) -> bool {
        self.lanes.as_ref().is_some_and(|lanes| lanes.has_gathered())
    }

    fn advance_in_piece(&mut self, solution: Option<&mut Solution>) -> Result<u64, Stopped> {
        let problem = self.job.problem;
        loop {
            let Some(lanes) = &mut self.lanes else {
                if self.event().next()? { break } else { return Ok(0) }
            };
            let assignment: Vec<_> = match lanes.advance(solution.is_none(), u64::MAX)? {
                Found::Nothing | Found::Paused => return Ok(0),
                Found::Count(count) => return Ok(count),
                Found::Solution(values) => {
                    solution.into_iter().for_each(|it| it.fill(problem, |var| values[var.index()]));
                    return Ok(1);
                }
                Found::Partial(values) => {
                    let equal =
                        |&var: &Var| Decision::new(var, Comparison::Equal, values[var.index()]);
                    self.job.settings.query.projection.iter().flatten().map(equal).collect()
                }
            };
            if self.event().start(&assignment)? && self.event().next()? {
                break;
            }
        }
        let store = self.event().store();
        solution.into_iter().for_each(|it| it.fill(problem, |var| store.min(var)));
        Ok(1)
    }

    fn start_next_piece(&mut self) -> Result<bool, Stopped> {
        let job = Arc::clone(&self.job);
        if let Some(progress) = job.settings.progress.as_ref().filter(|_| self.has_piece) {
            progress.finish_piece();
        }
        let piece = job.take_piece().map(|piece| piece.decisions().collect::<Vec<_>>());
        self.has_piece = piece.is_some();
        match (&piece, &mut self.lanes) {
            (None, _) => {}
            (Some(piece), Some(lanes)) => lanes.start(piece),
            (Some(piece), None) => drop(self.event().start(piece)?),
        }
        Ok(self.has_piece)
    }

    pub fn statistics(&self) -> Statistics {
        let mut effort = self.lanes.as_ref().map(|lanes| lanes.statistics()).unwrap_or_default();
        self.event.iter().for_each(|event| effort.absorb(event.search.statistics()));
        effort
    }
}

impl<'a> EventWorker<'a> {
    fn new(job: &Arc<Job<'a>>, hook: Option<Box<dyn Hook + 'a>>) -> Self {
        let search = Search::new(job.problem, &job.settings.query, job.goal, job.meter());
        Self { job: Arc::clone(job), search, hook }
    }

    pub fn store(&self) -> &Store {
        self.search.store()
    }

    /// Begins on the part of the space where the givens and `assumptions` hold. Tells whether
    /// propagation leaves a solution possible.
    pub fn start(&mut self, assumptions: &[Decision]) -> Result<bool, Stopped> {
        let assumptions = self.job.settings.query.givens.iter().chain(assumptions).copied();
        match &mut self.hook {
            Some(hook) => self.search.start(assumptions, hook.as_mut()),
            None => self.search.start(assumptions, &mut NoHook),
        }
    }

    /// Moves to the next solution, which is then in the store. Tells whether there was one.
    pub fn next(&mut self) -> Result<bool, Stopped> {
        match &mut self.hook {
            Some(hook) => self.search.next(hook.as_mut()),
            None => self.search.next(&mut NoHook),
        }
    }
}
