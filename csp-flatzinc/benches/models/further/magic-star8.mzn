% Eight-pointed magic stars of 1..16: the four numbers along each line sum to 34.
% expect: 1792 solutions
include "alldifferent.mzn";
int: n = 8;
array[0..n - 1] of var 1..2 * n: tip;
array[0..n - 1] of var 1..2 * n: crossing;
constraint alldifferent([tip[i] | i in 0..n - 1] ++ [crossing[i] | i in 0..n - 1]);
constraint forall(i in 0..n - 1)(tip[i] + crossing[i] + crossing[(i + 1) mod n] + tip[(i + 2) mod n] = 4 * n + 2);
solve :: int_search([tip[i] | i in 0..n - 1] ++ [crossing[i] | i in 0..n - 1], first_fail, indomain_min) satisfy;
