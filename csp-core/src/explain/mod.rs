//! Why a model has no solution, and why it does not have the one that you expected.
//!
//! | Question | Use |
//! |---|---|
//! | Why is there no solution? | [`Explainer::conflict`] |
//! | Why can this variable not have that value? | [`Explainer::why_not`] |
//! | What removes the solution that I believe in? | [`Belief`] |

mod answers;
mod belief;
mod chain;
mod judge;
mod shrink;

use std::sync::Arc;
use std::time::Duration;

pub use answers::{Chain, Deduction, Explanation, Member, MinimalConflict, WhyNot};
pub use belief::{Belief, Removal};
use chain::Supposition;
use judge::{Groups, Judge};

use crate::Variable;
use crate::model::Words;
use crate::terms::words::MOST_LISTED;
use crate::terms::{Limits, assignment};
use crate::trace::{Inference, Reach};
use crate::{CancelHandle, ConstraintId, Domain, Error, Model};

/// Explains a [`Model`]. Make one with [`Model::explainer`].
///
/// Constraints that share a name count as one: a conflict has all of them or none.
///
/// ```
/// use csp_core::Model;
/// use csp_core::explain::Explanation;
///
/// let mut model = Model::new();
/// let [ann, bob, cat] = model.int_vars(1..=3);
/// model.post(ann.less_than(bob)).named("Ann beat Bob");
/// model.post(cat.differs_from(2)).named("Cat was not second");
/// model.post(bob.equals(1)).named("Bob won");
/// let Explanation::Conflict(conflict) = model.explainer().conflict()? else { panic!() };
/// println!("{conflict}");
/// assert!(conflict.members.iter().map(|it| &it.name).eq(["Ann beat Bob", "Bob won"]));
/// # Ok::<(), csp_core::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "an explainer does nothing until it is asked a question"]
pub struct Explainer {
    /// A copy, so that a supposition can be posted to it.
    model: Model,
    background: Vec<ConstraintId>,
    noun: Option<String>,
    time_limit: Option<Duration>,
    cancel: CancelHandle,
}

impl Model {
    /// Prepares to explain the model as it is now.
    pub fn explainer(&self) -> Explainer {
        Explainer {
            model: self.share(),
            background: self.constraint_ids().filter(|&id| self.is_definition(id)).collect(),
            noun: None,
            time_limit: None,
            cancel: CancelHandle::new(),
        }
    }
}

impl Explainer {
    /// Takes these constraints for granted, like the declared domains and what
    /// [`Model::define`] and [`Model::reify`] post: they always hold, and no conflict lists them.
    pub fn background(mut self, constraints: impl IntoIterator<Item = ConstraintId>) -> Self {
        self.background.extend(constraints);
        self
    }

    /// Adds values, as [`Solver::given`](crate::Solver::given) does. Each counts as a constraint
    /// called `given x is 3`, posted after the model's own, so a conflict lists those that it needs.
    ///
    /// # Errors
    ///
    /// If a variable is not one of the model's.
    pub fn given<V: Variable>(
        mut self,
        values: impl IntoIterator<Item = (V, V::Value)>,
    ) -> Result<Self, Error> {
        for (var, value) in values.into_iter().map(assignment) {
            if !self.model.owns(var) {
                return Err(Error::ForeignVariable { used_in: "`given`".to_owned() });
            }
            let given = var.is_in([value]).into();
            let name = format!("given {}", Words::new(&self.model).statement_of(&given));
            self.model.post(given).named(name);
        }
        Ok(self)
    }

    /// What to call a variable in sentences such as "the last cell would have to be 28".
    pub fn noun(mut self, noun: impl Into<String>) -> Self {
        self.noun = Some(noun.into());
        self
    }

    /// Stops this long after the question is asked, with the smallest conflict found by then.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// Stops in the same way when the handle is cancelled.
    pub fn cancel_on(mut self, handle: &CancelHandle) -> Self {
        self.cancel = handle.clone();
        self
    }

    /// Finds constraints that cannot all hold, though they can without any one of them. It prefers
    /// a small set that propagation alone refutes.
    ///
    /// # Errors
    ///
    /// If the model does not [compile](Model::compile).
    pub fn conflict(self) -> Result<Explanation, Error> {
        Ok(match self.investigate(None)? {
            WhyNot::Possible(solution) => Explanation::Solvable(solution),
            WhyNot::Conflict(conflict) => Explanation::Conflict(conflict),
            _ => Explanation::Unknown,
        })
    }

