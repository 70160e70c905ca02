//! Errors and traces call an unnamed constraint by its kind, so that must be the name users typed.

use crate::constraints::Global;
use crate::constraints::member::Member;
use crate::model::Link;
use crate::{all_different_except, circuit, clause, count, global_cardinality, inverse, parity};

#[test]
fn a_constraint_is_called_after_its_constructor() {
    let named = [
        (all_different_except([0], [0]), "all_different_except"),
        (circuit([0]), "circuit"),
        (clause([]), "clause"),
        (count([0], 0, 1), "count"),
        (global_cardinality([0], [(0, 1)]), "global_cardinality"),
        (inverse([0], [0]), "inverse"),
        (parity([], false), "parity"),
    ];
    for (constraint, name) in named {
        assert_eq!(constraint.kind(), name);
    }
    assert_eq!(Member { set: [0].into(), link: Link::Iff }.kind(), "membership");
}
