% Fifteen queens, none attacking another.
% expect: 2279184 solutions
include "alldifferent.mzn";
int: n = 15;
array[1..n] of var 1..n: q;
constraint alldifferent(q);
constraint alldifferent(i in 1..n)(q[i] + i);
constraint alldifferent(i in 1..n)(q[i] - i);
solve :: int_search(q, first_fail, indomain_min) satisfy;
