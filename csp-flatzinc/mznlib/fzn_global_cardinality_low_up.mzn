include "fzn_global_cardinality.mzn";

predicate fzn_global_cardinality_low_up(array[int] of var int: x, array[int] of int: cover,
                                        array[int] of int: lbound, array[int] of int: ubound) =
  if exists(i in index_set(cover))(lbound[i] > ubound[i]) then
    false
  else
    csp_global_cardinality(
      x, cover, [let { var lbound[i]..ubound[i]: uses } in uses | i in index_set(cover)])
  endif;
