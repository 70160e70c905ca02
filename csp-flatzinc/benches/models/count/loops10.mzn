% Loops on a grid of points (OEIS A140517).
% expect: 27359264067916806101 solutions
include "connected.mzn";
int: n = 10;
array[int] of int: tail = [p | p in 1..n * n where p mod n != 0] ++ [p | p in 1..n * n - n];
array[int] of int: head = [p + 1 | p in 1..n * n where p mod n != 0] ++ [p + n | p in 1..n * n - n];
array[index_set(tail)] of var bool: used;
array[1..n * n] of var bool: visited;
constraint forall(p in 1..n * n)(
  sum(e in index_set(tail) where tail[e] = p \/ head[e] = p)(used[e]) = if visited[p] then 2 else 0 endif);
constraint connected(tail, head, visited, used);
solve satisfy;
