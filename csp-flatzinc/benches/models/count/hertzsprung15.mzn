% Permutations in which no neighbours are consecutive numbers (OEIS A002464).
% expect: 175203184374 solutions
include "alldifferent.mzn";
int: n = 15;
array[1..n] of var 1..n: p;
constraint alldifferent(p) /\ forall(k in 2..n)(abs(p[k] - p[k - 1]) != 1);
solve satisfy;
