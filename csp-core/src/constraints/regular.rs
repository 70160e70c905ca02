//! Words of a regular language.

use crate::Expr;
use crate::constraints::predicate::checked;
use crate::constraints::{Constraint, exprs};

/// A finite automaton over integers, whose states are any numbers. It need not be deterministic.
#[derive(Clone, Debug)]
pub struct Automaton {
    start: usize,
    transitions: Vec<(usize, i64, usize)>,
    accepting: Vec<usize>,
}

impl Automaton {
    /// Each transition is `(from, symbol, to)`. A word that needs a missing one is rejected.
    pub fn new(
        start: usize,
        transitions: impl IntoIterator<Item = (usize, i64, usize)>,
        accepting: impl IntoIterator<Item = usize>,
    ) -> Self {
        Self {
            start,
            transitions: transitions.into_iter().collect(),
            accepting: accepting.into_iter().collect(),
        }
    }
}

/// `automaton` accepts the values of `word`.
pub fn regular(
    word: impl IntoIterator<Item = impl Into<Expr>>,
    automaton: &Automaton,
) -> Constraint {
    let Automaton { start, transitions, accepting } = automaton.clone();
    checked("regular", exprs(word), move |word| {
        let ends =
            word.iter().fold(std::collections::BTreeSet::from([start]), |states, &symbol| {
                transitions
                    .iter()
                    .filter(|it| it.1 == symbol && states.contains(&it.0))
                    .map(|it| it.2)
                    .collect()
            });
        accepting.iter().any(|state| ends.contains(state))
    })
}
