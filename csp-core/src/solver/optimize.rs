//! The best solution, by branch and bound.

use super::{Outcome, Solution, Solutions, Solver};
use crate::kernel::View;
use crate::problem::Goal;
use crate::trace::Objective;
use crate::{Error, Expr};

impl Solver<'_> {
    /// A solution with the least value of `objective`, showing each improvement to `on_better`.
    /// It is proved the best only if the outcome is complete.
    ///
    /// ```
    /// use csp_core::Model;
    ///
    /// let mut model = Model::new();
    /// let [fives, threes] = model.int_vars(0..=10);
    /// model.post((5 * fives + 3 * threes).equals(29));
    /// let coins = fives + threes;
    /// let best = model.compile()?.solver().minimize(&coins, |it| println!("{}", it.value(&coins)))?;
    /// assert!(best.is_complete());
    /// assert_eq!(best.value.unwrap().value(coins), 7);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn minimize(
        self,
        objective: impl Into<Expr>,
        mut on_better: impl FnMut(&Solution),
    ) -> Result<Outcome<Option<Solution>>, Error> {
        self.optimize(&objective.into(), false, &mut on_better)
    }

    /// Like [`minimize`](Self::minimize), for the greatest value.
    pub fn maximize(
        self,
        objective: impl Into<Expr>,
        mut on_better: impl FnMut(&Solution),
    ) -> Result<Outcome<Option<Solution>>, Error> {
        self.optimize(&objective.into(), true, &mut on_better)
    }

    fn optimize(
        self,
        objective: &Expr,
        is_maximized: bool,
        on_better: &mut dyn FnMut(&Solution),
    ) -> Result<Outcome<Option<Solution>>, Error> {
        let question = if is_maximized { "maximize" } else { "minimize" };
        let (view, derived) = self.problem.with_objective(objective, question)?;
        let mut solver: Solver<'_> = self;
        solver.problem = derived.as_ref().unwrap_or(solver.problem);
        if let (&[(1, var)], 0) = (&objective.terms[..], objective.constant) {
            solver.audience.objective = Some(Objective { var, is_maximized });
        }
        Ok(solver.improve(if is_maximized { view.negative() } else { view }, on_better))
    }

    fn improve(
        self,
        cost: View,
        on_better: &mut dyn FnMut(&Solution),
    ) -> Outcome<Option<Solution>> {
        let mut improvements = Solutions::new(self.begin(Goal::Minimize(cost)));
        let best = improvements.by_ref().inspect(|solution| on_better(solution)).last();
        improvements.conclude().with(best)
    }
}
