include "csp_graph_tests.mzn";

% No two nodes lead to the same, and a walk from the first that leads elsewhere meets all that do.
predicate fzn_subcircuit_reif(array[int] of var int: xs, var bool: b) =
  if length(xs) = 0 then b else
    let {
      int: first = min(index_set(xs));
      int: last = max(index_set(xs));
      array[int] of var int: next = array1d(first..last, [max(first, min(last, x)) | x in xs]);
      array[first..last] of var first..last: walk;
    } in
    walk[first] = min(last, csp_first(array1d(first..last, [xs[i] != i | i in first..last]))) /\
    forall(i in first + 1..last)(walk[i] = next[walk[i - 1]]) /\
    (b <-> forall(i in first..last)(xs[i] in first..last /\ (xs[i] = i \/ exists(w in walk)(w = i))) /\
           forall(i, j in first..last where i < j)(xs[i] != xs[j]))
  endif;
