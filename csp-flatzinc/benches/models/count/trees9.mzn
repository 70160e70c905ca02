% Spanning trees of a grid.
% The answer is from a separate program.
% expect: 8326627661691818545121844900397056 solutions
include "tree.mzn";
int: n = 9;
array[int] of int: tail = [p | p in 1..n * n where p mod n != 0] ++ [p | p in 1..n * n - n];
array[int] of int: head = [p + 1 | p in 1..n * n where p mod n != 0] ++ [p + n | p in 1..n * n - n];
array[index_set(tail)] of var bool: used;
constraint tree(n * n, length(tail), tail, head, 1, [true | p in 1..n * n], used);
solve satisfy;
