include "csp_global_cardinality.mzn";

% As in the standard library, the total also limits a cover that repeats a value.
predicate fzn_global_cardinality(array[int] of var int: xs, array[int] of int: cover,
                                 array[int] of var int: count) =
  csp_global_cardinality(xs, cover, count) /\
  if card(array2set(cover)) < length(cover) then sum(count) <= length(xs) else true endif;
