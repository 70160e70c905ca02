include "csp_cumulative_opt.mzn";

predicate fzn_cumulative_opt(array[int] of var opt int: start, array[int] of var int: duration,
                             array[int] of var int: resource, var int: capacity) =
  csp_cumulative_opt([deopt(s) | s in start], duration, resource, [occurs(s) | s in start], capacity);
