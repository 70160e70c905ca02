% Runs the automaton on any word: column 0 stands for a value that is no symbol, and leads to the
% rejecting state 0.
predicate fzn_regular_set_reif(array[int] of var int: xs, int: Q, set of int: S,
                               array[int, int] of int: d, int: q0, set of int: F, var bool: b) =
  let {
    array[int] of var int: word = [(x in S) * (x - min(S) + 1) | x in xs];
    array[int, int] of int: next = array2d(0..Q, 0..card(S), [
      if q = 0 \/ s = 0 then 0 else d[q, min(S) + s - 1] endif | q in 0..Q, s in 0..card(S)
    ]);
    array[0..length(xs)] of var 0..Q: state;
  } in
  state[0] = q0 /\
  forall(i in index_set(word))(state[i] = next[state[i - 1], word[i]]) /\
  (b <-> state[length(xs)] in F);
