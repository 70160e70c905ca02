include "csp_inverse.mzn";

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  if length(f) = 0 \/ length(f) != length(invf) then
    length(f) = length(invf)
  else
    csp_inverse(f, min(index_set(f)), invf, min(index_set(invf)))
  endif;
