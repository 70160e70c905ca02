% Ways to seat guests so that none is next to their partner (OEIS A000179).
% expect: 312400218671253762 solutions
include "alldifferent.mzn";
int: n = 20;
array[1..n] of var 1..n: p;
constraint alldifferent(p) /\ forall(k in 1..n)(p[k] != k /\ p[k] != k mod n + 1);
solve satisfy;
