predicate fzn_lex_less_int(array[int] of var int: xs, array[int] of var int: ys);
