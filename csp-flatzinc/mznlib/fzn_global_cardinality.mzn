predicate csp_global_cardinality(array[int] of var int: x, array[int] of int: cover,
                                 array[int] of var int: counts);

% As in the standard library, the total also limits a cover that repeats a value.
predicate fzn_global_cardinality(array[int] of var int: x, array[int] of int: cover,
                                 array[int] of var int: counts) =
  csp_global_cardinality(x, cover, counts) /\
  if card(array2set(cover)) < length(cover) then sum(counts) <= length(x) else true endif;
