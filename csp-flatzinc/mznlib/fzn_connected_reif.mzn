include "csp_graph_tests.mzn";

predicate fzn_connected_reif(array[int] of int: from, array[int] of int: to,
    array[int] of var bool: ns, array[int] of var bool: es, var bool: b) =
  b <-> csp_joins(from, to, csp_first(ns), ns, es);
