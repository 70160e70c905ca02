include "csp_no_overlap.mzn";

% Even a rectangle with no area may not lie across another, so one that may have none is kept from
% the others pair by pair.
predicate fzn_diffn(array[int] of var int: x, array[int] of var int: y,
    array[int] of var int: dx, array[int] of var int: dy) =
  let { set of int: solid = {i | i in index_set(x) where has_bounds(dx[i]) /\ has_bounds(dy[i]) /\
                                                    lb(dx[i]) > 0 /\ lb(dy[i]) > 0} } in
  csp_no_overlap([x[i] | i in solid], [y[i] | i in solid], [dx[i] | i in solid], [dy[i] | i in solid]) /\
  forall(i, j in index_set(x) where i < j /\ not (i in solid /\ j in solid))(
    x[i] + dx[i] <= x[j] \/ y[i] + dy[i] <= y[j] \/ x[j] + dx[j] <= x[i] \/ y[j] + dy[j] <= y[i]
  );
