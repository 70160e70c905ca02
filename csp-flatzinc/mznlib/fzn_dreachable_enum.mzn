include "fzn_dtree_enum.mzn";

% Some of the chosen edges form a tree that leads from the root to every chosen node.
predicate fzn_dreachable(array[int] of int: from, array[int] of int: to,
    var int: root, array[int] of var bool: ns, array[int] of var bool: es) =
  let { array[index_set(es)] of var bool: used } in
  forall(e in index_set(es))((used[e] -> es[e]) /\ (es[e] -> ns[from[e]]) /\ (es[e] -> ns[to[e]])) /\
  fzn_dtree(from, to, root, ns, used);
