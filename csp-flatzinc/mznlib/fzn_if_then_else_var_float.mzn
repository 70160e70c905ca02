% As an element, the result is a function of the conditions, so the integers still determine it.
predicate fzn_if_then_else_var_float(array[int] of var bool: c, array[int] of var float: x,
                                     var float: y) =
  y = x[min(i in index_set(c))(i + (1 - c[i]) * (max(index_set(c)) - i))];
