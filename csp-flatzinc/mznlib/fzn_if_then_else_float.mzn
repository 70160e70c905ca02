include "fzn_if_then_else_var_float.mzn";

predicate fzn_if_then_else_float(array[int] of var bool: c, array[int] of float: x, var float: y) =
  fzn_if_then_else_var_float(c, x, y);
