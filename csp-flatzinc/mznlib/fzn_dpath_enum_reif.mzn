include "csp_graph_tests.mzn";
include "csp_graphs.mzn";

predicate fzn_dpath_reif(array[int] of int: from, array[int] of int: to,
    var int: source, var int: sink, array[int] of var bool: ns, array[int] of var bool: es, var bool: b) =
  b <-> ns[sink] /\ csp_is_dtree(from, to, source, ns, es) /\ csp_one_edge_each(from, sink, ns, es);
