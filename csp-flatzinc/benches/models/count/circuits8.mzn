% Directed tours through every point of a grid, by successors (twice OEIS A003763).
% expect: 9277152 solutions
include "circuit.mzn";
int: n = 8;
array[0..n * n - 1] of var 0..n * n - 1: next;
constraint forall(p in 0..n * n - 1)(
  next[p] in {q | q in 0..n * n - 1 where abs(p div n - q div n) + abs(p mod n - q mod n) = 1});
constraint circuit(next);
solve satisfy;
