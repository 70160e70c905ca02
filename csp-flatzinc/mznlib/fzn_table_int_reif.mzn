predicate fzn_table_int_reif(array[int] of var int: xs, array[int, int] of int: tuples, var bool: b) =
  let { array[int] of var int: items = array1d(xs); array[int] of int: cells = array1d(tuples) } in
  b <-> exists(row in 0..card(index_set_1of2(tuples)) - 1)(
    forall(i in index_set(items))(items[i] = cells[row * length(items) + i])
  );
