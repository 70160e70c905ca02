predicate fzn_disjunctive(array[int] of var int: s, array[int] of var int: d);
