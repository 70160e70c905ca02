//! Several objectives, in order of importance.

use super::{Milestone, Outcome, Solution, Solver};
use crate::terms::{Comparison, Decision, Stopwatch};
use crate::trace::Audience;
use crate::{Error, Expr, Problem, Statistics, Status};

impl Solver<'_> {
    /// A solution with the least value of the first objective, and among those of the second, and so
    /// on. To maximise one, negate it. Limits are for all of them together, except that a gap limit is
    /// for each. Observers and [`Statistics::bound`] are about the first.
    ///
    /// ```
    /// use csp_core::Model;
    ///
    /// // The fewest coins, and then as many fives as can be.
    /// let mut model = Model::new();
    /// let [fives, fours, threes] = model.int_vars(0..=10);
    /// model.post((5 * fives + 4 * fours + 3 * threes).equals(12));
    /// let best = model.compile()?.solver().minimize_in_order([fives + fours + threes, -fives], |_| {})?;
    /// assert_eq!(best.value.map(|it| [it[fives], it[fours], it[threes]]), Some([1, 1, 1]));
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn minimize_in_order(
        self,
        objectives: impl IntoIterator<Item = impl Into<Expr>>,
        mut on_better: impl FnMut(&Solution),
    ) -> Result<Outcome<Option<Solution>>, Error> {
        self.improve_in_order(objectives.into_iter().map(Into::into).collect(), &mut on_better)
    }

    fn improve_in_order(
        self,
        mut objectives: Vec<Expr>,
        on_better: &mut dyn FnMut(&Solution),
    ) -> Result<Outcome<Option<Solution>>, Error> {
        let Self { problem, mut settings, audience, mut on_progress, .. } = self;
        // With no objective, any solution is the best.
        objectives.extend(objectives.is_empty().then(Expr::default));
        let (mut derived, mut views) = (None::<Problem>, Vec::new());
        for objective in &objectives {
            let (view, next) = derived
                .as_ref()
                .unwrap_or(problem)
                .with_objective(objective, "minimize_in_order")?;
            derived = next.or(derived);
            views.push(view);
        }
        let (problem, watch, mut audience) =
            (derived.as_ref().unwrap_or(problem), Stopwatch::start(), Some(audience));
        let mut all = Outcome {
            value: None::<Solution>,
            status: Status::Complete,
            statistics: Statistics::default(),
        };
        let (time_limit, node_limit, solution_limit) =
            (settings.time_limit, settings.node_limit, settings.solution_limit);
        for (rank, (objective, view)) in objectives.iter().zip(views).enumerate() {
            let (known, earlier) =
                (all.value.as_ref().map(|it| it.value(objective)), all.statistics);
            if let Some((best, known)) = all.value.as_ref().zip(known) {
                settings.query.givens.push(Decision::new(view, Comparison::AtMost, known));
                settings.query.hints =
                    problem.views.iter().copied().zip(best.values().iter().copied()).collect();
            }
            let began = watch.elapsed();
            settings.time_limit = time_limit.map(|it| it.saturating_sub(began));
            settings.node_limit = node_limit.map(|it| it.saturating_sub(earlier.nodes));
            settings.solution_limit = solution_limit.map(|it| it.saturating_sub(earlier.solutions));
            let audience = audience
                .take()
                .unwrap_or_else(|| Audience { is_unlogged: true, ..Audience::default() });
            let mut is_cancelled = false;
            let mut solver =
                Solver { settings: settings.clone(), audience, ..Solver::new(problem) };
            if let Some(tell) = &mut on_progress {
                solver = solver.on_progress(|&now| {
                    let flow = tell(&Milestone { rank, elapsed: began + now.elapsed, ..now });
                    is_cancelled |= flow.is_break();
                    flow
                });
            }
            let mut shown = 0;
            let outcome = solver.improve(view, false, &mut |solution| {
                if Some(solution.value(objective)) != known {
                    on_better(all.value.insert(solution.clone()));
                    shown += 1;
                }
            });
            let bound = if rank == 0 { outcome.statistics.bound } else { earlier.bound };
            all.statistics =
                Statistics { solutions: earlier.solutions + shown, bound, ..outcome.statistics };
            all.statistics.absorb(earlier);
            all.statistics.elapsed = watch.elapsed();
            all.status = if outcome.is_complete() { all.status } else { outcome.status };
            // A break at an objective's last milestone comes too late for that one, but not for the next.
            if is_cancelled && rank + 1 < objectives.len() {
                all.status = Status::Cancelled;
            }
            let Some(best) = all
                .value
                .as_ref()
                .filter(|_| matches!(all.status, Status::Complete | Status::GapLimit))
            else {
                break;
            };
            settings.query.givens.push(Decision::new(
                view,
                Comparison::AtMost,
                best.value(objective),
            ));
        }
        Ok(all)
    }
}
