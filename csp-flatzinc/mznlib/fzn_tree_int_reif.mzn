include "fzn_tree_enum_reif.mzn";

predicate fzn_tree_reif(int: N, int: E, array[int] of int: from, array[int] of int: to,
    var int: root, array[int] of var bool: ns, array[int] of var bool: es, var bool: b) =
  fzn_tree_reif(from, to, root, ns, es, b);
