include "csp_graph_tests.mzn";
include "csp_graphs.mzn";

predicate fzn_path_reif(array[int] of int: from, array[int] of int: to,
    var int: source, var int: sink, array[int] of var bool: ns, array[int] of var bool: es, var bool: b) =
  b <-> ns[sink] /\ csp_is_tree(from, to, source, ns, es) /\
        csp_two_ends_each(from, to, source, sink, ns, es);
