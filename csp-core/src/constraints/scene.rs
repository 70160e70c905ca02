//! What a global constraint is shown when it is asked to put an obstacle in words.

use crate::Expr;
use crate::kernel::{Store, View};
use crate::terms::Phrases;

/// A global's operands as its propagators would see them, each with a variable of its own.
pub(crate) struct Scene<'a> {
    pub store: Store,
    pub views: Vec<View>,
    pub(super) operands: &'a [Expr],
    pub(super) words: Phrases<'a>,
}

impl Scene<'_> {
    /// What an operand is called: by its variable, or `otherwise` if it is a number.
    pub fn name(&self, place: usize, otherwise: impl FnOnce() -> String) -> String {
        let var = self.operands[place].own_vars().next();
        var.map_or_else(otherwise, |var| self.words.variable(var))
    }

    /// The same, for an operand that stands for the node of its place.
    pub fn node(&self, place: usize) -> String {
        self.name(place, || format!("node {place}"))
    }
}
