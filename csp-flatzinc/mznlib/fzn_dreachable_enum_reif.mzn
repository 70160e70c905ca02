include "csp_graph_tests.mzn";

predicate fzn_dreachable_reif(array[int] of int: from, array[int] of int: to,
    var int: root, array[int] of var bool: ns, array[int] of var bool: es, var bool: b) =
  b <-> csp_reaches(from, to, root, ns, es);
