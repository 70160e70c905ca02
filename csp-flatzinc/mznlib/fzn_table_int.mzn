predicate csp_table_int(array[int] of var int: x, array[int] of int: rows);

predicate fzn_table_int(array[int] of var int: x, array[int, int] of int: t) =
  if length(x) = 0 then card(index_set_1of2(t)) > 0 else csp_table_int(x, array1d(t)) endif;
