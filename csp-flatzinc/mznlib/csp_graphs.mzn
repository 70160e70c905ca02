% The native graph constraints count nodes from 0. `csp_connected` allows that none is chosen.
include "csp_connected.mzn";
include "csp_area.mzn";
include "csp_tree.mzn";

function array[int] of int: csp_from_zero(array[int] of int: ends, array[int] of var bool: ns) =
  if length(ends) = 0 then [] else
    let { int: first = min(index_set(ns)) } in [end - first | end in ends]
  endif;

% Where an edge only says that both its ends are chosen, the solver has no need of it.
predicate csp_one_piece(array[int] of int: from, array[int] of int: to,
                        array[int] of var bool: ns, array[int] of var bool: es) =
  if forall(e in index_set(es))(is_same(es[e], ns[from[e]] /\ ns[to[e]])) then
    csp_area(csp_from_zero(from, ns), csp_from_zero(to, ns), array1d(ns))
  else
    csp_connected(csp_from_zero(from, ns), csp_from_zero(to, ns), array1d(ns), array1d(es))
  endif;

predicate csp_one_tree(array[int] of int: from, array[int] of int: to,
                       array[int] of var bool: ns, array[int] of var bool: es) =
  csp_tree(csp_from_zero(from, ns), csp_from_zero(to, ns), array1d(ns), array1d(es));

% Each chosen node is the end of one chosen edge, except `except`, which is the end of none.
predicate csp_one_edge_each(array[int] of int: ends, var int: except,
                            array[int] of var bool: ns, array[int] of var bool: es) =
  forall(n in index_set(ns))(sum(e in index_set(es) where ends[e] = n)(es[e]) + (except = n) = ns[n]);

% Each chosen node has two ends at it: of chosen edges, or `source` or `sink`.
predicate csp_two_ends_each(array[int] of int: from, array[int] of int: to, var int: source,
                            var int: sink, array[int] of var bool: ns, array[int] of var bool: es) =
  forall(n in index_set(ns))(
    sum(e in index_set(es) where from[e] = n \/ to[e] = n)(es[e]) + (source = n) + (sink = n) = 2 * ns[n]);
