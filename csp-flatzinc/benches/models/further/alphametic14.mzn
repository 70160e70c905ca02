% ABCD + EFGH = IJKLM in base 14, column by column, no digit used twice and none leading with 0.
% expect: 68864 solutions
include "alldifferent.mzn";
int: base = 14;
array[1..4] of var 0..base - 1: x;
array[1..4] of var 0..base - 1: y;
array[0..4] of var 0..base - 1: total;
array[0..4] of var 0..1: carry;
constraint alldifferent(x ++ y ++ [total[i] | i in 0..4]);
constraint x[1] > 0 /\ y[1] > 0 /\ total[0] > 0;
constraint carry[4] = 0 /\ carry[0] = total[0];
constraint forall(i in 1..4)(x[i] + y[i] + carry[i] = total[i] + base * carry[i - 1]);
solve :: int_search(x ++ y ++ [total[i] | i in 0..4], first_fail, indomain_min) satisfy;
