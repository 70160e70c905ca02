//! What a learner knows at its root, for the rows of a linear program.

use crate::kernel::{Literal, NoHook, Var, View};
use crate::learn::deducer::Deducer;
use crate::problem::relaxation::Knowledge;

/// What holds at the root. Only where that is the base does propagation show no more than follows
/// from it.
pub(super) struct Root<'a> {
    pub deducer: &'a mut Deducer,
    pub can_probe: bool,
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
