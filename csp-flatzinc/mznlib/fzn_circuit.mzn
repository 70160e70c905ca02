include "csp_circuit.mzn";

predicate fzn_circuit(array[int] of var int: xs) =
  if length(xs) = 0 then true else csp_circuit(xs, min(index_set(xs))) endif;
