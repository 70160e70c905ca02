% Thirteen queens on a torus, where the diagonals wrap round, the first in one of five columns.
% expect: 1740 solutions
include "alldifferent.mzn";
int: n = 13;
array[0..n - 1] of var 0..n - 1: q;
constraint q[0] < 5 /\ alldifferent(q);
constraint alldifferent(i in 0..n - 1)((q[i] + i) mod n);
constraint alldifferent(i in 0..n - 1)((q[i] + n - i) mod n);
solve :: int_search(q, first_fail, indomain_min) satisfy;
