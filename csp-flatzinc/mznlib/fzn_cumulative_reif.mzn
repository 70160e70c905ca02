% The load is highest when some task starts. A task of no duration adds nothing to it.
predicate fzn_cumulative_reif(array[int] of var int: start, array[int] of var int: duration,
                              array[int] of var int: resource, var int: capacity, var bool: bb) =
  bb <-> forall(now in start)(
    capacity >= sum(i in index_set(start))(
      (start[i] <= now /\ now < start[i] + duration[i]) * resource[i]
    )
  );
