% A Latin square of order n.
include "alldifferent.mzn";
int: n;
array[1..n, 1..n] of var 1..n: a;
constraint forall(i in 1..n)(alldifferent(a[i, ..]) /\ alldifferent(a[.., i]));
solve :: int_search(array1d(a), first_fail, indomain_min) satisfy;
