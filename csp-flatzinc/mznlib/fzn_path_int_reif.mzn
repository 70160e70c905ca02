include "fzn_path_enum_reif.mzn";

predicate fzn_path_reif(int: N, int: E, array[int] of int: from, array[int] of int: to,
    var int: source, var int: sink, array[int] of var bool: ns, array[int] of var bool: es, var bool: b) =
  fzn_path_reif(from, to, source, sink, ns, es, b);
