include "csp_subcircuit.mzn";

predicate fzn_subcircuit(array[int] of var int: xs) =
  if length(xs) = 0 then true else csp_subcircuit(xs, min(index_set(xs))) endif;
