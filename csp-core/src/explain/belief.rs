//! Catches the step that loses a solution.

use std::fmt;

use crate::Variable;
use crate::terms::words::listed;
use crate::terms::{Map, assignment, by_key};
use crate::trace::{Cause, Event, Observer, Step};
use crate::{Constraint, ConstraintId, Domain, Engine, Error, IntVar, Problem};

/// Watches a search for the first step that removes a solution that you believe in.
///
/// [Hint](crate::Solver::hint) at the same values, and the search goes straight there. Without the
/// hint it also catches a propagator that errs only after backtracking.
///
/// ```
/// use csp_core::Model;
/// use csp_core::explain::Belief;
///
/// let mut model = Model::new();
/// let [start, end] = model.int_vars(9..=17);
/// model.post((start + 2).less_than(end)).named("lasts two hours");
/// let problem = model.compile()?;
///
/// let values = [(start, 9), (end, 11)];
/// let mut belief = Belief::new(&problem, values)?;
/// problem.solver().hint(values)?.observe(&mut belief).first();
/// let removal = belief.removal().unwrap();
/// assert_eq!(
///     removal.to_string(),
///     "lasts two hours removes x1 = 11: x0 + 3 ≤ x1 is false for x0 = 9, x1 = 11"
/// );
/// assert!(!removal.is_propagator_faulty);
/// # Ok::<(), csp_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Belief {
    values: Map<IntVar, i64>,
    /// An equation that presolve has built in and that the values break. No hint can lead a search
    /// to such values, so it is reported at the start.
    broken_alias: Option<ConstraintId>,
    /// The search whose turn it is.
    search: usize,
    branches: Map<usize, Branch>,
    is_confirmed: bool,
    removal: Option<Removal>,
}

/// Where one search is.
#[derive(Clone, Copy, Debug, Default)]
struct Branch {
    /// The depth of the first decision that the belief does not imply. Below it, losing the
    /// believed values proves nothing.
    strayed_at: Option<usize>,
    /// The depth of the first step that the domains do not show.
    auxiliary_at: Option<usize>,
    is_learning: bool,
}

/// The step that removed a believed solution. It displays as a sentence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Removal {
    /// The constraints behind the step. There are none if a value is outside its declared domain.
    pub constraints: Vec<ConstraintId>,
    /// The variable that lost its believed value, unless the step was a failure.
    pub var: Option<IntVar>,
    /// Whether the believed values satisfy those constraints, so that the fault is a propagator's.
    pub is_propagator_faulty: bool,
    sentence: String,
}

impl Belief {
    /// Believes that some solution of `problem` has these values.
    ///
    /// Variables may be left out. A step counts only while the search has branched on none of
    /// those, so [branch](crate::Solver::branch) on the believed ones first.
    ///
    /// # Errors
    ///
    /// If a variable is not one of the compiled model's.
    pub fn new<V: Variable>(
        problem: &Problem,
        values: impl IntoIterator<Item = (V, V::Value)>,
    ) -> Result<Self, Error> {
        let checked = |(var, value)| problem.view_of(var, "Belief").map(|_| (var, value));
        let values = values.into_iter().map(assignment).map(checked).collect::<Result<_, _>>()?;
        let values: Map<_, _> = by_key(values).into_iter().collect();
        let is_broken = |id: ConstraintId| {
            holds(&problem.model.constraints()[id.index()], |var| values.get(&var).copied())
                == Some(false)
        };
        let broken_alias = problem.aliases.iter().map(|it| it.cause).find(|&id| is_broken(id));
        let branches = Map::default();
        Ok(Self { values, broken_alias, search: 0, branches, is_confirmed: false, removal: None })
    }

    /// The step that removed the believed solution, if one has.
    pub fn removal(&self) -> Option<&Removal> {
        self.removal.as_ref()
    }

    /// Whether the search has found a solution with the believed values.
    pub fn is_confirmed(&self) -> bool {
        self.is_confirmed
    }

    fn first_lost(&self, step: &Step<'_>) -> Option<(IntVar, i64)> {
        let is_lost = |&(var, value): &(IntVar, i64)| {
            !step.model.owns(var) || !step.domains[var.index()].contains(value)
        };
        self.values.iter().map(|(&var, &value)| (var, value)).find(is_lost)
    }

    /// Whether the believed values satisfy a constraint, and its variables had them all before
    /// a step that took `pruned`'s.
    fn was_possible(&self, step: &Step<'_>, id: ConstraintId, pruned: Option<IntVar>) -> bool {
        let left = |var: IntVar| {
            let is_left = |&it: &i64| Some(var) == pruned || step.domains[var.index()].contains(it);
            self.values.get(&var).copied().filter(is_left)
        };
        holds(&step.model.constraints()[id.index()], left) == Some(true)
    }

    /// A nogood does not say which constraints it came from, so this names any that is broken.
    fn judge_nogood(&self, step: &Step<'_>, var: Option<IntVar>) -> Option<Removal> {
        let value = |var: IntVar| self.values.get(&var).copied();
        let id = step
            .model
            .constraint_ids()
            .find(|&id| holds(&step.model.constraints()[id.index()], value) == Some(false))?;
        Some(self.judge(step, Cause::Constraint(id), var))
    }

