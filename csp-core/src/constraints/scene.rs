//! What a global constraint is shown when it is asked to put an obstacle in words.

use crate::Expr;
use crate::kernel::{Store, View};
use crate::terms::{Phrases, ascending};

/// A global's operands as its propagators would see them, each with a variable of its own.
pub(crate) struct Scene<'a> {
    pub store: Store,
    pub views: Vec<View>,
    pub(super) operands: &'a [Expr],
    pub(super) words: Phrases<'a>,
}

impl Scene<'_> {
    /// What an operand is called: by its variable or its expression, or `otherwise` if it is a number.
    pub fn name(&self, place: usize, otherwise: impl FnOnce() -> String) -> String {
        let operand = &self.operands[place];
        match ascending(Expr::scope(std::slice::from_ref(operand)))[..] {
            [] => otherwise(),
            [var] => self.words.variable(var),
            _ => format!("[{}]", self.words.expr(operand)),
        }
    }

    /// `3 nodes`, or `3 cells` if that is what variables are called.
    pub fn nodes(&self, count: usize) -> String {
        let noun = self.words.noun.unwrap_or("node");
        format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
    }

    /// The name of an operand that stands for the node of its place.
    pub fn node(&self, place: usize) -> String {
        self.name(place, || format!("node {place}"))
    }
}
