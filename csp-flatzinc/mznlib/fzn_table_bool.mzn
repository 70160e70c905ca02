include "csp_table_bool.mzn";

predicate fzn_table_bool(array[int] of var bool: xs, array[int, int] of bool: tuples) =
  if length(xs) = 0 then
    card(index_set_1of2(tuples)) > 0
  else
    csp_table_bool(xs, array1d(tuples))
  endif;
