include "csp_graphs.mzn";

predicate fzn_dtree(array[int] of int: from, array[int] of int: to, var int: root,
    array[int] of var bool: ns, array[int] of var bool: es) =
  ns[root] /\ csp_one_tree(from, to, ns, es) /\ csp_one_edge_each(to, root, ns, es);
