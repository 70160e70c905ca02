include "csp_graphs.mzn";

predicate fzn_path(array[int] of int: from, array[int] of int: to, var int: source, var int: sink,
    array[int] of var bool: ns, array[int] of var bool: es) =
  ns[source] /\ ns[sink] /\ csp_one_tree(from, to, ns, es) /\
  forall(n in index_set(ns))(
    sum(e in index_set(es) where from[e] = n \/ to[e] = n)(es[e]) + (source = n) + (sink = n) = 2 * ns[n]);
