include "fzn_cumulative_opt.mzn";

predicate fzn_disjunctive_opt(array[int] of var opt int: start, array[int] of var int: duration) =
  fzn_cumulative_opt(start, duration, [1 | i in index_set(start)], 1);
