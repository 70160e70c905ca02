include "csp_graphs.mzn";

predicate fzn_dpath(array[int] of int: from, array[int] of int: to, var int: source, var int: sink,
    array[int] of var bool: ns, array[int] of var bool: es) =
  ns[source] /\ ns[sink] /\ csp_one_tree(from, to, ns, es) /\
  csp_one_edge_each(to, source, ns, es) /\ csp_one_edge_each(from, sink, ns, es);
