include "fzn_regular.mzn";

% S indexes the columns of d, so it is a range.
predicate fzn_regular_set(array[int] of var int: xs, int: Q, set of int: S,
                          array[int, int] of int: d, int: q0, set of int: F) =
  csp_regular([symbol - min(S) + 1 | symbol in xs], Q, card(S), array1d(d), q0, F);

% The standard library declares this older name as deprecated, and expects its body here.
predicate fzn_regular(array[int] of var int: xs, int: Q, set of int: S,
                      array[int, int] of int: d, int: q0, set of int: F) =
  fzn_regular_set(xs, Q, S, d, q0, F);
