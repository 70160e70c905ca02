include "fzn_disjunctive.mzn";

% The strict form differs only for tasks of no duration, which may not lie inside another.
predicate fzn_disjunctive_strict(array[int] of var int: start, array[int] of var int: duration) =
  fzn_disjunctive(start, duration) /\
  forall(i, j in index_set(duration) where i < j /\ min(lb(duration[i]), lb(duration[j])) <= 0)(
    start[i] + duration[i] <= start[j] \/ start[j] + duration[j] <= start[i]
  );
