//! Part of a model, as a model of its own.

use super::Model;
use crate::{Constraint, ConstraintId, IntVar};

/// Some constraints with only their own variables, so that work on them does not grow with the rest.
pub(crate) struct Excerpt {
    pub model: Model,
    /// By variable of the excerpt: the one that it copies. They are in ascending order.
    pub originals: Vec<IntVar>,
}

impl Model {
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
