//! The best solution, by branch and bound.

use super::{Outcome, Solution, Solutions, Solver};
use crate::kernel::View;
use crate::problem::Goal;
use crate::trace::Objective;
use crate::{Error, IntVar};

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
    /// let coins = model.define(fives + threes);
    /// let best = model.compile()?.solver().minimize(coins, |it| println!("{}", it[coins]))?;
    /// assert!(best.is_complete());
    /// assert_eq!(best.value.unwrap()[coins], 7);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn minimize(
        mut self,
        objective: IntVar,
        mut on_better: impl FnMut(&Solution),
    ) -> Result<Outcome<Option<Solution>>, Error> {
        let view = self.problem.view_of(objective, "minimize")?;
        self.audience.objective = Some(Objective { var: objective, is_maximized: false });
        Ok(self.improve(view, &mut on_better))
    }

    /// Like [`minimize`](Self::minimize), for the greatest value.
    pub fn maximize(
        mut self,
        objective: IntVar,
        mut on_better: impl FnMut(&Solution),
    ) -> Result<Outcome<Option<Solution>>, Error> {
        let view = self.problem.view_of(objective, "maximize")?;
        self.audience.objective = Some(Objective { var: objective, is_maximized: true });
        Ok(self.improve(view.negative(), &mut on_better))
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
