//! Moving on from a solution to the others. [`splits`](crate::learn::splits) says how.

use super::enumeration::Enumeration;
use super::{Learner, State};
use crate::kernel::{Conflict, Decision, Hook, Literal};
use crate::learn::clauses::LEARNED;
use crate::learn::splits::pin;
use crate::terms::{Sorting, Stopped};

/// Solutions are ruled out by clauses only while those have no more than so many atoms in all.
const MOST_BLOCKING_ATOMS: usize = 1 << 16;

impl Learner {
    fn enumeration(&mut self) -> &mut Enumeration {
        self.task.enumeration.as_mut().expect("an enumeration")
    }

    pub(super) fn leave_solution<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<(), Stopped> {
        let Enumeration { blocked, most_blocked, .. } = *self.enumeration();
        if blocked.0 < most_blocked && blocked.1 < MOST_BLOCKING_ATOMS {
            return self.block(hook);
        }
        self.pin_down(hook)?;
        let depth = self.enumeration().path.len();
        self.leave_branch(depth, hook);
        Ok(())
    }

    /// Adds a clause against the solution, which is then a conflict like any other.
    fn block<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<(), Stopped> {
        let (enumeration, deducer) = (self.task.enumeration.as_mut(), &mut self.deducer);
        let (enumeration, store) = (enumeration.expect("an enumeration"), deducer.store());
        // The decisions imply all the values, and are far fewer. One on any other variable, such as
        // the search's own, could go either way in the same solution.
        let literals: Vec<_> = if self.decisions.iter().all(|it| enumeration.is_chosen(it)) {
            self.decisions.iter().map(|decision| decision.literal()).collect()
        } else {
            enumeration.chosen.iter().map(|&var| Literal::equal(var, store.min(var))).collect()
        };
        let literals = literals.into_iter().chain([deducer.current_epoch()]);
        let mut facts: Vec<_> = literals.filter_map(|literal| store.fact(literal)).collect();
        facts.order_by_key(|fact| !fact.position);
        let clause: Vec<_> = facts.iter().map(|&fact| deducer.denial(fact)).collect();
        enumeration.blocked = (enumeration.blocked.0 + 1, enumeration.blocked.1 + clause.len());
        if clause.len() > 1 {
            deducer.clauses.add(&clause, LEARNED, 0, self.now);
        }
        (deducer.conflict, deducer.conflict_cause) = (facts, None);
        hook.excluding();
        self.settle(Err(Conflict), hook)
    }

    /// Extends the path until it allows only this solution's values of the chosen variables.
    fn pin_down<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<(), Stopped> {
        let enumeration = self.task.enumeration.as_mut().expect("an enumeration");
        let store = self.deducer.store();
        for decision in &self.decisions[enumeration.path.len()..] {
            if !enumeration.is_chosen(decision) {
                break;
            }
            enumeration.path.push(*decision);
        }
        let depth = enumeration.path.len();
        if depth == self.decisions.len() {
            return Ok(());
        }
        enumeration.values.clear();
        enumeration.values.extend(enumeration.chosen.iter().map(|&var| store.min(var)));
        self.backtrack(self.base + depth as u32, hook);
        for place in 0..self.enumeration().chosen.len() {
            let (var, value) = (self.enumeration().chosen[place], self.enumeration().values[place]);
            while !self.store().is_fixed(var) {
                // The solution satisfies every constraint and nogood, so this cannot fail.
                let decision = pin(var, value, self.store());
                self.enumeration().path.push(decision);
                self.branch(decision, hook)?;
            }
        }
        Ok(())
    }

    /// Takes the next decision of the path, unless what has been learned rules it out.
    pub(super) fn retrace<H: Hook + ?Sized>(
        &mut self,
        decision: Decision,
        hook: &mut H,
    ) -> Result<(), Stopped> {
        if self.store().truth(decision.literal()) == Some(false) {
            self.leave_branch(self.decisions.len() + 1, hook);
            return Ok(());
        }
        self.branch(decision, hook)
    }

    fn leave_branch<H: Hook + ?Sized>(&mut self, depth: usize, hook: &mut H) {
        self.state = State::Exhausted;
        if let Some(shared) = self.enumeration().path.leave(depth) {
            self.backtrack(self.base + shared as u32, hook);
            self.state = State::Open;
        }
    }
}
