include "fzn_dpath_enum_reif.mzn";

predicate fzn_dpath_reif(int: N, int: E, array[int] of int: from, array[int] of int: to,
    var int: source, var int: sink, array[int] of var bool: ns, array[int] of var bool: es, var bool: b) =
  fzn_dpath_reif(from, to, source, sink, ns, es, b);
