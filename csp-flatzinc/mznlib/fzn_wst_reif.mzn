include "csp_graph_tests.mzn";

predicate fzn_wst_reif(int: N, int: E, array[int] of int: from, array[int] of int: to, array[int] of int: w,
    array[int] of var bool: es, var int: weight_bound, var bool: b) =
  b <-> csp_is_tree(from, to, 1, [true | n in 1..N], es) /\
        weight_bound = sum(e in 1..E)(es[e] * w[e]);