    /// Finds a solution in which `var` has `value`, or else says why there is none.
    ///
    /// ```
    /// use csp_core::Model;
    ///
    /// let mut model = Model::new();
    /// let [a, b] = model.int_vars(1..=9);
    /// model.set_name(a, "a");
    /// model.set_name(b, "b");
    /// model.post((a + b).equals(12)).named("the sum");
    /// assert_eq!(
    ///     model.explainer().why_not(a, 2)?.to_string(),
    ///     "1. Suppose a is 2.\n\
    ///      2. the sum: a is 2 and the total must be 12, \
    ///         so b would have to be 10, but it can only be 1 to 9."
    /// );
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the model does not [compile](Model::compile), or `var` is not one of its variables.
    pub fn why_not<V: Variable>(mut self, var: V, value: V::Value) -> Result<WhyNot, Error> {
        let (var, value) = assignment((var, value));
        if !self.model.owns(var) {
            return Err(Error::ForeignVariable { used_in: "`why_not`".to_owned() });
        }
        let name = format!(
            "supposing {} is {}",
            self.model.variable_name(var),
            self.words().value(var, value)
        );
        // Unlike an equation, this cannot overflow, whatever the value.
        let id = self.model.post(var.is_in([value])).named(name).id();
        self.background.insert(0, id);
        self.investigate(Some(Supposition { id, var, value }))
    }

    /// Only with a supposition is a chain enough.
    fn investigate(&self, supposition: Option<Supposition>) -> Result<WhyNot, Error> {
        let limits = Limits::new(self.time_limit, Some(self.cancel.clone()));
        let outcome = self.model.compile()?.solver().within(&limits).first();
        match outcome.value {
            Some(solution) => return Ok(WhyNot::Possible(solution)),
            None if !outcome.is_complete() => return Ok(WhyNot::Unknown),
            None if self.model.domains().iter().any(Domain::is_empty) => {
                let members = Vec::new();
                return Ok(WhyNot::Conflict(MinimalConflict {
                    members,
                    is_minimal: true,
                    chain: None,
                }));
            }
            None => {}
        }
        let mut judge = Judge::new(&self.model, &self.background, Arc::new(limits));
        let mut groups = judge.suspects();
        if let Some(chain) = supposition.and_then(|_| self.chain(&judge, &groups, supposition)) {
            return Ok(WhyNot::Deduced(chain));
        }
        let is_minimal = judge.minimize(&mut groups, outcome.statistics.nodes);
        let members = groups.iter().map(|&group| self.member(&judge.groups[group])).collect();
        let chain = self.chain(&judge, &groups, supposition);
        Ok(WhyNot::Conflict(MinimalConflict { members, is_minimal, chain }))
    }

    fn words(&self) -> Words<'_> {
        Words { model: &self.model, noun: self.noun.as_deref() }
    }

    /// The simplest way in which propagation refutes the groups, if it does.
    fn chain(
        &self,
        judge: &Judge,
        groups: &Groups,
        supposition: Option<Supposition>,
    ) -> Option<Chain> {
        let proofs = [Reach::Written, Reach::Derived].map(|reach| judge.refutation(groups, reach));
        // A step that rests on several constraints at once is much the hardest to follow.
        let toil = |step: &Inference| step.constraints.len().pow(2);
        let simplest =
            proofs.into_iter().flatten().min_by_key(|it| it.iter().map(toil).sum::<usize>());
        chain::tell(simplest?, self.words(), supposition)
    }

    /// The one constraint of a few that does not hold anyway.
    fn only_telling(&self, constraints: &[ConstraintId]) -> Option<ConstraintId> {
        let mut telling = Some(constraints).filter(|it| it.len() <= MOST_LISTED)?.to_vec();
        if telling.len() > 1 {
            let problem = |id| self.model.excerpt(&[id]).model.compile_as_written();
            telling.retain(|&id| problem(id).is_none_or(|it| !it.constraints.is_empty()));
        }
        (telling.len() == 1).then(|| telling[0])
    }

    fn member(&self, constraints: &[ConstraintId]) -> Member {
        Member {
            name: self.words().constraint(constraints[0]),
            statement: self.only_telling(constraints).map(|id| self.words().statement(id)),
            vars: self.model.scope_of(constraints),
            constraints: constraints.to_vec(),
        }
    }
}
