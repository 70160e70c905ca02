predicate csp_cumulative_opt(array[int] of var int: start, array[int] of var int: duration,
                             array[int] of var int: resource, array[int] of var bool: present,
                             var int: capacity);

predicate fzn_cumulative_opt(array[int] of var opt int: start, array[int] of var int: duration,
                             array[int] of var int: resource, var int: capacity) =
  csp_cumulative_opt([deopt(s) | s in start], duration, resource, [occurs(s) | s in start], capacity);
