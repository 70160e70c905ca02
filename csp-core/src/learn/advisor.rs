//! What a search can ask of a solution in fractions, such as that of the linear relaxation.

use crate::kernel::{Literal, Store, Var};

/// How a search takes its decisions from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Branching {
    /// So as to raise the bound.
    Pseudocosts,
    /// So as to reach a solution: the value that is nearest to its ceiling goes there.
    Dive,
}

pub(super) trait Advisor {
    /// The variable's value there, if that is an integer.
    fn value(&self, var: Var) -> Option<i64>;

    /// A decision that those values break, if one is fractional. It holds for the `target` of its
    /// variable, if that has one.
    fn choose(
        &mut self,
        branching: Branching,
        target: &dyn Fn(Var) -> Option<i64>,
        store: &mut Store,
    ) -> Option<Literal>;
}
