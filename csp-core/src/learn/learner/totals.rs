//! Spends a share of a long search on finding totals, and adds them as constraints.

use super::root::Root;
use super::totalling::Totalling;
use super::{Learner, State};
use crate::Problem;
use crate::constraints::linear;
use crate::kernel::{Hook, Literal};
use crate::problem::relaxation::{Implied, Totals};
use crate::terms::Stopped;

/// The rivals for the learner's steps. The first stands for all of them.
const ALL: usize = 0;
const TOTALS: usize = 1;
/// A program that finds no total counts so many times over, as the next will likely do no better.
const IDLE_PENALTY: u64 = 8;
/// A search with no objective that has lasted so many times the first delay tries one more, in which
/// global constraints may add so many terms. Few gain by that, so its work counts so many times over.
const THOROUGH_DELAY: u64 = 12;
const MAX_THOROUGH_ROOM: usize = 1 << 19;
const THOROUGH_ROOM_PER_OPERAND: usize = 128;
const THOROUGH_PENALTY: u64 = 6;

impl Learner {
    /// Takes its turn if it is due, and tells at how many steps to call again.
    pub fn seek_totals<H: Hook + ?Sized>(
        &mut self,
        problem: &Problem,
        hook: &mut H,
    ) -> Result<u64, Stopped> {
        loop {
            let spent = self.store().meter.spent();
            let scheduler = &mut self.totalling.scheduler;
            scheduler.set_work(ALL, spent);
            if self.state != State::Open || scheduler.next() == Some(ALL) {
                // Without some slack the two would change places at every step.
                return Ok(scheduler.due(ALL).max(spent).saturating_add(spent / 8 + 1));
            }
            if self.totalling.under_way.is_none() {
                self.set_up_totals(problem, hook)?;
            }
            let found = self.advance_totals()?;
            if !found.is_empty() {
                self.add_implied(found, hook)?;
            }
        }
    }

    fn set_up_totals<H: Hook + ?Sized>(
        &mut self,
        problem: &Problem,
        hook: &mut H,
    ) -> Result<(), Stopped> {
        let objective = self.task.objective.as_ref().map(|it| it.0);
        let bounds = objective.map(|it| self.store().root_bounds(it.var));
        let is_repeat = self.totalling.seen.replace(bounds) == Some(bounds);
        // With an objective, the global constraints are left to the method that searches under them.
        let is_late =
            self.store().meter.spent() >= THOROUGH_DELAY * problem.thresholds.totals_delay;
        let turns_thorough =
            objective.is_none() && is_repeat && is_late && !self.totalling.is_thorough;
        self.totalling.is_thorough |= turns_thorough;
        let room = if turns_thorough {
            MAX_THOROUGH_ROOM.min(THOROUGH_ROOM_PER_OPERAND * problem.size as usize)
        } else {
            0
        };
        let meter = &mut self.deducer.network.store.meter;
        // The search goes on without a program that does not fit.
        let charge =
            |more| if meter.can_reserve(more) { meter.reserve(more) } else { Err(Stopped) };
        let fits = self.totalling.peak.raise(Totals::bytes(problem, room), charge).is_ok();
        if (!is_repeat || turns_thorough) && fits {
            hook.restarting();
            self.backtrack(self.base, hook);
            let mut root = Root { deducer: &mut self.deducer, can_probe: self.base == 0 };
            self.totalling.under_way = Totals::new(problem, objective, &mut root, room);
        }
        // A probe that a limit cut short has shown nothing.
        self.store().meter.stopped().map_or(Ok(()), |stopped| {
            self.totalling.under_way = None;
            Err(stopped)
        })
    }

    fn advance_totals(&mut self) -> Result<Vec<Implied>, Stopped> {
        let Totalling { scheduler, spent, under_way, is_thorough, .. } = &mut self.totalling;
        let (found, work) = under_way.as_mut().map_or((Some(Vec::new()), 0), |it| it.step());
        *spent += work as u64;
        scheduler.add_work(TOTALS, work as u64 * if *is_thorough { THOROUGH_PENALTY } else { 1 });
        self.deducer.network.store.meter.spend(work)?;
        let Some(found) = found else { return Ok(Vec::new()) };
        *under_way = None;
        // The next waits until the search has doubled.
        let penalty = if found.is_empty() { IDLE_PENALTY * *spent } else { 0 };
        scheduler.add_work(TOTALS, scheduler.work(TOTALS).max(penalty).max(1));
        Ok(found)
    }

    fn add_implied<H: Hook + ?Sized>(
        &mut self,
        found: Vec<Implied>,
        hook: &mut H,
    ) -> Result<(), Stopped> {
        hook.restarting();
        self.backtrack(self.base, hook);
        // This guard always holds. It wakes the propagator, and refills its inbox, at each start.
        let guard = Literal::at_least(self.deducer.epoch, 0);
        let place = self.totalling.added.len();
        let first = self.totalling.first_number + place;
        self.deducer.network.extend(|installer| {
            installer.guards.push(guard);
            for (constraint, implied) in (first as u32..).zip(&found) {
                installer.constraint = constraint;
                linear::install(&implied.linear, installer);
            }
        });
        self.totalling.added.extend(found);
        self.totalling.announce(place, hook);
        self.settle(Ok(()), hook)
    }
}
