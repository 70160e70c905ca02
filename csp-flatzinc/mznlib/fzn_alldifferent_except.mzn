predicate fzn_alldifferent_except(array[int] of var int: xs, set of int: except);
