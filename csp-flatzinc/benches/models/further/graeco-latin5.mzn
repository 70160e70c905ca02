% Pairs of orthogonal Latin squares of order 5, with one top row and one further corner given.
% expect: 10368 solutions
include "alldifferent.mzn";
int: n = 5;
set of int: N = 0..n - 1;
array[N, N] of var N: a;
array[N, N] of var N: b;
constraint forall(i in N)(alldifferent(a[i, ..]) /\ alldifferent(a[.., i]));
constraint forall(i in N)(alldifferent(b[i, ..]) /\ alldifferent(b[.., i]));
constraint alldifferent(i, j in N)(n * a[i, j] + b[i, j]);
constraint forall(j in N)(a[0, j] = j) /\ b[0, 0] = 0;
solve :: int_search(array1d(a) ++ array1d(b), first_fail, indomain_min) satisfy;
