include "csp_graph_tests.mzn";

predicate fzn_dconnected_reif(array[int] of int: from, array[int] of int: to,
    array[int] of var bool: ns, array[int] of var bool: es, var bool: b) =
  b <-> exists(root in index_set(ns))(csp_reaches(from, to, root, ns, es));
