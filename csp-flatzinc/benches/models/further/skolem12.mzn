% Skolem sequences of order 12, where the two k's stand k apart, that begin with a 12.
% expect: 33104 solutions
include "alldifferent.mzn";
int: n = 12;
array[1..n] of var 1..2 * n: left;
array[1..n] of var 1..2 * n: right;
constraint forall(k in 1..n)(right[k] - left[k] = k);
constraint alldifferent(left ++ right);
constraint left[n] = 1;
solve :: int_search(left, first_fail, indomain_min) satisfy;
