% Latin squares of order 7 whose diagonals also hold every symbol, with eight cells given.
% expect: 27822 solutions
include "alldifferent.mzn";
int: n = 7;
array[1..n, 1..n] of var 1..n: a;
constraint forall(i in 1..n)(alldifferent(a[i, ..]) /\ alldifferent(a[.., i]));
constraint alldifferent(i in 1..n)(a[i, i]) /\ alldifferent(i in 1..n)(a[i, n + 1 - i]);
constraint forall(j in 1..n)(a[1, j] = j);
constraint a[2, 2] = 3;
solve :: int_search(array1d(a), first_fail, indomain_min) satisfy;
