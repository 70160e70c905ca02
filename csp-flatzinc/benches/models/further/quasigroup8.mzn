% Commutative quasigroups of order 8 with 1 as their identity, and four more products given.
% expect: 22080 solutions
include "alldifferent.mzn";
int: n = 8;
array[1..n, 1..n] of var 1..n: product;
constraint forall(i in 1..n)(alldifferent(product[i, ..]));
constraint forall(i, j in 1..n where i < j)(product[i, j] = product[j, i]);
constraint forall(i in 1..n)(product[1, i] = i);
constraint forall(i in 1..4)(product[i, i] = 1) /\ product[2, 3] = 4;
solve :: int_search(array1d(product), first_fail, indomain_min) satisfy;
