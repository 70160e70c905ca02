//! Assumptions, and which of them leave no solution.

use super::settings::Premise;
use super::{Outcome, Solver};
use crate::problem::Goal;
use crate::problem::graph::allowed_by;
use crate::terms::{Comparison, Decision, Terms, View};
use crate::{Condition, Domain, Engine, Error, Expr, IntVar};

/// Up to so many values in a row are ruled out one by one, which lets nogoods name each.
const SHORT_GAP: u64 = 64;

/// Givens, assumptions and groups that leave no solution together, from [`Solver::core`].
///
/// Some of them may not be needed. If there are none, the problem itself has no solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Core {
    /// In ascending order, the places of the givens and assumptions among all that were stated.
    pub assumptions: Vec<usize>,
    /// The names of the [groups](crate::IncrementalSolver::switch).
    pub groups: Vec<String>,
}

impl Solver<'_> {
    /// Considers only solutions that meet these conditions, each of which is on one variable or is
    /// a Boolean. The model is not compiled again.
    ///
    /// ```
    /// use csp_core::Model;
    ///
    /// let mut model = Model::new();
    /// let [x, y] = model.int_vars(1..=6);
    /// let problem = model.compile()?;
    /// assert_eq!(problem.solver().assume([x.at_least(5), y.is_in([1, 3, 5])])?.count().value, 6);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a condition is not on exactly one of the compiled model's variables.
    pub fn assume(
        mut self,
        conditions: impl IntoIterator<Item = impl Into<Condition>>,
    ) -> Result<Self, Error> {
        for Condition { expr, test } in conditions.into_iter().map(Into::into) {
            let name = || format!("assumption #{}", self.settings.stated);
            Expr::scope(std::slice::from_ref(&expr))
                .try_for_each(|var| self.problem.view_of(var, "assume").map(drop))?;
            let Some((sum, var)) =
                Terms::of(&expr).and_then(|sum| sum.only().map(|var| (sum, var)))
            else {
                let reason =
                    "it must be on one variable: assume a Boolean from `Model::reify`".into();
                return Err(Error::Malformed { constraint: name(), reason });
            };
            let declared = &self.problem.model.domains()[var.index()];
            if declared.is_empty() {
                self.state(var, []);
                continue;
            }
            let allowed = allowed_by(&sum, &test, declared).filter(|_| !expr.overflowed);
            let allowed = allowed.ok_or_else(|| Error::Overflow { constraint: name() })?;
            self.state(
                var,
                decisions(self.problem.views[var.index()], declared.bounds(), &allowed),
            );
        }
        self.checked_for_lanes()
    }

    /// Adds the decisions that one given or assumption comes to.
    pub(super) fn state(&mut self, var: IntVar, decisions: impl IntoIterator<Item = Decision>) {
        let premise = Premise::Stated(self.settings.stated);
        self.settings.stated += 1;
        decisions.into_iter().for_each(|decision| self.premise(premise.clone(), var, decision));
    }

    pub(super) fn premise(&mut self, premise: Premise, var: IntVar, decision: Decision) {
        self.settings.query.givens.push(decision);
        self.settings.premises.push(premise);
        self.audience.givens.push(var);
    }

    /// If there is no solution: which of the givens, assumptions and groups are to blame. `None`
    /// with a complete outcome means that there is one. It ignores a shard and a forced engine.
    ///
    /// ```
    /// use csp_core::Model;
    ///
    /// let mut model = Model::new();
    /// let [x, y, z] = model.int_vars(1..=6);
    /// model.post(x.less_than(z));
    /// let problem = model.compile()?;
    /// let solver = problem.solver().assume([x.at_least(4), y.equals(2), z.at_most(4)])?;
    /// assert_eq!(solver.core().value.unwrap().assumptions, [0, 2]);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    pub fn core(mut self) -> Outcome<Option<Core>> {
        (self.settings.engine, self.settings.shard) = (Some(Engine::Learning), None);
        (self.settings.purpose.starts_again, self.settings.query.threads) = (true, 1);
        let premises = std::mem::take(&mut self.settings.premises);
        let mut race = self.begin(Goal::One);
        let found = race.search(&mut None).ok();
        let outcome = race.job.outcome(race.statistics(), found.unwrap_or(0));
        let Some(givens) = race.method().filter(|_| found == Some(0)).and_then(|it| it.core())
        else {
            return outcome.with(None);
        };
        let mut core = Core::default();
        for given in givens {
            match &premises[given] {
                Premise::Stated(place) => core.assumptions.push(*place),
                Premise::Group(name) => core.groups.push(name.to_string()),
            }
        }
        core.assumptions.dedup();
        outcome.with(Some(core))
    }
}

/// Decisions that leave a view within these bounds just the `allowed` values.
fn decisions(view: View, (min, max): (i64, i64), allowed: &Domain) -> Vec<Decision> {
    let allowed = allowed.intersection(&(min..=max).into());
    let decision = |comparison, value| Decision::new(view, comparison, value);
    let (Some(least), Some(most)) = (allowed.min(), allowed.max()) else {
        return vec![decision(Comparison::Above, max)];
    };
    if least == most {
        return vec![decision(Comparison::Equal, least)];
    }
    let mut decisions = Vec::new();
    decisions.extend((least > min).then(|| decision(Comparison::Above, least - 1)));
    decisions.extend((most < max).then(|| decision(Comparison::AtMost, most)));
    for (below, above) in allowed.ranges().zip(allowed.ranges().skip(1)) {
        let (first, last) = (below.end() + 1, above.start() - 1);
        if last.abs_diff(first) < SHORT_GAP {
            decisions.extend((first..=last).map(|value| decision(Comparison::Different, value)));
        } else {
            decisions.push(decision(Comparison::Outside(last), first));
        }
    }
    decisions
}
