% Costas arrays of order 12: no displacement between two dots occurs twice.
% expect: 7852 solutions
include "alldifferent.mzn";
int: n = 12;
array[1..n] of var 1..n: c;
constraint alldifferent(c);
constraint forall(d in 1..n - 2)(alldifferent(i in 1..n - d)(c[i + d] - c[i]));
solve :: int_search(c, first_fail, indomain_min) satisfy;
