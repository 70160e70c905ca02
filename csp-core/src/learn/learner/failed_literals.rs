//! Looks for failed literals: choices that the cheap propagators refute at once.
//!
//! Search would find each of them too, but after many other choices that it must then make again.

use super::{Learner, State};
use crate::kernel::{Hook, Literal};
use crate::terms::Stopped;

impl Learner {
    /// Tries both values of each variable that has two left, for as long as that is due. No decision
    /// may be open.
    pub(super) fn find_failed_literals<H: Hook + ?Sized>(
        &mut self,
        hook: &mut H,
    ) -> Result<(), Stopped> {
        if !self.task.lookahead.begin_turn(self.deducer.store()) {
            return Ok(());
        }
        while self.state == State::Open
            && let Some(var) = self.task.lookahead.next(self.deducer.store())
        {
            let (min, max) = self.store().bounds(var);
            for literal in [Literal::at_least(var, max), Literal::at_most(var, min)] {
                let store = self.deducer.store();
                if self.state == State::Open
                    && store.size(var) == 2
                    && !self.task.lookahead.is_safe(literal, store)
                {
                    self.try_out(literal, hook)?;
                }
            }
        }
        self.task.lookahead.end_turn(self.deducer.store());
        Ok(())
    }

    fn try_out<H: Hook + ?Sized>(&mut self, literal: Literal, hook: &mut H) -> Result<(), Stopped> {
        let start = self.store().log.len();
        self.open_level(literal.into(), hook)?;
        let result = self.deducer.choose(literal).and_then(|()| self.deducer.glance(hook));
        if result.is_err() {
            self.task.lookahead.note_failure();
            return self.settle(result, hook);
        }
        self.task.lookahead.note_safe(start, self.deducer.store());
        hook.restarting();
        self.backtrack(self.base, hook);
        Ok(())
    }
}
