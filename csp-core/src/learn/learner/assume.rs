//! Starting under assumptions, and telling which of them are to blame.

use super::{Learner, State};
use crate::kernel::{Cause, Comparison, Conflict, Decision, Hook, Motive};
use crate::terms::{Stopped, ascending};

impl Learner {
    /// Abandons any search under way, and begins on the part of the space where the assumptions
    /// hold. If this `is_last`, it can never be started or asked again.
    pub fn start<H: Hook + ?Sized>(
        &mut self,
        assumptions: impl IntoIterator<Item = Decision>,
        is_last: bool,
        hook: &mut H,
    ) -> Result<(), Stopped> {
        self.deducer.backtrack(0);
        self.decisions.clear();
        self.assumed.clear();
        (self.state, self.base, self.broken, self.has_gaps) = (State::Exhausted, 0, None, false);
        (self.task.beaten, self.task.floor) = (None, None);
        self.task.chooser.forget_witness();
        self.task.enumeration.iter_mut().for_each(|enumeration| enumeration.begin());
        if self.root_is_viable == Some(false) {
            return Ok(());
        }
        self.totalling.announce(0, hook);
        hook.started(self.store());
        self.root_is_viable = None;
        let units = std::mem::take(&mut self.deducer.units);
        let result = (self.deducer.choose(!self.deducer.current_epoch()))
            .and_then(|()| units.into_iter().try_for_each(|unit| self.deducer.force(unit, hook)));
        self.settle(result, hook)?;
        self.root_is_viable = Some(self.state == State::Open);
        if self.state == State::Exhausted {
            return Ok(());
        }
        if !is_last {
            self.deducer.network.push_level();
            self.base = 1;
        }
        let result = (self.deducer.choose(self.deducer.current_epoch()))
            .and_then(|()| assumptions.into_iter().try_for_each(|it| self.assume(it, hook)));
        self.settle(result, hook)
    }

    fn assume<H: Hook + ?Sized>(
        &mut self,
        assumption: Decision,
        hook: &mut H,
    ) -> Result<(), Conflict> {
        hook.deciding(assumption, Motive::Assumption, 0);
        self.assumed.push(self.store().log.len());
        let result = if let Comparison::Outside(_) = assumption.comparison {
            self.assume_gap(assumption)
        } else {
            self.deducer.choose(assumption.literal())
        };
        result.inspect_err(|_| self.broken = Some(self.assumed.len() - 1))
    }

    /// A gap that reaches a bound moves it, and which assumptions that rests on is not logged.
    fn assume_gap(&mut self, gap: Decision) -> Result<(), Conflict> {
        self.has_gaps = true;
        self.deducer.conflict.clear();
        self.deducer.network.store.log.cause = Some(Cause::Choice);
        gap.apply(&mut self.deducer.network.store)
    }

    /// After a search that found no solution: the places of some assumptions that leave none.
    pub fn core(&mut self) -> Vec<usize> {
        if self.base == 0 || self.has_gaps {
            return (0..self.assumed.len()).collect();
        }
        let choices = self.analysis.choices(&mut self.deducer);
        let place =
            |&position| self.assumed.partition_point(|&start| start <= position).checked_sub(1);
        ascending(choices.iter().filter_map(place).chain(self.broken))
    }
}