    fn judge(&self, step: &Step<'_>, cause: Cause<'_>, var: Option<IntVar>) -> Removal {
        let words = step.words();
        let value =
            |var: IntVar| self.values.get(&var).copied().or(step.domains[var.index()].value());
        let holds = |id: ConstraintId| holds(&step.model.constraints()[id.index()], value);
        let pair = |var| {
            format!(
                "{} = {}",
                words.variable(var),
                words.value(var, value(var).unwrap_or_default())
            )
        };
        let broken = cause.constraints().iter().copied().find(|&id| holds(id) == Some(false));
        let is_propagator_faulty = cause.constraints().iter().all(|&id| holds(id) == Some(true));

        let cause = broken.map_or(cause, Cause::Constraint);
        let act = var.map_or("fails".to_owned(), |var| format!("removes {}", pair(var)));
        let verdict = match broken {
            Some(id) => {
                let pairs = listed(step.model.scope_of(&[id]), ", ", pair);
                format!(": {} is false for {pairs}", words.statement(id))
            }
            None if is_propagator_faulty => {
                ", though the believed values satisfy it: its propagator is faulty".to_owned()
            }
            None => String::new(),
        };
        let sentence = format!("{} {act}{verdict}", words.cause(cause));
        Removal { constraints: cause.constraints().to_vec(), var, is_propagator_faulty, sentence }
    }
}

/// Whether a constraint holds, if all its variables have values.
fn holds(constraint: &Constraint, value: impl Fn(IntVar) -> Option<i64>) -> Option<bool> {
    let is_known = constraint.scope().all(|var| value(var).is_some());
    is_known.then(|| constraint.is_satisfied(|var| value(var).unwrap_or_default()))
}

impl Observer for Belief {
    fn observe(&mut self, step: &Step<'_>) {
        let loses = |var, removed: &Domain| self.values.get(&var).map(|&it| removed.contains(it));
        match step.event {
            Event::Start => (self.search, self.branches) = (0, Map::default()),
            Event::Switch { search, .. } => self.search = search,
            _ => {}
        }
        let mut branch = self.branches.get(&self.search).copied().unwrap_or_default();
        // A fault on any branch can become a nogood, which then keeps the search from the belief.
        let is_fault = |id, var| {
            branch.is_learning && branch.auxiliary_at.is_none() && self.was_possible(step, id, var)
        };
        match step.event {
            Event::Switch { engine, .. } => branch.is_learning = engine == Engine::Learning,
            Event::Start => {
                let undeclared = self.first_lost(step).map(|(var, value)| Removal {
                    constraints: Vec::new(),
                    var: Some(var),
                    is_propagator_faulty: false,
                    sentence: format!(
                        "{} is declared without {}",
                        step.words().variable(var),
                        step.words().value(var, value)
                    ),
                });
                let broken = |id| self.judge(step, Cause::Constraint(id), None);
                self.removal = undeclared.or_else(|| self.broken_alias.map(broken));
            }
            Event::Solution => self.is_confirmed = self.first_lost(step).is_none(),
            Event::Reset => (branch.strayed_at, branch.auxiliary_at) = (None, None),
            Event::Backtrack | Event::Jump { .. } => {
                branch.strayed_at.take_if(|it| *it > step.depth);
                branch.auxiliary_at.take_if(|it| *it > step.depth);
            }
            Event::Auxiliary { cause, .. } => {
                let value = |var: IntVar| {
                    self.values.get(&var).copied().or(step.domains[var.index()].value())
                };
                match (step.settled.and_then(|settled| holds(settled, value)), cause) {
                    (Some(true), _) => {}
                    (Some(false), Some(cause))
                        if branch.strayed_at.is_none() && !cause.constraints().is_empty() =>
                    {
                        self.removal = Some(self.judge(step, cause, None));
                    }
                    _ => _ = branch.strayed_at.get_or_insert(step.depth),
                }
                branch.auxiliary_at.get_or_insert(step.depth);
            }
            Event::Pruning { var, removed, cause: cause @ Cause::Constraint(id) }
                if loses(var, removed) == Some(true) && is_fault(id, Some(var)) =>
            {
                self.removal = Some(self.judge(step, cause, Some(var)));
            }
            Event::Failure { cause: cause @ Cause::Constraint(id) } if is_fault(id, None) => {
                self.removal = Some(self.judge(step, cause, None));
            }
            _ if branch.strayed_at.is_some() => {}
            Event::Pruning { var, removed, cause: Cause::Nogood(_) }
                if loses(var, removed) == Some(true) =>
            {
                self.removal = self.judge_nogood(step, Some(var));
                branch.strayed_at = Some(step.depth);
            }
            Event::Failure { cause: Cause::Nogood(_) | Cause::Loop } => {
                self.removal = self.judge_nogood(step, None);
            }
            Event::Decision { var, removed, .. }
            | Event::Pruning {
                var,
                removed,
                cause: Cause::Objective | Cause::Nogood(_) | Cause::Earlier,
            } => {
                let strays = loses(var, removed).unwrap_or(!removed.is_empty());
                branch.strayed_at = strays.then_some(step.depth);
            }
            Event::Pruning { var, removed, cause } if loses(var, removed) == Some(true) => {
                self.removal = Some(self.judge(step, cause, Some(var)));
            }
            Event::Failure { cause } if !cause.constraints().is_empty() => {
                self.removal = Some(self.judge(step, cause, None));
            }
            _ => {}
        }
        self.branches.insert(self.search, branch);
    }

    fn is_done(&self) -> bool {
        self.is_confirmed || self.removal.is_some()
    }
}

impl fmt::Display for Removal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}
