//! How hard, and for how long, the searches behind an explanation try.

use std::time::{Duration, Instant};

use crate::constraints::Form;
use crate::{CancelHandle, Consistency, ConstraintId, Error, Model, Problem, Solver};

/// How hard a test tries.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    /// Propagation by the constraints as they were written, which makes the plainest chains.
    Written,
    /// The same, with all-different counting how many variables share a range of values.
    Counting,
    /// The same, with the equations that presolve derives.
    Derived,
    /// A search of so many nodes.
    Search(u64),
}

impl Effort {
    pub const PROPAGATIONS: [Self; 3] = [Self::Written, Self::Counting, Self::Derived];

    /// Compiles some of a model's constraints for a test of this effort.
    pub fn compile(self, model: &Model, kept: &[ConstraintId]) -> Result<Problem, Error> {
        let mut problem = model.compile_only(kept)?;
        if matches!(self, Self::Written | Self::Counting) {
            problem.equations = Vec::new().into();
            problem.constraints.retain(|constraint| !constraint.is_implied);
        }
        if matches!(self, Self::Counting | Self::Derived) {
            for constraint in &mut problem.constraints {
                if let (Form::AllDifferent(_), Consistency::Auto) =
                    (&constraint.form, constraint.consistency)
                {
                    constraint.consistency = Consistency::Bounds;
                }
            }
        }
        Ok(problem)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Patience<'a> {
    pub deadline: Option<Instant>,
    pub cancel: &'a CancelHandle,
}

impl Patience<'_> {
    fn left(&self) -> Duration {
        self.deadline.map_or(Duration::MAX, |it| it.saturating_duration_since(Instant::now()))
    }

    pub fn is_spent(&self) -> bool {
        self.cancel.is_cancelled() || self.left().is_zero()
    }

    pub fn solver<'p>(&self, problem: &'p Problem) -> Solver<'p> {
        let mut solver = problem.solver().time_limit(self.left()).cancel_on(self.cancel);
        solver.audience.is_unlogged = true;
        solver.settings.engine = Some(crate::Engine::Event);
        solver
    }
}
