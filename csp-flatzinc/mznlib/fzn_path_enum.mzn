include "csp_graphs.mzn";

predicate fzn_path(array[int] of int: from, array[int] of int: to, var int: source, var int: sink,
    array[int] of var bool: ns, array[int] of var bool: es) =
  ns[source] /\ ns[sink] /\ csp_one_tree(from, to, ns, es) /\
  csp_two_ends_each(from, to, source, sink, ns, es);
