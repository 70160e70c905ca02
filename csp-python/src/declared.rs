//! The global constraints that take only lists of operands, a line each.
//!
//! `just declare` writes the typed functions that users call from these lines.

use csp_core::Constraint;

use crate::read::Read;

macro_rules! declare {
    ($($name:ident($($list:ident),+): $doc:literal,)+) => {
        pub fn global(kind: &str, groups: &[&[Read]]) -> Option<Constraint> {
            match (kind, groups) {
                $((stringify!($name), &[$($list),+]) => Some(csp_core::$name($($list),+)),)+
                _ => None,
            }
        }
    };
}

declare! {
    circuit(successors): "Going from each node `i` to `successors[i]` visits all nodes in one cycle.",
    inverse(forward, backward): "`forward[i] == j` exactly when `backward[j] == i`.",
    lex_at_most(left, right): "`left` comes before `right` in dictionary order, or they are equal.",
    lex_less(left, right): "`left` comes before `right` in dictionary order, as with `<` on tuples.",
    subcircuit(successors): "The nodes with `successors[i] != i` form one cycle, or there are none.",
}
