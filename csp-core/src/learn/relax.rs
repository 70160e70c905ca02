//! Gives the linear relaxation a share of a long search, and adds what it finds as a constraint.

use super::deducer::Deducer;
use super::{Learner, State};
use crate::Problem;
use crate::constraints::linear;
use crate::kernel::{Hook, Literal, NoHook, Var, View};
use crate::problem::relaxation::{Implied, Knowledge, Progress, Relaxation};
use crate::terms::Stopped;

/// The steps before the first look: some 30 ms. Unit tests look at once, so that they cover it.
const PATIENCE: u64 = if cfg!(test) { 1 << 12 } else { 1 << 24 };
/// The relaxation gets one step in so many, until it has had [`MOST_WORK`]: about half a second.
const SHARE: u64 = 4;
const MOST_WORK: u64 = 1 << 28;
/// After finding nothing, it tries again only if it has had less than one step in so many.
const SHARE_IF_IDLE: u64 = 32;

pub(super) struct Relaxing {
    /// The steps on the meter at which it next has a turn.
    due: u64,
    spent: u64,
    under_way: Option<Box<Relaxation>>,
    /// The objective's bounds when the last one was set up. Another is of use only once they move.
    seen: Option<Option<(i64, i64)>>,
    /// What it has found, each with its number as a constraint.
    added: Vec<(usize, Implied)>,
}

impl Default for Relaxing {
    fn default() -> Self {
        Self { due: PATIENCE, spent: 0, under_way: None, seen: None, added: Vec::new() }
    }
}

impl Relaxing {
    pub fn announce<H: Hook + ?Sized>(&self, hook: &mut H) {
        for (constraint, Implied { linear, constraints }) in &self.added {
            hook.combined(*constraint, &linear.terms, linear.rhs, constraints);
        }
    }
}

/// What holds at the root. Only where that is the base does propagation show no more than follows
/// from it.
struct Root<'a> {
    deducer: &'a mut Deducer,
    can_probe: bool,
}

impl Knowledge for Root<'_> {
    fn bounds(&self, var: Var) -> (i64, i64) {
        self.deducer.store().root_bounds(var)
    }

    fn bounds_if(&mut self, boolean: View, var: Var) -> Option<(i64, i64)> {
        if !self.can_probe {
            return Some(self.bounds(var));
        }
        self.deducer.network.push_level();
        let result = (self.deducer.choose(Literal::is_true(boolean)))
            .and_then(|()| self.deducer.propagate(&mut NoHook));
        let bounds = result.ok().map(|()| self.deducer.store().bounds(var));
        self.deducer.backtrack(0);
        bounds
    }
}

impl Learner {
    /// Takes the relaxation's turn if it is due, and tells at how many steps to call again.
    pub fn relax<H: Hook + ?Sized>(
        &mut self,
        problem: &Problem,
        hook: &mut H,
    ) -> Result<u64, Stopped> {
        if self.state == State::Open && self.store().meter.spent() >= self.relaxing.due {
            if self.relaxing.under_way.is_none() {
                self.set_up_relaxation(problem, hook)?;
            }
            if let Some(implied) = self.advance_relaxation()? {
                self.add_implied(problem, implied, hook)?;
            }
        }
        Ok(self.relaxing.due)
    }

    fn set_up_relaxation<H: Hook + ?Sized>(
        &mut self,
        problem: &Problem,
        hook: &mut H,
    ) -> Result<(), Stopped> {
        let objective = self.question.objective.as_ref().map(|it| it.0);
        let bounds = objective.map(|it| self.store().root_bounds(it.var));
        if self.relaxing.seen.replace(bounds) != Some(bounds) {
            hook.restarting();
            self.backtrack(self.base, hook);
            let mut root = Root { deducer: &mut self.deducer, can_probe: self.base == 0 };
            self.relaxing.under_way = Relaxation::new(problem, objective, &mut root);
        }
        // A probe that a limit cut short has shown nothing.
        self.store().meter.stopped().map_or(Ok(()), |stopped| {
            self.relaxing.under_way = None;
            Err(stopped)
        })
    }

    fn advance_relaxation(&mut self) -> Result<Option<Implied>, Stopped> {
        let now = self.store().meter.spent();
        self.relaxing.due = now.saturating_mul(2);
        while let Some(relaxation) = self.relaxing.under_way.take() {
            let (progress, work) = relaxation.step();
            self.relaxing.spent += work as u64;
            self.deducer.network.store.meter.spend(work)?;
            match progress {
                Progress::Done(Some(implied)) => return Ok(Some(implied)),
                Progress::Going(going) if self.relaxing.spent < MOST_WORK => {
                    self.relaxing.under_way = Some(going)
                }
                Progress::Done(None) if self.relaxing.spent * SHARE_IF_IDLE < now => {}
                _ => self.relaxing.due = u64::MAX,
            }
            let now = self.store().meter.spent();
            if self.relaxing.under_way.is_some() && self.relaxing.spent * SHARE > now {
                self.relaxing.due = now + now / 8;
                break;
            }
        }
        Ok(None)
    }

    fn add_implied<H: Hook + ?Sized>(
        &mut self,
        problem: &Problem,
        implied: Implied,
        hook: &mut H,
    ) -> Result<(), Stopped> {
        hook.restarting();
        self.backtrack(self.base, hook);
        // This guard always holds. It wakes the propagator, and refills its inbox, at each start.
        let guard = Literal::at_least(self.deducer.epoch, 0);
        let constraint = problem.all_constraints().count() + self.relaxing.added.len();
        self.deducer.network.extend(|installer| {
            installer.constraint = constraint as u32;
            installer.guards.push(guard);
            linear::install(&implied.linear, installer);
        });
        self.relaxing.added.push((constraint, implied));
        self.relaxing.announce(hook);
        self.settle(Ok(()), hook)
    }
}
