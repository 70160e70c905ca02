include "span.mzn";

% The standard goes through a minimum and a maximum, which say little until all is decided.
predicate csp_alternative(var opt int: span_start, var int: span_duration,
                          array[int] of var opt int: start, array[int] of var int: duration) =
  sum(s in start)(occurs(s)) = occurs(span_start) /\
  (absent(span_start) -> span_duration = 0) /\
  forall(i in index_set(start))(
    occurs(start[i]) -> deopt(start[i]) = deopt(span_start) /\ duration[i] = span_duration);

predicate fzn_alternative(var opt int: span_start, var int: span_duration,
                          array[int] of var opt int: start, array[int] of var int: duration) =
  csp_alternative(span_start, span_duration, start, duration);
