% The solver has no set variables: each becomes an array of Booleans.
include "nosets.mzn";
include "csp_declarations.mzn";

% nosets.mzn leaves `b` free when `s` is empty.
predicate set_le_reif(set of int: s, var set of int: t, var bool: b) =
  if s = {} then b else set_lt_reif(t, s, not b) endif;

% It would also take this apart, though the set is fixed.
predicate set_in_imp(var int: x, set of int: s, var bool: b) = set_in_reif(x, s, b);
