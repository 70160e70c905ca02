predicate fzn_table_bool_reif(array[int] of var bool: xs, array[int, int] of bool: tuples, var bool: b) =
  let { array[int] of var bool: items = array1d(xs); array[int] of bool: cells = array1d(tuples) } in
  b <-> exists(row in 0..card(index_set_1of2(tuples)) - 1)(
    forall(i in index_set(items))(items[i] = cells[row * length(items) + i])
  );
