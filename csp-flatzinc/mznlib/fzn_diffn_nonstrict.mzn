include "csp_no_overlap.mzn";

% The native constraint allows no negative side, so a rectangle that may have one is kept from the
% others pair by pair.
predicate fzn_diffn_nonstrict(array[int] of var int: x, array[int] of var int: y,
    array[int] of var int: dx, array[int] of var int: dy) =
  let { set of int: plain = {i | i in index_set(x) where has_bounds(dx[i]) /\ has_bounds(dy[i]) /\
                                                    lb(dx[i]) >= 0 /\ lb(dy[i]) >= 0} } in
  csp_no_overlap([x[i] | i in plain], [y[i] | i in plain], [dx[i] | i in plain], [dy[i] | i in plain]) /\
  forall(i, j in index_set(x) where i < j /\ not (i in plain /\ j in plain))(
    dx[i] = 0 \/ dx[j] = 0 \/ dy[i] = 0 \/ dy[j] = 0 \/
    x[i] + dx[i] <= x[j] \/ y[i] + dy[i] <= y[j] \/ x[j] + dx[j] <= x[i] \/ y[j] + dy[j] <= y[i]
  );
