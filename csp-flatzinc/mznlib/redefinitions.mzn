% The solver has no set variables: each becomes an array of Booleans.
include "nosets.mzn";
include "csp_declarations.mzn";

% nosets.mzn leaves `b` free when `s` is empty.
predicate set_le_reif(set of int: s, var set of int: t, var bool: b) =
  if s = {} then b else set_lt_reif(t, s, not b) endif;

% Conditions that need to hold only if `b` does.
predicate int_eq_imp(var int: x, var int: y, var bool: b);
predicate int_ne_imp(var int: x, var int: y, var bool: b);
predicate int_le_imp(var int: x, var int: y, var bool: b);
predicate int_lt_imp(var int: x, var int: y, var bool: b);
predicate int_lin_eq_imp(array[int] of int: as, array[int] of var int: xs, int: y, var bool: b);
predicate int_lin_ne_imp(array[int] of int: as, array[int] of var int: xs, int: y, var bool: b);
predicate int_lin_le_imp(array[int] of int: as, array[int] of var int: xs, int: y, var bool: b);
predicate set_in_imp(var int: x, set of int: s, var bool: b);
predicate bool_eq_imp(var bool: x, var bool: y, var bool: b);
predicate bool_le_imp(var bool: x, var bool: y, var bool: b);
predicate bool_lt_imp(var bool: x, var bool: y, var bool: b);
predicate bool_and_imp(var bool: x, var bool: y, var bool: b);
predicate bool_or_imp(var bool: x, var bool: y, var bool: b);
predicate bool_xor_imp(var bool: x, var bool: y, var bool: b);
predicate bool_clause_imp(array[int] of var bool: xs, array[int] of var bool: ys, var bool: b);
predicate array_bool_and_imp(array[int] of var bool: xs, var bool: b);
predicate array_bool_or_imp(array[int] of var bool: xs, var bool: b);
