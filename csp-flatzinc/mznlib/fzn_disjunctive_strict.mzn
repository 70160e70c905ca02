include "fzn_disjunctive.mzn";

% The strict form differs only for tasks of no duration, which may not lie inside another.
predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
  fzn_disjunctive(s, d) /\
  forall(i, j in index_set(d) where i < j /\ min(lb(d[i]), lb(d[j])) <= 0)(
    s[i] + d[i] <= s[j] \/ s[j] + d[j] <= s[i]
  );
