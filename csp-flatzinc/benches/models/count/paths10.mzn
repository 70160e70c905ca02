% Self-avoiding walks between opposite corners of a grid (OEIS A007764).
% expect: 41044208702632496804 solutions
include "path.mzn";
int: n = 10;
array[int] of int: tail = [p | p in 1..n * n where p mod n != 0] ++ [p | p in 1..n * n - n];
array[int] of int: head = [p + 1 | p in 1..n * n where p mod n != 0] ++ [p + n | p in 1..n * n - n];
array[index_set(tail)] of var bool: used;
array[1..n * n] of var bool: visited;
constraint path(n * n, length(tail), tail, head, 1, n * n, visited, used);
solve satisfy;
