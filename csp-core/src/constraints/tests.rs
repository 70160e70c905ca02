use crate::*;

#[test]
fn errors_and_traces_call_a_constraint_by_its_constructor() {
    let kinds = [
        (abs(0, 0), "abs"),
        (times(0, 0, 0), "times"),
        (div(0, 1, 0), "div"),
        (modulo(0, 1, 0), "modulo"),
        (pow(0, 1, 0), "pow"),
        (minimum([0], 0), "minimum"),
        (maximum([0], 0), "maximum"),
        (element([0], 0, 0), "element"),
        (lex_less([0], [1]), "lex_less"),
        (lex_at_most([0], [1]), "lex_at_most"),
        (predicate([0], |_| true), "predicate"),
        (regular([0], &Automaton::new(0, [], [])), "regular"),
        (table([0], [[0]]), "table"),
        (table([0, 0], [[0, 0]]), "table"),
        (forbidden([0], [[0]]), "forbidden"),
        (disjunctive([]), "disjunctive"),
        (cumulative([(Task::new(0, 1), 1)], 1), "cumulative"),
        (all_different_except([0], [0]), "all_different_except"),
        (circuit([0]), "circuit"),
        (clause([] as [crate::BoolVar; 0]), "clause"),
        (parity([] as [crate::BoolVar; 0], false), "parity"),
        (count([0], 0, 1), "count"),
        (global_cardinality([0], [(0, 1)]), "global_cardinality"),
        (disjunctive_with_setups([Task::new(0, 1)], [[0]]), "disjunctive_with_setups"),
        (no_overlap([]), "no_overlap"),
        (bin_packing([(0, 1)], [1]), "bin_packing"),
        (routes([(1, 1, true)]), "routes"),
        (routes_with_capacity([(1, 1, true)], [0, 1], 1), "routes_with_capacity"),
        (inverse([0], [0]), "inverse"),
    ];
    for (constraint, kind) in kinds {
        assert_eq!(constraint.kind(), kind);
    }
}
