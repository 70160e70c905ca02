% Permutations that go up and down in turn (OEIS A000111).
% expect: 19391512145 solutions
include "alldifferent.mzn";
int: n = 16;
array[1..n] of var 1..n: p;
constraint alldifferent(p) /\ forall(k in 2..n)(if k mod 2 = 0 then p[k - 1] < p[k] else p[k - 1] > p[k] endif);
solve satisfy;
