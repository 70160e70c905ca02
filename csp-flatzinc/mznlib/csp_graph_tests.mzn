% Whether a subgraph has some shape, for graph globals that are negated or implied. The standard
% library refuses those. Each helper variable is a function of the arguments.

% By node: the fewest chosen edges that lead to it from `root`, or else the number of nodes.
function array[int] of var int: csp_steps(array[int] of int: from, array[int] of int: to,
    var int: root, set of int: nodes, array[int] of var bool: es) :: promise_total =
  let {
    int: far = card(nodes);
    array[nodes] of var 0..far: steps;
    constraint forall(n in nodes)(steps[n] = min([far * (root != n)] ++
      [steps[from[e]] + 1 + far * (not es[e]) | e in index_set(es) where to[e] = n]));
  } in steps;

% Whether the chosen edges join chosen nodes, and lead from `root` to all of those.
function var bool: csp_reaches(array[int] of int: from, array[int] of int: to, var int: root,
    array[int] of var bool: ns, array[int] of var bool: es) =
  let { array[int] of var int: steps = csp_steps(from, to, root, index_set(ns), es) } in
  exists(n in index_set(ns))(root = n /\ ns[n]) /\
  forall(n in index_set(ns))(ns[n] -> steps[n] < length(ns)) /\
  forall(e in index_set(es))(es[e] -> ns[from[e]] /\ ns[to[e]]);

% The same, if each edge leads both ways.
function var bool: csp_joins(array[int] of int: from, array[int] of int: to, var int: root,
    array[int] of var bool: ns, array[int] of var bool: es) =
  csp_reaches(from ++ to, to ++ from, root, ns, es ++ es);

% The index of the first that is true, or else one past the last.
function var int: csp_first(array[int] of var bool: bs) =
  if length(bs) = 0 then 0 else
    let { int: past = max(index_set(bs)) + 1 } in
    min(i in index_set(bs))(past - (past - i) * bs[i])
  endif;

function var bool: csp_is_tree(array[int] of int: from, array[int] of int: to, var int: root,
    array[int] of var bool: ns, array[int] of var bool: es) =
  csp_joins(from, to, root, ns, es) /\ sum(es) + 1 = sum(ns);

function var bool: csp_is_dtree(array[int] of int: from, array[int] of int: to, var int: root,
    array[int] of var bool: ns, array[int] of var bool: es) =
  csp_reaches(from, to, root, ns, es) /\ sum(es) + 1 = sum(ns);
