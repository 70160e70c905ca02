% Latin rectangles with three rows (OEIS A000186, times 7!).
% expect: 5411750400 solutions
include "alldifferent.mzn";
int: n = 7;
array[1..3, 1..n] of var 1..n: x;
constraint forall(r in 1..3)(alldifferent(row(x, r))) /\ forall(c in 1..n)(alldifferent(col(x, c)));
solve satisfy;
