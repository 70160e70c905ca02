include "fzn_alternative.mzn";

% The standard's is false where no task is present.
predicate fzn_alternative_reif(var opt int: span_start, var int: span_duration,
                               array[int] of var opt int: start, array[int] of var int: duration,
                               var bool: b) =
  b <-> csp_alternative(span_start, span_duration, start, duration);
