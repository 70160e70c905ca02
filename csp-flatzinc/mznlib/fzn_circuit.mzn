predicate csp_circuit(array[int] of var int: x, int: first);

predicate fzn_circuit(array[int] of var int: x) =
  if length(x) = 0 then true else csp_circuit(x, min(index_set(x))) endif;
