//! Part of a model, as a model of its own.

use super::Model;
use crate::terms::Set;
use crate::{Condition, Constraint, ConstraintId, IntVar};

/// Some constraints with only their own variables, so that work on them does not grow with the rest.
pub(crate) struct Excerpt {
    pub model: Model,
    /// By variable of the excerpt: the one that it copies. They are in ascending order.
    pub originals: Vec<IntVar>,
}

impl Model {
    /// A clone with all the variables, in which only these constraints say anything. With it one
    /// can check what a hint or an explanation cites.
    ///
    /// ```
    /// let mut model = csp_core::Model::new();
    /// let die = model.int_var(1..=6);
    /// let high = model.post(die.at_least(5)).id();
    /// model.post(die.differs_from(6));
    /// assert_eq!(model.with_only(&[high]).compile()?.solutions().count(), 2);
    /// # Ok::<(), csp_core::Error>(())
    /// ```
    #[must_use]
    pub fn with_only(&self, kept: &[ConstraintId]) -> Self {
        let (mut model, kept) = (self.clone(), Set::<_>::from_iter(kept));
        for (id, constraint) in self.constraint_ids().zip(&mut model.parts_mut().constraints) {
            if !kept.contains(&id) {
                *constraint = Condition::from(true).into();
            }
        }
        model
    }

    /// The constraints come in the order of `ids`, without their names.
    pub(crate) fn excerpt(&self, ids: &[ConstraintId]) -> Excerpt {
        let (mut model, originals) = (Model::new(), self.scope_of(ids));
        let copy = |var: &IntVar| model.int_var(&self.domains()[var.index()]);
        let copies: Vec<_> = originals.iter().map(copy).collect();
        let constraints = Vec::from_iter(ids.iter().map(|id| &self.constraints()[id.index()]));
        let copy_of =
            |var: IntVar| copies[originals.partition_point(|other| other.index < var.index)].into();
        for constraint in Constraint::substituted(&constraints, copy_of) {
            model.post(constraint);
        }
        Excerpt { model, originals }
    }
}
