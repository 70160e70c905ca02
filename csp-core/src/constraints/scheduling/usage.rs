//! The operands that say how one task uses a resource.

use crate::kernel::{Literal, Reason, Var, View};

#[derive(Clone, Copy)]
pub(super) struct Usage<T = View> {
    pub start: T,
    pub duration: T,
    pub demand: T,
    pub presence: T,
}

impl Usage {
    /// The task uses the resource only if all of these are positive.
    pub fn amounts(&self) -> [View; 3] {
        [self.duration, self.demand, self.presence]
    }

    pub fn has(&self, var: Var) -> bool {
        self.start.var == var || self.amounts().iter().any(|view| view.var == var)
    }

    /// Cites that the task is present, with at least this duration and demand.
    pub fn cite_amounts(&self, duration: i64, demand: i64, reason: &mut Reason) {
        for (view, least) in self.amounts().into_iter().zip([duration, demand, 1]) {
            reason.cite(Literal::at_least(view, least));
        }
    }
}
