//! The ways to search, behind one face.

use super::job::Job;
use super::record::Outlook;
use crate::Statistics;
use crate::branching::Reached;
use crate::kernel::{Comparison, Decision, Hook, NoHook, Store, Var};
use crate::lanes::{Found, LaneSearch};
use crate::learn::Learner;
use crate::problem::Goal;
use crate::search::Search;
use crate::terms::{Meter, OnShortage, Stopped};

pub(super) type Watcher<'a> = Option<Box<dyn Hook + 'a>>;

pub(super) enum Method {
    /// The depth-first search finds witnesses, which few models need, so it is made on demand.
    Lanes(Box<dyn LaneSearch>, Option<Box<Search>>),
    Depth(Box<Search>),
    Learning(Box<Learner>),
}

/// Calls a method that is generic over its hook, so that a search without one has no trace of it.
macro_rules! watched {
    ($watcher:expr, $search:ident.$method:ident($($argument:expr),*)) => {
        match $watcher {
            Some(hook) => $search.$method($($argument,)* hook.as_mut()),
            None => $search.$method($($argument,)* &mut NoHook),
        }
    };
}

impl Method {
    /// Begins on the part of the space where the givens and the piece's decisions hold.
    pub fn start(
        &mut self,
        job: &Job,
        piece: &[Decision],
        watcher: &mut Watcher,
    ) -> Result<(), Stopped> {
        let assumptions = job.settings.query.givens.iter().chain(piece).copied();
        match self {
            Self::Lanes(lanes, _) => lanes.start(piece),
            Self::Depth(search) => _ = watched!(watcher, search.start(assumptions))?,
            Self::Learning(learner) => {
                watched!(watcher, learner.start(assumptions, job.starts_once()))?
            }
        }
        Ok(())
    }

    /// Searches on until it finds something, or has spent `until` steps. If it `counts`, solutions
    /// may come as a number. It never gives [`Found::Partial`].
    #[inline]
    pub fn advance<'s>(
        &'s mut self,
        job: &Job,
        (counts, until): (bool, u64),
        watcher: &mut Watcher,
        buffer: &'s mut Vec<i64>,
    ) -> Result<Found<'s>, Stopped> {
        let (reached, store) = match self {
            Self::Depth(search) => (watched!(watcher, search.next(until))?, search.store()),
            Self::Learning(learner) => {
                let due = watched!(watcher, learner.relax(job.problem))?;
                (watched!(watcher, learner.next(until.min(due)))?, learner.store())
            }
            Self::Lanes(lanes, witness) => match lanes.advance(counts, until)? {
                Found::Partial(values) => match find_witness(job, values, witness)? {
                    Some(store) => (Reached::Solution, store),
                    None => return Ok(Found::Paused),
                },
                // A race must not get both kinds, or it would add up what its methods have in common.
                Found::Solution(_) if counts => return Ok(Found::Count(1)),
                found => return Ok(found),
            },
        };
        Ok(match reached {
            Reached::End => Found::Nothing,
            Reached::Pause => Found::Paused,
            Reached::Solution if counts => Found::Count(1),
            Reached::Solution => {
                buffer.clear();
                buffer.extend((0..job.problem.domains.len() as u32).map(|var| store.min(Var(var))));
                Found::Solution(buffer)
            }
        })
    }

    /// Depth-first search gives way to its rivals if it overruns the budget.
    pub fn confine(&mut self, budget: u64, on_shortage: OnShortage) {
        self.meter().on_shortage = on_shortage;
        if let Self::Depth(search) = self {
            search.meter().budget = budget;
        }
    }

    pub fn meter(&mut self) -> &mut Meter {
        match self {
            Self::Lanes(lanes, _) => lanes.meter(),
            Self::Depth(search) => search.meter(),
            Self::Learning(learner) => learner.meter(),
        }
    }

    pub fn store(&self) -> Option<&Store> {
        match self {
            Self::Lanes(..) => None,
            Self::Depth(search) => Some(search.store()),
            Self::Learning(learner) => Some(learner.store()),
        }
    }

    pub fn spent(&self) -> u64 {
        match self {
            Self::Lanes(lanes, witness) => {
                lanes.spent() + witness.as_ref().map_or(0, |search| search.store().meter.spent())
            }
            Self::Depth(search) => search.store().meter.spent(),
            Self::Learning(learner) => learner.store().meter.spent(),
        }
    }

    /// Depth-first search knows only of its piece, which tells nothing unless that `is_whole`.
    pub fn outlook(&self, is_whole: bool) -> Outlook {
        match self {
            Self::Lanes(lanes, _) => {
                let (tuning, is_rough) = (lanes.spent_tuning(), lanes.plan().is_rough());
                Outlook::Steps { left: lanes.forecast(), tuning, is_rough }
            }
            Self::Depth(search) if is_whole => {
                search.share_left().map_or(Outlook::Unknown, Outlook::Share)
            }
            _ => Outlook::Unknown,
        }
    }

    /// No solution that it has yet to find costs less.
    pub fn floor(&self) -> Option<i64> {
        match self {
            Self::Lanes(..) => None,
            Self::Depth(search) => search.floor(),
            Self::Learning(learner) => learner.floor(),
        }
    }

    pub fn statistics(&self) -> Statistics {
        match self {
            Self::Lanes(lanes, witness) => {
                let mut effort = lanes.statistics();
                witness.iter().for_each(|search| effort.absorb(search.statistics()));
                effort
            }
            Self::Depth(search) => search.statistics(),
            Self::Learning(learner) => learner.statistics(),
        }
    }
}

/// A solution with these values of the projected variables.
fn find_witness<'s>(
    job: &Job,
    values: &[i64],
    search: &'s mut Option<Box<Search>>,
) -> Result<Option<&'s Store>, Stopped> {
    let query = &job.settings.query;
    let search = search
        .get_or_insert_with(|| Search::new(job.problem, query, Goal::All, job.meter()).into());
    let equal = |&var: &Var| Decision::new(var, Comparison::Equal, values[var.index()]);
    let assignment = query.projection.iter().flatten().map(equal);
    search.start(query.givens.iter().copied().chain(assignment), &mut NoHook)?;
    Ok((search.next(u64::MAX, &mut NoHook)? == Reached::Solution).then(|| search.store()))
}
