% Graceful labellings of a wheel with seven spokes: the edges' differences are 1..14.
% expect: 1876 solutions
include "alldifferent.mzn";
int: n = 7;
var 0..2 * n: hub;
array[1..n] of var 0..2 * n: rim;
constraint alldifferent([hub] ++ rim);
constraint alldifferent([abs(hub - rim[i]) | i in 1..n] ++ [abs(rim[i] - rim[i mod n + 1]) | i in 1..n]);
solve :: int_search([hub] ++ rim, first_fail, indomain_min) satisfy;
